//! How ISS spells cells and constraints.

use std::fmt::Display;

use crate::grid::Cell;

pub(super) fn figure(number: impl TryInto<u32>) -> char {
    number.try_into().ok().and_then(|number| char::from_digit(number, 36)).unwrap_or('z')
}

pub(super) fn name(cell: Cell) -> String {
    format!("R{}C{}", figure(cell.row()), figure(cell.col()))
}

/// A constraint from its name and any first arguments, and then its cells.
pub(super) fn constraint(start: impl Display, cells: &[Cell]) -> String {
    format!(".{start}{}", names(cells))
}

pub(super) fn names(cells: &[Cell]) -> String {
    cells.iter().map(|&cell| format!("~{}", name(cell))).collect()
}
