//! Implied (redundant) constraints from the layout of the houses: innies and outies (the rule of 45), and the law of
//! leftovers.
//!
//! The search and the logic both derive theirs here, and each result names the houses and sums that it comes from. They
//! differ in what they keep: the search the few that prune most, and the logic all that a person could follow.

mod bit_set;
mod cover;
mod leftovers;
#[cfg(test)]
mod tests;
mod unions;

pub use bit_set::BitSet;
pub use cover::{Cover, Piece, Stage};
pub use leftovers::Leftovers;
pub use unions::{Union, bands, clusters};
