//! Hints, and the instances of one technique in a position.

use ninefold_solver::limits::Limits;

use super::{
    NotUnique, Puzzle,
    explain::{Compiled, by_position},
};
use crate::{
    error::Error,
    explain::{Hint, Narrator, Step},
    grid::Grid,
    logic::{Candidate, Route, Search, State, Technique, Walk},
    outcome::Outcome,
};

/// A puzzle with the digits that a player has entered so far.
#[derive(Clone, Debug)]
pub struct Progress<'a> {
    puzzle: &'a Puzzle,
    entries: Vec<Candidate>,
    assume_unique: bool,
}

impl Puzzle {
    /// The position with nothing entered.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let hint = puzzle.start().hint(&ninefold::Limits::new())?;
    /// assert_eq!(hint.look, "Look at column 4.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Progress<'_> {
        Progress { puzzle: self, entries: Vec::new(), assume_unique: false }
    }

    /// A player's position. The grid may repeat the givens or leave their cells empty.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let grid = puzzle.parse_grid("1.31.4.22..3.3.1")?;
    /// let hint = puzzle.progress(&grid)?.hint(&ninefold::Limits::new())?;
    /// assert_eq!(hint.mistakes, ["r1c4".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The grid has another shape than the board, holds too large a digit, or changes a given.
    pub fn progress(&self, grid: &Grid) -> Result<Progress<'_>, Error> {
        let (board, givens) = (&self.document().board, self.givens());
        if (grid.rows(), grid.cols()) != (board.rows(), board.cols()) {
            let sizes = format!(
                "is {}×{}, but the board is {}×{}",
                grid.rows(),
                grid.cols(),
                board.rows(),
                board.cols()
            );
            return Err(Error::invalid(format!("the position {sizes}")));
        }
        let mut progress = self.start();
        for (cell, (&entry, &given)) in grid.entries().iter().zip(givens.entries()).enumerate() {
            let Some(digit @ 1..) = entry.filter(|_| entry != given) else { continue };
            let fault = match given {
                None => "the board has no cell there".to_owned(),
                Some(0) if digit > board.digits() => format!("the digits end at {}", board.digits()),
                Some(0) => {
                    progress.entries.push(Candidate { cell, digit });
                    continue;
                }
                Some(given) => format!("the puzzle gives {given} there"),
            };
            let error =
                Error::invalid(format!("the position has {digit} in {}, but {fault}", board.cell_at(cell)));
            return Err(error.with_fix("check that it belongs to this puzzle"));
        }
        Ok(progress)
    }
}

impl Progress<'_> {
    /// The wrong entries if there are any, and otherwise the easiest way to the next digit.
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn hint(&self, limits: &Limits) -> Result<Hint, NotUnique> {
        let (watch, document) = (limits.start(), self.puzzle.document());
        let solution = self.puzzle.only_solution(limits)?;
        let wrong = self.entries.iter().filter(|entry| solution[entry.cell] != entry.digit);
        let mistakes: Vec<_> = wrong.map(|entry| document.board.cell_at(entry.cell)).collect();
        if !mistakes.is_empty() {
            return Ok(Hint::of_mistakes(mistakes));
        }
        let compiled = Compiled::of(self.puzzle);
        let start = self.entered(compiled.start(self.puzzle));
        let steps = Walk::new(start.clone(), &solution)
            .for_hint()
            .steps_to_a_digit()
            .map(|step| watch.spend(0).map(|()| step));
        let route = Route::of(start.topology, steps.collect::<Result<_, _>>()?);
        Ok(Hint::of_steps(document, Narrator::new(document, start).tell(&route.steps)))
    }

    /// Makes [`instances`](Self::instances) take it on trust that the givens allow one solution, and read the
    /// puzzle's candidate lists as a player's pencil marks. If that is not so, uniqueness steps may be false.
    #[must_use]
    pub fn assume_unique(self, assume_unique: bool) -> Self {
        Self { assume_unique, ..self }
    }

    /// Every instance of a technique in this position, as far as their conclusions differ. The position need
    /// not have one solution, but uniqueness techniques find nothing unless that is proved or assumed. If
    /// something is [`unread`](Puzzle::unread), nothing is found unless [`solve`](Puzzle::solve) gives `Unique`.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let singles = puzzle.start().instances("NSI".parse()?, &ninefold::Limits::new());
    /// assert!(singles.iter().any(|step| step.placements[0].to_string() == "r1c2=2"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn instances(&self, technique: Technique, limits: &Limits) -> Vec<Step> {
        if (self.puzzle.has_unread() || self.puzzle.has_fog()) && self.puzzle.only_solution(limits).is_err() {
            return Vec::new();
        }
        let compiled = Compiled::of(self.puzzle);
        let mut state = self.entered(compiled.start(self.puzzle));
        if self.assume_unique {
            let givens = by_position(self.puzzle.givens());
            state.pinned = (0..givens.len()).filter(|&cell| givens[cell] != 0).collect();
        }
        let is_unique = self.assume_unique
            || technique.assumes_uniqueness() && matches!(self.puzzle.solve(limits), Outcome::Unique(_));
        let steps: Vec<_> = Search::every(None, is_unique).run(technique, &state).collect();
        let mut narrator = Narrator::new(self.puzzle.document(), state);
        steps.iter().map(|step| narrator.word(step)).collect()
    }

    fn entered<'s>(&self, mut state: State<'s>) -> State<'s> {
        self.entries.iter().for_each(|&entry| state.place(entry));
        state
    }
}
