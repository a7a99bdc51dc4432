//! A cell's name.

use std::{fmt, str::FromStr};

use crate::error::Error;

/// A place on the board, such as `r4c7`. Rows and columns count from 1; cells sort in reading order.
///
/// ```
/// let cell: ninefold::Cell = "r4c7".parse()?;
/// assert_eq!((cell.row(), cell.col()), (4, 7));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u16,
    col: u16,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The row, from 1 at the top.
    pub const fn row(self) -> u16 {
        self.row
    }

    /// The column, from 1 at the left.
    pub const fn col(self) -> u16 {
        self.col
    }

    /// A cell that the list names more than once.
    pub(crate) fn first_repeat(cells: &[Cell]) -> Option<Cell> {
        if cells.len() <= 32 {
            return (1..cells.len())
                .find(|&index| cells[..index].contains(&cells[index]))
                .map(|index| cells[index]);
        }
        let mut seen = std::collections::BTreeSet::new();
        cells.iter().copied().find(|&cell| !seen.insert(cell))
    }

    /// The rows down and columns right that lead from this cell to `other`.
    pub(crate) fn step_to(self, other: Cell) -> (i32, i32) {
        (i32::from(other.row) - i32::from(self.row), i32::from(other.col) - i32::from(self.col))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.col)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let is_number = |text: &str| {
            !text.is_empty() && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        let shown = || name.chars().take(40).collect::<String>();
        let (row, col) = name
            .strip_prefix('r')
            .and_then(|rest| rest.split_once('c'))
            .filter(|(row, col)| is_number(row) && is_number(col))
            .ok_or_else(|| {
                Error::invalid(format!("{:?} is not a cell name", shown())).with_fix(
                    "write it like r4c7: lower case, counted from 1, with no leading zeros or spaces",
                )
            })?;
        match (row.parse(), col.parse()) {
            (Ok(row), Ok(col)) => Ok(Self { row, col }),
            _ => Err(Error::invalid(format!("{} is off the board", shown()))),
        }
    }
}
