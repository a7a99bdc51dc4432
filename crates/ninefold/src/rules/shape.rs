//! The shapes that rules stand on: rectangles, 2×2 blocks, and the rays of outside clues.

use serde_json::Value;

use crate::{
    error::{Error, Result},
    grid::{Board, Cell},
    json::{
        reading,
        reading::{Fields, choices},
    },
};

choices! {
    /// The side of its first cell on which an outside clue is written.
    Side, "side" { Top = "top", Bottom = "bottom", Left = "left", Right = "right" }
}

impl Side {
    /// Where a clue on this side is, to go before a cell's name.
    pub fn preposition(self) -> &'static str {
        match self {
            Self::Top => "above",
            Self::Bottom => "below",
            Self::Left => "left of",
            Self::Right => "right of",
        }
    }

    /// The straight step away from the clue.
    pub fn inward(self) -> (i32, i32) {
        match self {
            Self::Top => (1, 0),
            Self::Bottom => (-1, 0),
            Self::Left => (0, 1),
            Self::Right => (0, -1),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slant {
    Straight,
    StraightOrDiagonal,
}

/// Reads `side` and `cells` of an outside clue.
pub(super) fn read_ray(fields: &mut Fields, slant: Slant) -> Result<(Side, Vec<Cell>)> {
    let side = fields.required("side", Side::read)?;
    let cells = fields.cells()?;
    let (down, right) = side.inward();
    if let Some(beside) = fields.board.step(cells[0], (-down, -right)) {
        let cause =
            format!("there is no room for a clue on the {} of {}: {beside} is there", side.name(), cells[0]);
        return Err(Error::invalid(cause).with_fix("start \"cells\" next to the clue").under("side"));
    }
    let leads_inward = |step: (i32, i32)| match slant {
        Slant::Straight => step == (down, right),
        Slant::StraightOrDiagonal => {
            step.0 * down + step.1 * right == 1 && step.0.abs().max(step.1.abs()) == 1
        }
    };
    for (index, pair) in cells.windows(2).enumerate() {
        let step = pair[0].step_to(pair[1]);
        if !leads_inward(step) || step != cells[0].step_to(cells[1]) {
            let way =
                if slant == Slant::Straight { "along a row or column" } else { "straight or diagonally" };
            return Err(Error::invalid(format!("{} cannot follow {}", pair[1], pair[0]))
                .with_fix(format!("run away from the {} side, {way}, with no gap or bend", side.name()))
                .under_item(index + 1)
                .under("cells"));
        }
    }
    Ok((side, cells))
}

pub(super) fn read_block(value: &Value, board: &Board) -> Result<[Cell; 4]> {
    let cells = reading::cell_tuple(value, board)?;
    if block_at(board, cells[0]) == Some(cells) {
        return Ok(cells);
    }
    let [a, b, c, d] = cells;
    Err(Error::invalid(format!("{a}, {b}, {c}, {d} is not a 2×2 block in reading order"))
        .with_fix("list top-left, top-right, bottom-left, bottom-right"))
}

fn block_at(board: &Board, corner: Cell) -> Option<[Cell; 4]> {
    Some([corner, board.step(corner, (0, 1))?, board.step(corner, (1, 0))?, board.step(corner, (1, 1))?])
}

/// Every 2×2 block of the board, each in reading order.
pub(super) fn blocks(board: &Board) -> impl Iterator<Item = [Cell; 4]> {
    board.cells().filter_map(|corner| block_at(board, corner))
}

/// Every pair of cells that one of `steps` joins.
pub(crate) fn pairs(board: &Board, steps: &[(i32, i32)]) -> impl Iterator<Item = [Cell; 2]> {
    let from = move |cell| steps.iter().filter_map(move |&step| Some([cell, board.step(cell, step)?]));
    board.cells().flat_map(from)
}

/// The places of a rectangle in reading order, whether or not the board has them.
pub(crate) fn rectangle(origin: Cell, height: u8, width: u8) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(usize::from(height) * usize::from(width));
    for row in origin.row()..origin.row() + u16::from(height) {
        cells.extend((origin.col()..origin.col() + u16::from(width)).map(|col| Cell::new(row, col)));
    }
    cells
}

/// Whether the cells are a 2×2 block, in any order.
pub(crate) fn is_block(cells: &[Cell]) -> bool {
    cells.len() == 4 && cells.iter().min().is_some_and(|&first| rectangle(first, 2, 2) == sorted(cells))
}

pub(crate) fn share_a_side(a: Cell, b: Cell) -> bool {
    let (down, right) = a.step_to(b);
    down.abs() + right.abs() == 1
}

pub(crate) fn touch(a: Cell, b: Cell) -> bool {
    let (down, right) = a.step_to(b);
    down.abs().max(right.abs()) == 1
}

pub(crate) fn sorted(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}
