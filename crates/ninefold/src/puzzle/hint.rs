//! Hints, and the instances of one technique in a position.

use ninefold_solver::limits::{Limits, Watch};

use super::{
    NotUnique, Position, Puzzle,
    explain::{Compiled, by_position},
};
use crate::{
    document::Light,
    error::Error,
    explain::{Deduction, Hint, Narrator, Step},
    grid::{Digits, Grid},
    logic::{Candidate, Route, Search, State, Technique, Walk},
    outcome::Outcome,
    render::draw::{DrawOptions, Evidence},
};

/// The most steps of a hint. A player with notes can write down what they rule out and go on from there. One without
/// would get the same hint again, so theirs is cut only where nobody would read on.
const MOST_STEPS_WITH_NOTES: usize = 6;
const MOST_STEPS: usize = 20;

/// A puzzle with the digits and notes that a player has written so far.
#[derive(Clone, Debug)]
pub struct Progress<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) entries: Vec<Candidate>,
    /// The empty cells that have notes, each with the digits that they allow.
    notes: Vec<(usize, Digits)>,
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
        Progress { puzzle: self, entries: Vec::new(), notes: Vec::new(), assume_unique: false }
    }

    /// A player's [`Position`], or just its [`Grid`]. The grid may repeat the givens or leave their cells empty.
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
    /// The grid has another shape than the board, holds or notes too large a digit, or changes a given.
    pub fn progress(&self, position: impl Into<Position>) -> Result<Progress<'_>, Error> {
        let position = position.into();
        let (board, grid) = (&self.document().board, position.grid());
        // A player may write anything in the cell of a given that fog hides.
        let light = Light::at_start(self.document());
        let shown = |at: usize| self.givens().entries()[at].filter(|_| light.shows(board.cell_at(at)));
        let givens = &board.fill(|at| shown(at).unwrap_or(0));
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
        let range = board.range();
        if grid.lowest_digit() != range.lowest() {
            return Err(Error::invalid(format!(
                "the position's digits start at {}, but the puzzle's are {range}",
                grid.lowest_digit()
            )));
        }
        let mut progress = self.start();
        for (cell, (&entry, &given)) in grid.entries().iter().zip(givens.entries()).enumerate() {
            let Some(digit @ 1..) = entry.filter(|_| entry != given) else { continue };
            let fault = match given {
                None => "the board has no cell there".to_owned(),
                Some(0) if digit > board.digits() => format!("the digits end at {}", range.highest()),
                Some(0) => {
                    progress.entries.push(Candidate { cell, digit });
                    continue;
                }
                Some(given) => format!("the puzzle gives {} there", range.digit(given)),
            };
            let error = Error::invalid(format!(
                "the position has {} in {}, but {fault}",
                range.digit(digit),
                board.cell_at(cell)
            ));
            return Err(error.with_fix("check that it belongs to this puzzle"));
        }
        progress.notes = self.notes_of(&position, givens)?;
        Ok(progress)
    }

    fn notes_of(&self, position: &Position, givens: &Grid) -> Result<Vec<(usize, Digits)>, Error> {
        let (board, lists) = (&self.document().board, position.notes());
        if lists.len() != board.positions() {
            let counts = format!("{} places, but the board has {}", lists.len(), board.positions());
            return Err(Error::invalid(format!("the position has notes for {counts}")));
        }
        let is_empty =
            |cell: usize| [position.grid(), givens].map(|grid| grid.entries()[cell]) == [Some(0); 2];
        let noted = lists.iter().enumerate().filter(|&(cell, digits)| !digits.is_empty() && is_empty(cell));
        noted
            .map(|(cell, digits)| match digits.iter().find(|&&digit| board.range().index(digit).is_none()) {
                None => Ok((cell, board.range().set_of(digits.iter().copied()))),
                Some(stray) => Err(Error::invalid(format!(
                    "the notes in {} have {stray}, which is not a digit of this puzzle",
                    board.cell_at(cell)
                ))),
            })
            .collect()
    }
}

impl Progress<'_> {
    /// The wrong entries and notes if there are any, and otherwise the easiest way from the notes to the next digit.
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, the limits ran out, or what fog leaves lit settles no digit.
    pub fn hint(&self, limits: &Limits) -> Result<Hint, NotUnique> {
        let watch = limits.start();
        let solution = self.puzzle.solution_by_position(limits)?;
        self.mistakes(&solution).map_or_else(|| self.way_on(&solution, &watch), Ok)
    }

    /// The hint for a position without mistakes.
    pub(super) fn way_on(&self, solution: &[u8], watch: &Watch) -> Result<Hint, NotUnique> {
        let document = self.puzzle.document();
        let most = if self.notes.is_empty() { MOST_STEPS } else { MOST_STEPS_WITH_NOTES };
        if self.puzzle.has_fog() {
            return self.hint_in_fog(solution, most, watch);
        }
        let compiled = Compiled::of(self.puzzle);
        let start = self.entered(compiled.start(self.puzzle));
        let steps = Walk::new(start.clone(), solution)
            .for_hint()
            .steps_to_a_digit()
            .map(|step| watch.spend(0).map(|()| step));
        let route = Route::of(start.topology, steps.collect::<Result<_, _>>()?).focused(&start);
        Ok(Hint::of_steps(document, Narrator::new(document, start).tell(&route.steps), most))
    }

    pub(super) fn mistakes(&self, solution: &[u8]) -> Option<Hint> {
        let board = &self.puzzle.document().board;
        let wrong = self.entries.iter().filter(|entry| solution[entry.cell] != entry.digit);
        let wrong: Vec<_> = wrong.map(|entry| board.cell_at(entry.cell)).collect();
        let lacking = self.notes.iter().filter(|&&(cell, digits)| !digits.contains(solution[cell]));
        let struck: Vec<_> = lacking
            .map(|&(cell, _)| Deduction {
                cell: board.cell_at(cell),
                digit: board.range().digit(solution[cell]),
                holds: true,
            })
            .collect();
        (wrong.len() + struck.len() > 0).then(|| Hint::of_mistakes(&wrong, struck))
    }

    /// How to draw this position with the first one, two or all three degrees of its hint, in words and on the grid.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let hint = puzzle.start().hint(&ninefold::Limits::new())?;
    /// assert!(puzzle.to_svg(&puzzle.start().picture(&hint, 1)).contains("column 4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(&self, hint: &Hint, degree: u8) -> DrawOptions {
        let lit = self.as_lit(&Limits::new()).unwrap_or_else(|_| self.puzzle.clone());
        let (board, compiled) = (&lit.document().board, Compiled::of(&lit));
        let state = self.entered(compiled.start(&lit));
        let mut marks = vec![Vec::new(); board.positions()];
        self.notes.iter().for_each(|&(cell, digits)| marks[cell] = board.range().digits_of(digits).collect());
        let (mut evidence, mut words) = (Evidence::of_cells(&hint.area), vec![hint.look.clone()]);
        if degree > 1 && hint.nudge != hint.look {
            evidence.cells.extend(&hint.mistakes);
            words.push(hint.nudge.clone());
        }
        if let Some(obstacle) = hint.obstacle.and_then(|at| hint.steps.get(at)).filter(|_| degree > 2) {
            evidence = Evidence::from(obstacle.clone()).concluding(&hint.steps);
            words = hint
                .steps
                .iter()
                .map(|step| format!("{}. {}: {}", step.n, step.technique, step.text))
                .collect();
            let pencilled = hint.steps.iter().filter(|step| !step.technique.is_single()).flat_map(|step| {
                step.cells.iter().copied().chain(step.eliminations.iter().map(|removed| removed.cell))
            });
            for cell in pencilled.filter(|&cell| board.has(cell)).map(|cell| board.position(cell)) {
                marks[cell] = board.range().digits_of(state.candidates(cell)).collect();
            }
        }
        let options = DrawOptions::new().entries(self.entry_grid()).pencil_marks(marks);
        DrawOptions { step: Some(evidence), hint: Some(words.join("\n")), ..options.coordinates(true) }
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
        self.hint_by(technique, limits).steps
    }

    /// The [`instances`](Self::instances) of a technique, as a hint that points at the first.
    pub(crate) fn hint_by(&self, technique: Technique, limits: &Limits) -> Hint {
        let hint = |steps| Hint::of_instances(self.puzzle.document(), technique, steps);
        if self.puzzle.has_unread() && self.puzzle.solution_by_position(limits).is_err() {
            return hint(Vec::new());
        }
        if self.puzzle.has_fog() {
            return self.instances_in_fog(technique, limits).unwrap_or_else(|| hint(Vec::new()));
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
        hint(steps.iter().map(|step| narrator.word(step)).collect())
    }

    /// The entries, without the givens.
    pub(super) fn entry_grid(&self) -> Grid {
        let board = &self.puzzle.document().board;
        let mut entries = vec![0; board.positions()];
        self.entries.iter().for_each(|entry| entries[entry.cell] = entry.digit);
        board.fill(|cell| entries[cell])
    }

    pub(super) fn entered<'s>(&self, mut state: State<'s>) -> State<'s> {
        self.entries.iter().for_each(|&entry| state.place(entry));
        for &(cell, noted) in &self.notes {
            (state.candidates(cell) - noted)
                .iter()
                .for_each(|digit| state.eliminate(Candidate { cell, digit }));
        }
        state
    }
}
