//! SudokuPad's links, and its own JSON (SCL).

pub(crate) mod art;
mod frame;
pub(crate) mod read;
pub(crate) mod short;
pub(crate) mod write;
