//! Checking a puzzle, or digits against its rules.

use ninefold_solver::limits::Limits;
use serde::Serialize;

use super::Puzzle;
use crate::{
    check,
    check::{AnswerCheck, AnswerStatus, Conflict},
    document::Document,
    grid::{Cell, Grid},
    outcome::Outcome,
    words::series,
};

/// What [`Puzzle::check`] found. It serialises as its `differences`, if there are any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PuzzleCheck {
    /// The puzzle's solutions.
    #[serde(skip)]
    pub outcome: Outcome,
    /// The cells in which a stored solution differs from the only solution.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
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
    /// If something is [`unread`](Self::unread), any rule may be misread, so the grid is judged by the givens and
    /// the stored solution. Without one, the status is `Unread` unless the grid agrees with what
    /// [`solve`](Self::solve) proves unique; [`check_answer_within`](Self::check_answer_within) bounds that search.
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
        self.check_answer_within(answer, &Limits::new())
    }

    /// As [`check_answer`](Self::check_answer), with limits on the search that an unread rule or
    /// hidden values may call for.
    pub fn check_answer_within(&self, answer: &Grid, limits: &Limits) -> AnswerCheck {
        if !self.has_unread() {
            return match self.document.conflicts(answer, limits) {
                Ok(conflicts) => AnswerCheck::new(answer.is_full(), conflicts),
                Err(_) => AnswerCheck { status: AnswerStatus::Timeout, conflicts: Vec::new() },
            };
        }
        let givens_alone = Document::new(self.givens().clone(), self.digits(), Vec::new());
        let (mut conflicts, cells) = (check::conflicts(&givens_alone, answer), self.against_stored(answer));
        if conflicts.is_empty() && !cells.is_empty() {
            let text = format!("the stored solution differs in {}", series(&cells, "and"));
            conflicts.push(Conflict { rule: None, cells, text });
        }
        let is_settled = !conflicts.is_empty()
            || self.stored_solution().is_some_and(Grid::is_full)
            || self.solve(limits).solution().is_some_and(|only| disagreements(only, answer).is_empty());
        if is_settled {
            AnswerCheck::new(answer.is_full(), conflicts)
        } else {
            AnswerCheck { status: AnswerStatus::Unread, conflicts }
        }
    }

    /// The cells in which `grid` contradicts the stored solution.
    pub(super) fn against_stored(&self, grid: &Grid) -> Vec<Cell> {
        self.stored_solution().map(|stored| disagreements(stored, grid)).unwrap_or_default()
    }

    /// The rules that the givens alone already break. Any clash means that there is no solution. None is
    /// claimed while something is [`unread`](Self::unread).
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...3...........".parse()?;
    /// assert_eq!(puzzle.clashes()[0].cells, ["r1c1".parse()?, "r2c1".parse()?]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn clashes(&self) -> Vec<Conflict> {
        if self.has_unread() { Vec::new() } else { check::conflicts(&self.document, self.givens()) }
    }
}

/// The cells that both grids fill, with different digits.
fn disagreements(one: &Grid, other: &Grid) -> Vec<Cell> {
    let differences = one.differences(other).into_iter();
    differences.filter(|&cell| one.digit(cell).and(other.digit(cell)).is_some()).collect()
}
