//! Turns the cells of a grid, or of one long line, into a puzzle.

use super::{fields, row::Row};
use crate::{
    error::{Error, Result},
    formats::{
        alphabet::{Symbol, is_plain, is_puzzle_length},
        codes,
        draft::{Draft, cell_at, draft_of, place},
    },
    grid::{Digits, SAMURAI_SIDE, SIZES},
};

/// The cells in each row of a samurai whose gaps are left out.
const SAMURAI_WIDTHS: [usize; SAMURAI_SIDE] =
    [18, 18, 18, 18, 18, 18, 21, 21, 21, 9, 9, 9, 21, 21, 21, 18, 18, 18, 18, 18, 18];

/// Regions that came apart from their givens would pass for a full grid with clashes.
pub(super) fn refuse_stray_regions(draft: Draft) -> Result<Draft> {
    let labels = || draft.givens.iter().map(|digit| b'A' + digit).collect::<Vec<_>>();
    let is_full = draft.givens.len() == draft.digits.pow(2) && !draft.givens.contains(&0);
    if is_full && codes::has_patches(&labels(), draft.digits) && codes::jigsaw("jigsaw", &labels()).is_ok() {
        return Err(Error::invalid("this grid looks like the regions of a jigsaw, apart from its givens")
            .with_fix("give a file that has the givens, and the regions right after them"));
    }
    Ok(draft)
}

pub(super) fn is_grid_width(width: usize) -> bool {
    SIZES.contains(&width) || width == SAMURAI_SIDE || width == SAMURAI_WIDTHS[0]
}

pub(super) fn unknown_width(width: usize) -> Error {
    Error::invalid(format!("this line has {width} cells, which is neither a puzzle nor a row of one"))
        .with_fix("a classic has 81 cells on one line, or 9 rows of 9, with . or 0 for each blank")
}

/// A line of many cells: a puzzle, perhaps with its solution.
pub(super) fn whole_puzzles(cells: &[Symbol]) -> Vec<Result<Draft>> {
    let length = if cells.len() == 2 * 81 { 81 } else { cells.len() };
    if !is_puzzle_length(length) {
        return vec![Err(unknown_width(length))];
    }
    let read = |cells: &[Symbol]| draft_of(cells, |at, digits| cells[at].refusal(&place(at, length), digits));
    cells
        .chunks(length)
        .map(read)
        .collect::<Result<_>>()
        .map_or_else(|error| vec![Err(error)], fields::pair_with_solutions)
}

pub(super) fn draft_of_rows(rows: &[(u64, Row)], width: usize) -> Result<Draft> {
    for (index, (line, row)) in rows.iter().enumerate() {
        let expected = if width == SAMURAI_WIDTHS[0] { SAMURAI_WIDTHS[index] } else { width };
        if row.cells.len() != expected {
            let cause =
                format!("row {} has {} cells, where {expected} are expected", index + 1, row.cells.len());
            return Err(Error::invalid(cause).at_line(*line).with_fix("write each blank as . or 0"));
        }
    }
    let cells: Vec<Symbol> = rows.iter().flat_map(|(_, row)| row.cells.iter().copied()).collect();
    saved_game(&cells).or_else(|| pencil_marks(&cells)).map(Ok).unwrap_or_else(|| {
        draft_of(&cells, |at, digits| {
            let mut places = rows
                .iter()
                .enumerate()
                .flat_map(|(index, (line, row))| (0..row.cells.len()).map(move |col| (*line, index, col)));
            let (line, row, col) = places.nth(at).unwrap_or_default();
            let place = if width == SAMURAI_WIDTHS[0] {
                format!("in row {}", row + 1)
            } else {
                format!("in {}", cell_at(row * width + col, width))
            };
            cells[at].refusal(&place, digits).at_line(line)
        })
    })
}

/// A grid with a player's digits, whose pencil marks are therefore the player's too.
fn saved_game(cells: &[Symbol]) -> Option<Draft> {
    let digits = |cell: &Symbol| match *cell {
        Symbol::Character(character) => {
            is_plain(character).then(|| (character.to_digit(10).unwrap_or(0) as u8, 0))
        }
        Symbol::Entered(digit) => Some((0, digit)),
        Symbol::Marks(_) => Some((0, 0)),
        Symbol::Number(_) => None,
    };
    let is_saved = cells.len() == 81 && cells.iter().any(|cell| matches!(cell, Symbol::Entered(_)));
    let (givens, entered): (Vec<u8>, Vec<u8>) =
        is_saved.then_some(cells)?.iter().map(digits).collect::<Option<_>>()?;
    Some(Draft::saved_game(givens, &entered))
}

/// A grid of givens and pencil marks. With a blank in it, two digits together are more likely a slip.
fn pencil_marks(cells: &[Symbol]) -> Option<Draft> {
    let marks = |cell: &Symbol| match *cell {
        Symbol::Character(digit @ '1'..='9') => Some(Digits::only(digit as u8 - b'0')),
        Symbol::Marks(marks) => Some(marks),
        Symbol::Character(_) | Symbol::Number(_) | Symbol::Entered(_) => None,
    };
    let marks: Vec<Digits> =
        (cells.len() == 81).then_some(cells)?.iter().map(marks).collect::<Option<_>>()?;
    Some(Draft::of_marks(&marks))
}
