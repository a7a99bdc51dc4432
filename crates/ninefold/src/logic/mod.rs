//! Solving as a person does: one named deduction at a time.
//!
//! A [`Layout`] is a model compiled for reasoning, and a [`State`] is a position on it. Each row of
//! [`table`] has a finder that offers [`Step`]s to a [`Search`]; a [`Route`] takes the first step on offer
//! again and again. Nothing here makes text: a step's [`Reason`] holds what `explain` needs to word it.
//! [`Needs`] is the same solve without its steps, for callers that want only the band.

mod band;
mod cell_set;
pub(crate) mod chain;
mod layout;
mod narrow;
mod needs;
mod net;
mod plain;
mod prune;
mod route;
mod scan;
mod search;
mod state;
mod step;
mod table;
mod technique;
pub(crate) mod techniques;
#[cfg(test)]
mod tests;
pub(crate) mod variant;

pub use band::Band;
pub(crate) use cell_set::CellSet;
pub(crate) use layout::{Clue, Layout, Sight};
pub(crate) use needs::Needs;
pub(crate) use net::{Cause, DeadEnd, Inference, Proof};
pub(crate) use route::{Route, Walk};
pub(crate) use scan::cells_scanned;
pub(crate) use search::{Flow, Search};
pub(crate) use state::State;
pub(crate) use step::{Candidate, Premise, Reason, Step};
pub use technique::Technique;
