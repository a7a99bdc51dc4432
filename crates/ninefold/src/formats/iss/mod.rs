//! The constraint text of the Interactive Sudoku Solver (ISS).

pub(crate) mod lines;
pub(crate) mod read;
pub(crate) mod write;
