//! Cells, sets of digits and boards: the vocabulary that every other module shares.

mod board;
mod cell;
mod entries;

pub(crate) use board::Board;
pub use cell::Cell;
pub use entries::Grid;
pub(crate) use ninefold_solver::digits::Digits;
