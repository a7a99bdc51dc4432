//! The sets of cells that other formats name with a word, on a square board. Each is in reading order.

use crate::{
    grid::{Board, Cell, usual_box},
    rules::{HouseGrid, Side, shape::rectangle},
};

pub(crate) const FIRST_CELL: Cell = Cell::new(1, 1);

/// The usual boxes. A prime size has none.
pub(crate) fn boxes(size: u8) -> Vec<Vec<Cell>> {
    match usual_box(size.into()) {
        (1, _) => Vec::new(),
        (height, width) => HouseGrid::tiles(FIRST_CELL, (height as u8, width as u8)).collect(),
    }
}

/// The diagonal from r1c1, then the other.
pub(crate) fn diagonals(size: u8) -> [Vec<Cell>; 2] {
    let size = u16::from(size);
    [
        (1..=size).map(|row| Cell::new(row, row)).collect(),
        (1..=size).map(|row| Cell::new(row, size + 1 - row)).collect(),
    ]
}

/// For each place in a usual box, the cells in that place.
pub(crate) fn disjoint_groups(size: u8) -> Vec<Vec<Cell>> {
    let boxes = boxes(size);
    (0..boxes.len()).map(|place| boxes.iter().map(|cells| cells[place]).collect()).collect()
}

/// The windows of a hyper sudoku: blocks of the usual box shape, a cell apart from each other and the rim.
pub(crate) fn windows(size: u8) -> Vec<Vec<Cell>> {
    let (height, width) = usual_box(size.into());
    let starts = |side: usize| (2..=usize::from(size) - side).step_by(side + 1).map(|start| start as u16);
    let window = |row, col| rectangle(Cell::new(row, col), height as u8, width as u8);
    starts(height).flat_map(|row| starts(width).map(move |col| window(row, col))).collect()
}

/// The cells from `first` to the rim, by this step.
pub(crate) fn ray(board: &Board, first: Cell, step: (i32, i32)) -> Vec<Cell> {
    std::iter::successors(Some(first), |&cell| board.step(cell, step)).collect()
}

/// The whole row or column with this number, as a clue on `side` sees it.
pub(crate) fn seen_from(board: &Board, side: Side, number: u16) -> Vec<Cell> {
    let first = match side {
        Side::Top => Cell::new(1, number),
        Side::Bottom => Cell::new(board.rows(), number),
        Side::Left => Cell::new(number, 1),
        Side::Right => Cell::new(number, board.cols()),
    };
    ray(board, first, side.inward())
}
