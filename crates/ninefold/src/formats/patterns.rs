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

/// The side of the board on which a place of the margin lies. The margin is row and column 0, and the row and column
/// after the last. A corner counts as top or bottom.
pub(crate) fn margin_side(board: &Board, (row, col): (i32, i32)) -> Option<Side> {
    let sides = [
        (row == 0, Side::Top),
        (row == i32::from(board.rows()) + 1, Side::Bottom),
        (col == 0, Side::Left),
        (col == i32::from(board.cols()) + 1, Side::Right),
    ];
    sides.into_iter().find(|&(is_there, _)| is_there).map(|(_, side)| side)
}

/// The side of a place in the margin, and the number of the row or column that it is beside.
pub(crate) fn beside(board: &Board, (row, col): (i32, i32)) -> Option<(Side, u16)> {
    let side = margin_side(board, (row, col))?;
    let (number, last) =
        if matches!(side, Side::Top | Side::Bottom) { (col, board.cols()) } else { (row, board.rows()) };
    u16::try_from(number).ok().filter(|number| (1..=last).contains(number)).map(|number| (side, number))
}

/// The cells that a clue in the margin points along by this step, unless it points away from the board.
pub(crate) fn ray_from_margin(board: &Board, (row, col): (i32, i32), step: (i32, i32)) -> Option<Vec<Cell>> {
    board.step(Cell::new(0, 0), (row + step.0, col + step.1)).map(|first| ray(board, first, step))
}

/// The sets of cells that hang together by a relation, each in reading order.
pub(crate) fn clusters(
    cells: impl Iterator<Item = Cell>,
    is_joined: impl Fn(Cell, Cell) -> bool,
) -> Vec<Vec<Cell>> {
    let mut clusters: Vec<Vec<Cell>> = Vec::new();
    for cell in cells {
        let joined = clusters.extract_if(.., |cluster| cluster.iter().any(|&other| is_joined(cell, other)));
        let mut cluster: Vec<Cell> = joined.flatten().chain([cell]).collect();
        cluster.sort();
        clusters.push(cluster);
    }
    clusters
}
