//! Solving by logic, in words.

use std::fmt;

use ninefold_solver::limits::{Limits, Stopped, Watch};

use super::Puzzle;
use crate::{
    explain::{Example, Step, Summary},
    grade::Solved,
    grid::Grid,
    logic::{Band, Route, State, Technique, Topology, Walk},
    model::Model,
    outcome::Outcome,
};

/// Why a puzzle has no explanation, hint or grade: it is not known to have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotUnique(pub(super) Outcome);

impl NotUnique {
    /// The reason: `Multiple`, `None`, `Timeout`, `Unread` or `Fog`.
    pub fn outcome(&self) -> &Outcome {
        &self.0
    }
}

impl From<Stopped> for NotUnique {
    fn from(_: Stopped) -> Self {
        Self(Outcome::Timeout)
    }
}

impl fmt::Display for NotUnique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Outcome::None => "the puzzle has no solution",
            Outcome::Timeout => "the limits ran out first",
            Outcome::Unread => "the puzzle has rules that could not be read",
            Outcome::Fog => "the clues that the fog leaves lit settle no further digit",
            _ => "the puzzle has more than one solution",
        })
    }
}

impl std::error::Error for NotUnique {}

impl Puzzle {
    /// The whole solve by logic, with only the eliminations that some digit needs.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let steps = puzzle.explain(&ninefold::Limits::new())?;
    /// assert_eq!(steps.len(), 8);
    /// println!("{}: {}", steps[0].technique, steps[0].text);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn explain(&self, limits: &Limits) -> Result<Vec<Step>, NotUnique> {
        self.with_route(limits, |solved, _| Ok(solved.steps()))
    }

    /// The break-in and the few steps that matter, among the steps of an explanation of this puzzle.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let summary = puzzle.summarize(&puzzle.explain(&ninefold::Limits::new())?);
    /// assert!(summary.text.starts_with("Singles alone solve it") && summary.break_in.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn summarize(&self, steps: &[Step]) -> Summary {
        Summary::of(self.document(), steps)
    }

    /// A puzzle that needs a technique, with the position in which it applies and the step.
    ///
    /// ```
    /// let (_puzzle, example) = ninefold::Puzzle::example("X-Wing".parse()?).expect("it has one");
    /// assert_eq!(example.step.technique.code(), "XWG");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn example(technique: Technique) -> Option<(Self, Example)> {
        let puzzle: Self = Example::puzzle_for(technique)?.parse().ok()?;
        let (solution, compiled) = (puzzle.solution_by_position(&Limits::new()).ok()?, Compiled::of(&puzzle));
        let example = Example::find(puzzle.document(), compiled.start(&puzzle), &solution, technique)?;
        Some((puzzle, example))
    }

    pub(super) fn with_route<T>(
        &self,
        limits: &Limits,
        use_route: impl FnOnce(&Solved, &Watch) -> Result<T, Stopped>,
    ) -> Result<T, NotUnique> {
        if self.has_fog() {
            return self.with_route_in_fog(limits, use_route);
        }
        let watch = limits.start();
        let (solution, compiled) = (self.solution_by_position(limits)?, Compiled::of(self));
        let start = compiled.start(self);
        let route = route_from(&start, &solution, &watch)?;
        let solved = Solved {
            document: self.document(),
            model: &compiled.model,
            start: &start,
            solution: &solution,
            route: &route,
            told: None,
        };
        Ok(use_route(&solved, &watch)?)
    }

    pub(super) fn solution_by_position(&self, limits: &Limits) -> Result<Vec<u8>, NotUnique> {
        match self.solve(limits) {
            Outcome::Unique(solution) => Ok(by_position(&solution)),
            other => Err(NotUnique(other)),
        }
    }
}

pub(super) fn route_from(start: &State, solution: &[u8], watch: &Watch) -> Result<Route, Stopped> {
    let mut walk = Walk::new(start.clone(), solution);
    let mut steps = Vec::with_capacity(start.open().len());
    while let Some(step) = walk.advance(Band::Extreme) {
        if !step.technique.is_single() {
            watch.spend(0)?;
        }
        steps.push(step);
    }
    Ok(Route::of(start.topology, steps))
}

/// A puzzle's model and topology, from which the logic starts.
pub(super) struct Compiled {
    pub model: Model,
    topology: Topology,
}

impl Compiled {
    pub fn of(puzzle: &Puzzle) -> Self {
        let model = puzzle.model();
        Self { topology: Topology::new(&puzzle.document().board, &model), model }
    }

    pub fn start(&self, puzzle: &Puzzle) -> State<'_> {
        State::new(&self.topology, &by_position(puzzle.givens())).within(&self.model.domains)
    }
}

pub(super) fn by_position(grid: &Grid) -> Vec<u8> {
    grid.entries().iter().map(|entry| entry.unwrap_or(0)).collect()
}
