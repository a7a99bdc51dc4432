//! Checking digits against a puzzle's rules, without solving it.

use super::Puzzle;
use crate::{
    check::{self, AnswerCheck, Conflict},
    grid::Grid,
};

impl Puzzle {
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
