//! The search for alternating inference chains: a position's strong links, and the shortest paths through them.

mod by_start;
mod graph;
mod links;
mod step;

pub(crate) use by_start::ByStart;
pub(crate) use graph::{ChainFilter, Graph};
pub(crate) use links::{AlmostLocked, cell_links, each_small_union, house_links};
