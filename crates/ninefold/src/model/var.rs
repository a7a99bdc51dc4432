//! What a constraint may speak of: a cell or a hidden variable.

use crate::grid::Cell;

/// A variable of the model. Its values count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Var {
    /// The digit in a cell.
    Cell(Cell),
    /// An index into the model's `hidden` and into a solution's witness.
    Hidden(u16),
}

impl From<Cell> for Var {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}
