//! A board with digits in some or all of its cells.

use super::{Cell, DigitRange, Digits};

/// Givens, a player's progress or a solution. It serialises as the file format's flat list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    rows: u16,
    cols: u16,
    lowest_digit: u8,
    entries: Vec<Option<u8>>,
}

impl Grid {
    pub(crate) fn new(rows: u16, cols: u16, entries: Vec<Option<u8>>) -> Self {
        debug_assert_eq!(entries.len(), usize::from(rows) * usize::from(cols));
        Self { rows, cols, lowest_digit: 1, entries }
    }

    /// The same entries, with the first of them standing for this digit.
    pub(crate) fn counting_from(self, lowest_digit: u8) -> Self {
        Self { lowest_digit, ..self }
    }

    /// The lowest digit of its puzzle: usually 1.
    pub fn lowest_digit(&self) -> u8 {
        self.lowest_digit
    }

    /// The digits that its entries could stand for.
    fn range(&self) -> DigitRange {
        DigitRange::new(self.lowest_digit, Digits::MAX)
    }

    /// The board's height.
    pub fn rows(&self) -> u16 {
        self.rows
    }

    /// The board's width.
    pub fn cols(&self) -> u16 {
        self.cols
    }

    /// Every entry, row after row: `None` at a hole, `Some(0)` in an empty cell, otherwise the digit's place among
    /// the puzzle's digits, from 1. That is the digit itself if the [lowest](Self::lowest_digit) is 1.
    pub fn entries(&self) -> &[Option<u8>] {
        &self.entries
    }

    /// The digit in a cell; `None` if the cell is empty or the board has no such cell.
    pub fn digit(&self, cell: Cell) -> Option<u8> {
        self.index(cell).map(|index| self.range().digit(index))
    }

    /// The index of the digit in a cell.
    pub(crate) fn index(&self, cell: Cell) -> Option<u8> {
        let row = cell.row().checked_sub(1).filter(|&row| row < self.rows)?;
        let col = cell.col().checked_sub(1).filter(|&col| col < self.cols)?;
        self.entries[usize::from(row) * usize::from(self.cols) + usize::from(col)].filter(|&index| index != 0)
    }

    /// The digit of each cell, if it has one, in reading order.
    pub(crate) fn digits(&self) -> impl Iterator<Item = Option<u8>> {
        self.entries.iter().flatten().map(|&index| (index != 0).then(|| self.range().digit(index)))
    }

    /// The cells in which another grid on the same board has another entry, in reading order.
    pub fn differences(&self, other: &Grid) -> Vec<Cell> {
        let cells = (1..=self.rows).flat_map(|row| (1..=self.cols).map(move |col| Cell::new(row, col)));
        cells.filter(|&cell| self.digit(cell) != other.digit(cell)).collect()
    }

    /// Whether every cell holds a digit.
    pub fn is_full(&self) -> bool {
        !self.entries.contains(&Some(0))
    }
}

impl serde::Serialize for Grid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let range = self.range();
        let number = |index| if index == 0 { range.blank() } else { range.digit(index).into() };
        serializer.collect_seq(self.entries.iter().map(|entry| entry.map(number)))
    }
}
