//! How ISS spells cells and constraints.

use std::fmt::Display;

use crate::grid::{Board, Cell};

pub(super) fn figure(number: impl TryInto<u32>) -> char {
    number.try_into().ok().and_then(|number| char::from_digit(number, 36)).unwrap_or('z')
}

pub(super) fn name(cell: Cell) -> String {
    format!("R{}C{}", figure(cell.row()), figure(cell.col()))
}

/// The variable of a cell's region. ISS numbers regions with the digits, so it is ours only if those start at 1.
pub(super) fn label(cell: Cell, board: &Board) -> Option<String> {
    board.range().is_usual().then(|| format!("CC{}", board.position(cell) + 1))
}

/// A constraint from its name and any first arguments, and then its cells.
pub(super) fn constraint(start: impl Display, cells: &[Cell]) -> String {
    format!(".{start}{}", names(cells))
}

pub(super) fn names(cells: &[Cell]) -> String {
    cells.iter().map(|&cell| format!("~{}", name(cell))).collect()
}
