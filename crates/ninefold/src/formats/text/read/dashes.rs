//! Where `-` is a blank, a line of dashes may be a row without givens, or a part of the frame.

use super::row::{Row, is_bar, is_rule};
use crate::{formats::alphabet::Symbol, grid::SIZES};

pub(super) const DASH: Symbol = Symbol::Character('-');

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dashes {
    Frame,
    Row,
    Ambiguous,
}

/// The number of cells in a line of dashes, if a row could have that many.
pub(super) fn width(text: &str) -> Option<usize> {
    let marks = || text.chars().filter(|&mark| !mark.is_whitespace() && !is_bar(mark));
    marks().all(|mark| mark == '-').then(|| marks().count()).filter(|width| SIZES.contains(width))
}

/// Takes the reading that makes whole grids of the `open` rows and the unbroken block of lines that follows.
pub(super) fn judge<'a>(
    cells: usize,
    mut open: impl ExactSizeIterator<Item = &'a Row>,
    following: impl Iterator<Item = String>,
) -> Dashes {
    let (mut rows, mut dashed) = (open.len(), 1);
    let mut has_dashed_blanks = open.any(|row| row.cells.contains(&DASH));
    for line in following {
        if is_rule(&line) {
            dashed += usize::from(width(&line) == Some(cells));
            continue;
        }
        let Some(row) = Row::parse(&line, Some(cells)).filter(|row| row.cells.len() == cells) else { break };
        has_dashed_blanks |= row.cells.contains(&DASH);
        rows += 1;
        if !has_dashed_blanks && rows > 2 {
            break;
        }
    }
    if !has_dashed_blanks || rows % cells == 0 {
        Dashes::Frame
    } else if (rows + dashed) % cells == 0 {
        Dashes::Row
    } else {
        Dashes::Ambiguous
    }
}
