//! What the checker found.

use std::fmt;

use serde::Serialize;

use crate::grid::Cell;

/// The verdict on a grid, and its reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AnswerCheck {
    /// `Wrong` exactly when there are conflicts.
    pub status: AnswerStatus,
    /// Changed givens first, then broken candidate lists, then the rules in their order.
    pub conflicts: Vec<Conflict>,
}

impl AnswerCheck {
    pub(crate) fn new(is_full: bool, conflicts: Vec<Conflict>) -> Self {
        let status = match (conflicts.is_empty(), is_full) {
            (true, true) => AnswerStatus::Solved,
            (true, false) => AnswerStatus::Incomplete,
            (false, _) => AnswerStatus::Wrong,
        };
        Self { status, conflicts }
    }
}

/// Whether a grid is a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AnswerStatus {
    /// Every cell is filled and every rule holds.
    Solved,
    /// Some cell is blank, and nothing is broken so far.
    Incomplete,
    /// Something is broken.
    Wrong,
    /// Something is [`unread`](crate::Puzzle::unread), and there is no solution to judge by.
    Unread,
    /// The limits ran out in the search for shading, regions or hidden numbers that suit the digits.
    Timeout,
}

impl AnswerStatus {
    /// The word for this status: `solved`, `incomplete`, `wrong`, `unread` or `timeout`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
            Self::Unread => "unread",
            Self::Timeout => "timeout",
        }
    }
}

/// One way in which a grid breaks its puzzle. It displays as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Conflict {
    /// The rule's index in the document's `rules`, from 0; `None` for a given, a list of candidates, the
    /// stored solution, or hidden values that several rules share.
    pub rule: Option<usize>,
    /// The cells at fault, in reading order.
    pub cells: Vec<Cell>,
    /// What is wrong, as a clause without capital or full stop. It may quote the label or the
    /// expression of a `custom` rule, cut short and with control characters escaped.
    pub text: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
