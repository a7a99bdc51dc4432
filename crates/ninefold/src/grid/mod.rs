//! Cells, sets of digits and boards: the vocabulary that every other module shares.

mod board;
mod cell;
mod digits;
mod entries;

pub(crate) use board::Board;
pub use cell::Cell;
pub(crate) use digits::Digits;
pub use entries::Grid;
