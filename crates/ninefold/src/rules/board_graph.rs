//! The board as a plane graph, for the rules about connected cells.

use std::sync::Arc;

use super::shape;
use crate::{
    grid::{Board, Cell},
    model::Graph,
};

/// The vertices are the cells in reading order, with an edge between those that share a side.
pub(super) fn of(board: &Board) -> Arc<Graph> {
    let cells = Vec::from_iter(board.cells());
    let vertex = |cell: Cell| cells.partition_point(|&other| other < cell);
    let edges = shape::pairs(board, &[(0, 1), (1, 0)]).map(|[a, b]| (vertex(a), vertex(b)));
    let faces = shape::blocks(board).map(|[a, b, c, d]| vec![a, b, d, c]).chain([rim(board)]);
    let faces = faces.map(|face| face.into_iter().map(|cell| vertex(cell) as u16).collect());
    Arc::new(Graph::new(cells.len(), edges).with_faces(faces.collect()))
}

/// The cells on the rim of the board's rectangle, clockwise.
fn rim(board: &Board) -> Vec<Cell> {
    let (rows, cols) = (board.rows(), board.cols());
    let top = (1..cols).map(|col| Cell::new(1, col));
    let right = (1..rows).map(|row| Cell::new(row, cols));
    let bottom = (2..=cols).rev().map(|col| Cell::new(rows, col));
    let left = (2..=rows).rev().map(|row| Cell::new(row, 1));
    top.chain(right)
        .chain(bottom)
        .chain(left)
        .filter(|&cell| rows > 1 && cols > 1 && board.has(cell))
        .collect()
}
