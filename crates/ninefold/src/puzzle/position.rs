//! A player's digits and notes.

use serde_json::Value;

use super::Puzzle;
use crate::{
    error::{Error, Result},
    formats::text::answer::uncommented,
    grid::{Board, Grid},
};

/// What a player has written on a board: digits, and in the empty cells notes of the digits that are still possible.
///
/// ```
/// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
/// let position = puzzle.parse_position("[1,2,3,0, 0,4,0,2, 2,[1,4],0,3, 0,3,0,1]")?;
/// assert_eq!(position.notes()[9], [1, 4]);
/// assert!(puzzle.progress(&position)?.hint(&ninefold::Limits::new())?.mistakes.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    grid: Grid,
    notes: Vec<Vec<u8>>,
}

impl Position {
    /// These digits, and no notes.
    pub fn new(grid: Grid) -> Self {
        Self { notes: vec![Vec::new(); grid.entries().len()], grid }
    }

    /// Takes a list for each place of the grid, row after row. An empty one is a cell without notes, which rules
    /// nothing out. Notes in a filled cell count for nothing.
    #[must_use]
    pub fn with_notes(self, notes: Vec<Vec<u8>>) -> Self {
        Self { notes, ..self }
    }

    /// The digits.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The notes of each place of the grid, row after row.
    pub fn notes(&self) -> &[Vec<u8>] {
        &self.notes
    }
}

impl From<&Grid> for Position {
    fn from(grid: &Grid) -> Self {
        Self::new(grid.clone())
    }
}

impl From<&Self> for Position {
    fn from(position: &Self) -> Self {
        position.clone()
    }
}

impl Puzzle {
    /// As [`parse_grid`](Self::parse_grid), but with notes: a JSON list may have a list of digits in a cell's place,
    /// and a text may be a grid of pencil marks.
    ///
    /// # Errors
    ///
    /// As for [`parse_grid`](Self::parse_grid), or a note is not a digit.
    pub fn parse_position(&self, text: &str) -> Result<Position> {
        let board = &self.document.board;
        let Some(mut cells) = json_cells(text, board) else {
            return self
                .parse_grid(text)
                .map(Position::new)
                .or_else(|error| self.pencilled(text).ok_or(error));
        };
        let has_holes = cells.len() == board.positions();
        let places = (0..board.positions()).filter(|&at| has_holes || !board.is_hole(at));
        let mut notes = vec![Vec::new(); board.positions()];
        for (at, cell) in places.zip(&mut cells).filter(|(_, cell)| cell.is_array()) {
            notes[at] = serde_json::from_value(std::mem::replace(cell, ".".into())).map_err(|_| {
                Error::invalid(format!("the notes in {} are not a list of digits", board.cell_at(at)))
            })?;
        }
        Ok(Position { grid: self.parse_grid(&Value::from(cells).to_string())?, notes })
    }

    /// A grid of pencil marks reads as a puzzle with candidates.
    fn pencilled(&self, text: &str) -> Option<Position> {
        let marked = text.parse::<Self>().ok()?.document;
        let (board, mut position) = (&self.document.board, Position::new(marked.givens.clone()));
        if marked.board != *board || marked.candidates.is_empty() {
            return None;
        }
        for (&cell, &digits) in &marked.candidates {
            position.notes[board.position(cell)] = board.range().digits_of(digits).collect();
        }
        Some(position)
    }
}

/// The cells of a JSON list, flat or in rows, if any of them is a list itself.
fn json_cells(text: &str, board: &Board) -> Option<Vec<Value>> {
    let mut cells: Vec<Value> = serde_json::from_str(&uncommented(text)).ok()?;
    if cells.len() == usize::from(board.rows()) {
        let rows: Vec<Vec<Value>> = serde_json::from_value(cells.into()).ok()?;
        cells = rows.concat();
    }
    cells.iter().any(Value::is_array).then_some(cells)
}
