//! Puzzles and grids as plain text: lines, framed grids and CSV rows.

mod csv;
mod frame;
mod line;
mod plain;

pub use frame::Framed;
pub(crate) use plain::{grid_text, line_text};

pub(crate) use self::csv::{CSV_HEADER, csv_row};
