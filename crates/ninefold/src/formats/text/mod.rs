//! Plain text: a puzzle on one line, a grid of rows, or a sheet saved as CSV.

pub(crate) mod answer;
pub(crate) mod read;
pub(crate) mod write;
