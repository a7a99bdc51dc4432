//! Cells, sets of digits and boards: the vocabulary that every other module shares.

mod board;
mod cell;
mod entries;
mod range;
mod usual;
mod variable;

pub(crate) use board::Board;
pub use cell::Cell;
pub use entries::Grid;
pub(crate) use ninefold_solver::digits::Digits;
pub(crate) use range::DigitRange;
pub(crate) use usual::{SAMURAI_CELLS, SAMURAI_ORIGINS, SAMURAI_SIDE, SIZES, is_samurai_cell, usual_box};
pub use variable::HiddenValues;
pub(crate) use variable::{Declarations, Hidden, Surroundings, Variable, Witness};
