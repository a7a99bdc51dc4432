//! Reads, checks and solves classic and variant sudoku.

pub mod classic;
mod error;
mod grid;
mod limits;
mod model;
mod outcome;

pub use error::{Error, ErrorKind};
pub use grid::{Cell, Grid};
pub use limits::Limits;
pub use outcome::{Count, Outcome};
