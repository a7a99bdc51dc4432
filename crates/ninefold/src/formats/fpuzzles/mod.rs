//! The JSON of f-puzzles, with the keys that its common extension adds.

mod names;
pub(crate) mod read;
pub(crate) mod write;
