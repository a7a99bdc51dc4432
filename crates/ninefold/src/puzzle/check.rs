//! Checking a puzzle, or digits against its rules.

use serde::Serialize;

use super::Puzzle;
use crate::{
    check::{self, AnswerCheck, Conflict},
    grid::{Cell, Grid},
    limits::Limits,
    outcome::Outcome,
};

/// What [`Puzzle::check`] found. It serialises as its `differences`, if there are any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PuzzleCheck {
    /// The puzzle's solutions.
    #[serde(skip)]
    pub outcome: Outcome,
    /// The cells in which a stored solution differs from the only solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Cell>,
}

impl PuzzleCheck {
    /// `wrong` if there are differences, and otherwise the outcome's status.
    pub fn status(&self) -> &'static str {
        if self.differences.is_empty() { self.outcome.status() } else { "wrong" }
    }
}

impl Puzzle {
    /// Checks that the puzzle has one solution, and stores no other.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2..... 3142241313244231".parse()?;
    /// assert_eq!(puzzle.check(&ninefold::Limits::new()).status(), "unique");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn check(&self, limits: &Limits) -> PuzzleCheck {
        let outcome = self.solve(limits);
        let both = outcome.solution().zip(self.stored_solution());
        let differences = both.map(|(found, stored)| found.differences(stored)).unwrap_or_default();
        PuzzleCheck { outcome, differences }
    }

    /// Checks a finished or partly filled grid. In a partly filled one, a conflict is a rule that is already
    /// broken whatever goes in the blanks; a digit that merely leads nowhere is not found.
    ///
    /// ```
    /// use ninefold::{AnswerStatus, Puzzle};
    ///
    /// let puzzle: Puzzle = "3...2.1.1.2.....".parse()?;
    /// let checked = puzzle.check_answer(&puzzle.parse_grid("3..3 2.1. 1.2. ....")?);
    /// assert_eq!(checked.status, AnswerStatus::Wrong);
    /// assert_eq!(checked.conflicts[0].text, "3 repeats in row 1, at r1c1 and r1c4");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn check_answer(&self, answer: &Grid) -> AnswerCheck {
        AnswerCheck::new(answer.is_full(), check::conflicts(&self.document, answer))
    }

    /// The rules that the givens alone already break. Any clash means that there is no solution.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...3...........".parse()?;
    /// assert_eq!(puzzle.clashes()[0].cells, ["r1c1".parse()?, "r2c1".parse()?]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn clashes(&self) -> Vec<Conflict> {
        check::conflicts(&self.document, self.givens())
    }
}
