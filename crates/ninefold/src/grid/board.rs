//! The shape of a board: its rectangle, its holes and its digits.

use super::{Cell, DigitRange, Digits, Grid};

/// A *position* is an index into the board's rectangle in reading order. It holds a cell or a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    rows: u16,
    cols: u16,
    range: DigitRange,
    exists: Vec<bool>,
}

impl Board {
    /// The most positions that a board may have.
    pub const MAX_POSITIONS: usize = ninefold_solver::model::MAX_POSITIONS;

    /// The board that has a cell wherever `grid` has one, and so many digits from its lowest.
    pub fn of(grid: &Grid, digits: u8) -> Self {
        let exists = grid.entries().iter().map(Option::is_some).collect();
        Self {
            rows: grid.rows(),
            cols: grid.cols(),
            range: DigitRange::new(grid.lowest_digit(), digits),
            exists,
        }
    }

    pub fn rows(&self) -> u16 {
        self.rows
    }

    pub fn cols(&self) -> u16 {
        self.cols
    }

    /// How many digits there are.
    pub fn digits(&self) -> u8 {
        self.range.count()
    }

    pub fn range(&self) -> DigitRange {
        self.range
    }

    pub fn all_digits(&self) -> Digits {
        Digits::up_to(self.digits())
    }

    pub fn positions(&self) -> usize {
        self.exists.len()
    }

    /// The position of a cell that lies inside the rectangle.
    pub fn position(&self, cell: Cell) -> usize {
        usize::from(cell.row() - 1) * usize::from(self.cols) + usize::from(cell.col() - 1)
    }

    pub fn cell_at(&self, position: usize) -> Cell {
        let cols = usize::from(self.cols);
        Cell::new((position / cols) as u16 + 1, (position % cols) as u16 + 1)
    }

    pub fn is_hole(&self, position: usize) -> bool {
        !self.exists[position]
    }

    /// Whether the cell is on the board and not a hole.
    pub fn has(&self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row())
            && (1..=self.cols).contains(&cell.col())
            && self.exists[self.position(cell)]
    }

    /// The cell so many rows down and columns right, if there is one.
    pub fn step(&self, from: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let row = u16::try_from(i32::from(from.row()).checked_add(down)?).ok()?;
        let col = u16::try_from(i32::from(from.col()).checked_add(right)?).ok()?;
        Some(Cell::new(row, col)).filter(|&cell| self.has(cell))
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        (0..self.positions()).filter(|&position| self.exists[position]).map(|position| self.cell_at(position))
    }

    /// A grid on this board with the digit of index `index_at(position)` in each cell, or none for 0.
    pub fn fill(&self, mut index_at: impl FnMut(usize) -> u8) -> Grid {
        let entries = (0..self.positions()).map(|at| self.exists[at].then(|| index_at(at))).collect();
        Grid::new(self.rows, self.cols, entries).counting_from(self.range.lowest())
    }
}
