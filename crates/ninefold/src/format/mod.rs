//! The `sudoku-puzzle` file format, version 1: strict reading, canonical writing, the fingerprint and the name.

mod describe;
mod document;
mod fingerprint;
mod json;
pub(crate) mod link;
pub(crate) mod lz_string;
mod read;
mod write;

pub use describe::Description;
pub(crate) use describe::{exact_heading, pattern_regions};
pub(crate) use document::{Annotation, Document};
pub(crate) use fingerprint::hash_text;
pub(crate) use json::parse_json;

pub(crate) const FORMAT_NAME: &str = "sudoku-puzzle";
pub(crate) const FORMAT_VERSION: u64 = 1;

/// The longest text of one puzzle.
pub(crate) const MAX_RECORD_BYTES: usize = 8 << 20;
/// How deep lists and objects may lie inside each other.
const MAX_NESTING: usize = 64;
/// The most numbers, strings, lists and objects in one document. It bounds the memory that reading takes.
pub(crate) const MAX_VALUES: usize = 500_000;
/// An object takes several times the memory of another value.
const MAX_OBJECTS: usize = 50_000;
pub(crate) const MAX_RULES: usize = 10_000;
/// The most entries that the rules may lower to, as counted by `Rule::model_size`.
const MAX_MODEL_SIZE: u64 = 16_000_000;
