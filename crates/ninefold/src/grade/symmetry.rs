//! The symmetries of a pattern of givens.

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::grid::{Cell, Grid};

/// A way to map the board onto itself. It serialises as a request's `{kind, axis?, of}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// A half turn.
    Rot180,
    /// A quarter turn.
    Rot90,
    /// Top and bottom swap.
    Horizontal,
    /// Left and right swap.
    Vertical,
    /// Rows become columns.
    Diagonal,
    /// The mirror in the diagonal from the bottom left.
    Antidiagonal,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 6] =
        [Self::Rot180, Self::Rot90, Self::Horizontal, Self::Vertical, Self::Diagonal, Self::Antidiagonal];

    /// Its name on the command line, such as `rot180` or `vertical`.
    pub const fn name(self) -> &'static str {
        ["rot180", "rot90", "horizontal", "vertical", "diagonal", "antidiagonal"][self as usize]
    }

    /// Where a cell goes, unless the symmetry needs a square board and this is none.
    pub(crate) fn image(self, cell: Cell, rows: u16, cols: u16) -> Option<Cell> {
        let (row, col) = (cell.row(), cell.col());
        let (from_bottom, from_right) = (rows + 1 - row, cols + 1 - col);
        match self {
            Self::Rot180 => Some(Cell::new(from_bottom, from_right)),
            Self::Horizontal => Some(Cell::new(from_bottom, col)),
            Self::Vertical => Some(Cell::new(row, from_right)),
            Self::Rot90 => (rows == cols).then_some(Cell::new(col, from_bottom)),
            Self::Diagonal => (rows == cols).then_some(Cell::new(col, row)),
            Self::Antidiagonal => (rows == cols).then_some(Cell::new(from_right, from_bottom)),
        }
    }

    /// The symmetries that take givens to givens and holes to holes.
    pub(super) fn of_givens(givens: &Grid) -> Vec<Self> {
        let (rows, cols) = (givens.rows(), givens.cols());
        let is_given = |cell: Cell| {
            givens.entries()[usize::from(cell.row() - 1) * usize::from(cols) + usize::from(cell.col() - 1)]
                .map(|digit| digit != 0)
        };
        let cells = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Cell::new(row, col)));
        let holds = |symmetry: &Self| {
            cells.clone().all(|cell| symmetry.image(cell, rows, cols).map(is_given) == Some(is_given(cell)))
        };
        Self::ALL.into_iter().filter(holds).collect()
    }
}

impl Serialize for Symmetry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entry = serializer.serialize_map(None)?;
        if matches!(self, Self::Rot180 | Self::Rot90) {
            entry.serialize_entry("kind", self.name())?;
        } else {
            entry.serialize_entry("kind", "mirror")?;
            entry.serialize_entry("axis", self.name())?;
        }
        entry.serialize_entry("of", "givens")?;
        entry.end()
    }
}
