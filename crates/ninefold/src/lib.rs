//! Reads, checks and solves classic and variant sudoku.

mod analyze;
mod check;
pub mod classic;
mod error;
mod essential;
mod exchange;
mod explain;
mod format;
mod grade;
mod grid;
mod limits;
mod logic;
mod mine;
mod model;
mod outcome;
mod puzzle;
mod random;
mod read;
mod rules;
mod search;
mod write;

pub use analyze::{Analysis, Clues, Estimate, Magnitude, Sampling};
pub use check::{AnswerCheck, AnswerStatus, Conflict};
pub use error::{Error, ErrorKind};
pub use explain::{Area, Deduction, Example, Hint, Link, Mark, Node, Role, Step};
pub use format::Description;
pub use grade::{Grade, GradeOptions, Issue, Quality, Severity, Symmetry, Usage};
pub use grid::{Cell, Grid};
pub use limits::Limits;
pub use logic::{Band, Technique};
pub use mine::Miner;
pub use outcome::{Count, Outcome};
pub use puzzle::{ExtraRule, NotUnique, Progress, Puzzle};
pub use read::{Alphabet, Classics, Entry, Item, Reader, Record};
pub use write::Framed;
