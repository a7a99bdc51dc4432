//! Where the grid lies on SudokuPad's board, which may have a margin for clues, or be no sudoku grid at all.

use serde_json::Value;

use crate::{
    formats::import::{drawing, drawing::Point},
    grid::Cell,
    rules::HouseGrid,
};

/// The part of the source's board that becomes ours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    /// The rows above it and the columns to its left.
    pub margin: [u16; 2],
    pub size: [u16; 2],
}

impl Frame {
    /// The square that these houses fill: all are as large as its side, and there are enough of them.
    pub fn of_houses(houses: &[Vec<Cell>]) -> Option<Self> {
        houses.iter().map(Vec::len).take(4).filter(|&side| side > 3).find_map(|side| {
            Self::filled_by(houses.iter().filter(|cells| cells.len() == side).flatten().copied())
                .filter(|frame| usize::from(frame.size[0]) == side)
        })
    }

    /// The square in which a stored solution has its digits.
    pub fn of_solution(digits: &[u8], [rows, cols]: [u16; 2]) -> Option<Self> {
        let whole = Self { margin: [0; 2], size: [rows, cols] };
        let written = whole.cells().zip(digits).filter(|&(_, &digit)| digit != 0).map(|(cell, _)| cell);
        let is_latin =
            |frame: &Self| digits.iter().max().is_some_and(|&most| u16::from(most) == frame.size[0]);
        Self::filled_by(written).filter(is_latin).filter(|_| digits.len() == whole.cells().count())
    }

    fn filled_by(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let cells: std::collections::BTreeSet<Cell> = cells.collect();
        let (first, last) = (cells.first()?, cells.last()?);
        let frame =
            Self { margin: [first.row() - 1, first.col() - 1], size: [last.row() - first.row() + 1; 2] };
        frame.cells().eq(cells.iter().copied()).then_some(frame)
    }

    /// Its cells as the source names them, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let numbers = move |axis: usize| self.margin[axis] + 1..=self.margin[axis] + self.size[axis];
        numbers(0).flat_map(move |row| numbers(1).map(move |col| Cell::new(row, col)))
    }

    /// The rows and the columns of a square frame.
    pub fn lines(self) -> impl Iterator<Item = Vec<Cell>> {
        let (origin, side) = (Cell::new(self.margin[0] + 1, self.margin[1] + 1), self.size[0] as u8);
        HouseGrid::tiles(origin, (1, side)).chain(HouseGrid::tiles(origin, (side, 1)))
    }

    /// Our name for a cell of the source, unless it is in the margin.
    pub fn cell(self, cell: Cell) -> Option<Cell> {
        let inside = |number: u16, axis: usize| {
            number.checked_sub(self.margin[axis]).filter(|number| (1..=self.size[axis]).contains(number))
        };
        Some(Cell::new(inside(cell.row(), 0)?, inside(cell.col(), 1)?))
    }

    pub fn all(self, cells: &[Cell]) -> Option<Vec<Cell>> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    pub fn shift(self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis] - f64::from(self.margin[axis]))
    }

    pub fn point(self, value: &Value) -> Option<Point> {
        drawing::point(value).map(|point| self.shift(point))
    }

    pub fn centers(self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.shift(drawing::center(cell))).collect()
    }
}
