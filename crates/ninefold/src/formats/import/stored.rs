//! A stored solution as evidence of whether the rules were read whole.

use crate::{
    Limits, Outcome, check,
    document::Document,
    error::{Error, Result},
    grid::{Board, Grid},
};

/// The search spent on a puzzle whose stored solution has gaps.
const MAX_NODES: u64 = 20_000;

/// A stored solution that fits the board. It may have gaps, where the setter checks nothing, or other digits.
pub(crate) struct Stored(Grid);

impl Stored {
    /// `digits` has 0 for a gap, and may cover a margin of gaps. The error is an entry for `unread`.
    pub fn fit(digits: &[u8], board: &Board) -> std::result::Result<Option<Self>, &'static str> {
        let written: Vec<u8> = digits.iter().copied().filter(|&digit| digit != 0).collect();
        let is_exact = digits.len() == board.positions();
        if written.is_empty() {
            Ok(None)
        } else if is_exact || written.len() == board.cells().count() {
            let mut in_order = written.iter().copied();
            Ok(Some(Self(board.fill(|at| if is_exact { digits[at] } else { in_order.next().unwrap_or(0) }))))
        } else if board.digits() > 9 {
            // Numbers of two figures that were run together say nothing.
            Ok(None)
        } else {
            Err("a stored solution that does not fit the grid")
        }
    }

    /// The solution, if a document can keep it.
    pub fn whole(&self, board: &Board) -> Option<&Grid> {
        let is_digit = |digit: &u8| (1..=board.digits()).contains(digit);
        Some(&self.0).filter(|grid| grid.entries().iter().flatten().all(is_digit))
    }

    /// Whether a solver's solution, by position, has each of its digits.
    pub fn agrees(&self, found: &[u8]) -> bool {
        self.0
            .entries()
            .iter()
            .zip(found)
            .all(|(stored, found)| matches!(stored, None | Some(0)) || *stored == Some(*found))
    }

    pub fn breaks(&self, document: &Document) -> bool {
        !check::conflicts(document, &self.0).is_empty()
    }

    /// A document cannot keep gaps or other digits, so a puzzle that would be solved against them is refused.
    pub fn refuse_contradiction(&self, document: &Document) -> Result<()> {
        if self.whole(&document.board).is_some() {
            return Ok(());
        }
        let Outcome::Unique(found) = document.solve(&Limits::new().max_nodes(MAX_NODES)) else {
            return Ok(());
        };
        let differs = |&cell: &_| self.0.digit(cell).is_some_and(|stored| found.digit(cell) != Some(stored));
        document.board.cells().find(differs).map_or(Ok(()), |cell| {
            Err(Error::unsupported(format!(
                "at {cell} the stored solution contradicts the only solution of the rules as read"
            ))
            .with_fix(
                "the puzzle has rules that ninefold does not read; state them in a sudoku-puzzle document",
            ))
        })
    }
}
