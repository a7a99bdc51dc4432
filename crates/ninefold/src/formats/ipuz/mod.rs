//! The sudoku kind of ipuz, an open format for puzzles.

pub(crate) mod read;
pub(crate) mod write;
