//! The `sudoku-puzzle` file format: strict reading, canonical writing, the fingerprint and the name.

mod content;
mod declarations;
mod definitions;
mod describe;
pub(crate) mod familiar;
mod fingerprint;
mod light;
mod read;
mod write;

pub(crate) use content::{Annotation, Document};
pub use describe::Description;
pub(crate) use describe::{exact_heading, has_all_disjoint_groups, pattern_regions};
pub(crate) use fingerprint::hash_text;
pub(crate) use light::Light;

pub(crate) const FORMAT_NAME: &str = "sudoku-puzzle";
/// The latest version. A document is written in the earliest one that has all its kinds of rule.
pub(crate) const FORMAT_VERSION: u64 = 2;

pub(crate) const MAX_RULES: usize = 10_000;
/// The most entries that the rules may lower to, as counted by `Rule::model_size`.
const MAX_MODEL_SIZE: u64 = 16_000_000;
