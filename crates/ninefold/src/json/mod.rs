//! Strict JSON: parsing within limits, and reading values with errors that name their place.

mod context;
mod parse;
pub(crate) mod reading;

pub(crate) use context::Context;
pub(crate) use parse::parse_json;

/// The longest text of one puzzle.
pub(crate) const MAX_RECORD_BYTES: usize = 8 << 20;
/// How deep lists and objects may lie inside each other.
const MAX_NESTING: usize = 64;
/// The most numbers, strings, lists and objects in one document. It bounds the memory that reading takes.
pub(crate) const MAX_VALUES: usize = 500_000;
/// An object takes several times the memory of another value.
const MAX_OBJECTS: usize = 50_000;
