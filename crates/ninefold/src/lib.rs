//! Reads, checks and solves classic and variant sudoku.

mod check;
pub mod classic;
mod error;
mod format;
mod grid;
mod limits;
mod logic;
mod model;
mod outcome;
mod puzzle;
mod read;
mod rules;
mod search;
mod write;

pub use check::{AnswerCheck, AnswerStatus, Conflict};
pub use error::{Error, ErrorKind};
pub use format::Description;
pub use grid::{Cell, Grid};
pub use limits::Limits;
pub use logic::{Band, Technique};
pub use outcome::{Count, Outcome};
pub use puzzle::Puzzle;
pub use read::{Alphabet, Classics, Entry, Item, Reader, Record};
pub use write::Framed;
