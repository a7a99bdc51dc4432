//! SudokuMaker numbers its cells, edges, corners and margin from 0, in reading order.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{
    error::{Error, Result},
    formats::{import::lenient::needed, patterns},
    grid::{Board, Cell},
    json::reading::{self, expected},
    rules::Side,
};

/// The row and column, from 0, of a number that counts along rows of this width.
fn coordinates(value: &Value, width: u16) -> Option<(i32, i32)> {
    let (number, width) = (i32::try_from(value.as_u64()?).ok()?, i32::from(width));
    Some((number / width, number % width))
}

fn cell_at(board: &Board, place: (i32, i32)) -> Option<Cell> {
    board.step(patterns::FIRST_CELL, place)
}

pub(super) fn cells(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    reading::list(value, 0, |number| {
        let cell = coordinates(number, board.cols()).and_then(|place| cell_at(board, place));
        cell.ok_or_else(|| expected("the number of a cell", number))
    })
}

pub(super) fn lines(value: &Value, board: &Board) -> Result<Vec<Vec<Cell>>> {
    reading::list(value, 0, |line| cells(line, board))
}

/// Each row has the left edges of its cells, and then their lower edges.
pub(super) fn edge(value: &Value, board: &Board) -> Result<[Cell; 2]> {
    let width = i32::from(board.cols());
    let pair = coordinates(value, 2 * board.cols()).and_then(|(row, at)| {
        let [first, second] =
            if at < width { [(row, at - 1), (row, at)] } else { [(row, at - width), (row + 1, at - width)] };
        Some([cell_at(board, first)?, cell_at(board, second)?])
    });
    pair.ok_or_else(|| expected("the number of an edge between two cells", value))
}

/// The cells that meet at a corner, which are fewer than four on the rim.
pub(super) fn corner(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    let around = |(row, col)| [(row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)];
    let places = coordinates(value, board.cols() + 1).into_iter().flat_map(around);
    let cells: Vec<Cell> = places.filter_map(|place| cell_at(board, place)).collect();
    Some(cells).filter(|cells| !cells.is_empty()).ok_or_else(|| expected("the number of a corner", value))
}

/// The row and column of a place that is numbered on the board with a ring of margin around it.
fn margin(value: &Value, board: &Board) -> Option<(i32, i32)> {
    coordinates(value, board.cols() + 2).filter(|&(row, _)| row <= i32::from(board.rows()) + 1)
}

/// The side of an outside clue, and the number of its row or column.
pub(super) fn beside(value: &Value, board: &Board) -> Result<(Side, u16)> {
    let found = margin(value, board).and_then(|place| patterns::beside(board, place));
    found.ok_or_else(|| expected("a place beside a row or a column", value))
}

/// The side of a little killer, and its cells from there. A `diagonal` of 1 rises to the right.
pub(super) fn diagonal(clue: &Value, board: &Board) -> Result<(Side, Vec<Cell>)> {
    let across = if needed(clue, "diagonal", reading::integer)? > 0 { -1 } else { 1 };
    let found = margin(&clue["outerCell"], board).and_then(|place| {
        let mut steps = [(1, across), (-1, -across)].into_iter();
        patterns::margin_side(board, place)
            .zip(steps.find_map(|step| patterns::ray_from_margin(board, place, step)))
    });
    found.ok_or_else(|| Error::invalid("this clue's diagonal misses the grid"))
}

/// The regions, from a number for each cell. A negative one means none.
pub(super) fn regions(entry: &Value, board: &Board) -> Result<Vec<Vec<Cell>>> {
    let numbers =
        needed(entry, "regions", |list| reading::exactly(list, board.positions(), reading::integer))?;
    let mut regions = BTreeMap::<i64, Vec<Cell>>::new();
    for (cell, number) in board.cells().zip(numbers).filter(|&(_, number)| number >= 0) {
        regions.entry(number).or_default().push(cell);
    }
    match regions.values().find(|cells| cells.len() > usize::from(board.digits())) {
        None => Ok(regions.into_values().collect()),
        Some(cells) => Err(Error::unsupported(format!(
            "the region of {} has {} cells, but there are {} digits",
            cells[0],
            cells.len(),
            board.digits()
        ))),
    }
}
