//! The puzzles of a batch, as Python handed them over.

use ninefold::Puzzle;
use pyo3::{
    intern,
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyList, PyString},
};

use crate::errors::owned;

/// What was taken from a row's drawings and words, and what was not.
#[derive(IntoPyObject)]
pub(crate) struct Reading {
    pub assumed: Vec<String>,
    pub unread: Vec<String>,
}

pub(crate) enum Rows<'a> {
    /// Puzzles in any format, or why an item is no text.
    Texts(Vec<Result<PyBackedStr, String>>),
    /// Square grids of `side` by `side` bytes, one after another, with 0 for an empty cell.
    Cells { cells: &'a [u8], side: usize },
}

impl Rows<'_> {
    pub fn of_list(list: &Bound<'_, PyList>) -> Self {
        Self::Texts(list.iter().map(text_of).collect())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Cells { cells, side } => cells.len().checked_div(side * side).unwrap_or(0),
        }
    }

    /// The row as the classic solver takes it, if it is a plain 9×9.
    pub fn classic(&self, index: usize) -> Option<[u8; 81]> {
        // Folds, since an early exit would keep the loops from being vectorised.
        match self {
            Self::Texts(texts) => {
                let line: [u8; 81] = texts[index].as_ref().ok()?.as_bytes().try_into().ok()?;
                line.iter()
                    .fold(true, |fits, &cell| fits & (cell.is_ascii_digit() | (cell == b'.')))
                    .then_some(line)
            }
            Self::Cells { cells, side: 9 } => {
                let grid = &cells.as_chunks::<81>().0[index];
                (grid.iter().fold(0, |most, &digit| digit.max(most)) <= 9)
                    .then(|| grid.map(|digit| b'0' + digit))
            }
            Self::Cells { .. } => None,
        }
    }

    /// The puzzle to judge, and how the row was read.
    pub fn read(&self, index: usize, as_read: bool) -> Result<(Puzzle, Reading), String> {
        let puzzle = self.puzzle(index)?;
        let reading = Reading { assumed: owned(puzzle.assumed()), unread: owned(puzzle.unread()) };
        Ok((if as_read { puzzle.as_read() } else { puzzle }, reading))
    }

    fn puzzle(&self, index: usize) -> Result<Puzzle, String> {
        let parse = |text: &str| text.parse::<Puzzle>().map_err(|error| error.to_string());
        match *self {
            Self::Texts(ref texts) => parse(texts[index].as_ref()?),
            Self::Cells { cells, side } => {
                let grid = &cells[index * side * side..][..side * side];
                match grid.iter().position(|&digit| usize::from(digit) > side) {
                    Some(at) => Err(format!(
                        "r{}c{}: a cell holds a digit from 1 to {side}, or 0 if it is empty",
                        at / side + 1,
                        at % side + 1
                    )),
                    None => parse(&format!("{:?}", grid.chunks(side).collect::<Vec<_>>())),
                }
            }
        }
    }
}

fn text_of(item: Bound<'_, PyAny>) -> Result<PyBackedStr, String> {
    let text = match item.cast::<PyString>() {
        Ok(text) => text.clone(),
        Err(_) => {
            let document = item.getattr(intern!(item.py(), "_json")).ok();
            document.and_then(|text| text.cast_into().ok()).ok_or_else(|| {
                let class = item.get_type().name().map(|name| name.to_string()).unwrap_or_default();
                format!("a puzzle is a str or a Puzzle, not {class}")
            })?
        }
    };
    text.try_into().map_err(|_| "the text is not valid Unicode".to_owned())
}
