//! The human-style solver: one named deduction at a time.
//!
//! A [`Topology`] is a model compiled for reasoning, and a [`State`] is a position on it. Each row of
//! [`table`] has a finder that offers [`Step`]s to a [`Search`]; a [`Route`] takes the first step on offer
//! again and again. Nothing here makes text: a step's [`Reason`] holds what `explain` needs to word it.
//! [`Needs`] is the same solve without its steps, for callers that want only the band.
//!
//! Each layer imports only those before it: `constraint`, `topology` and `implied`; `state`; `cases`; `reason` and
//! `step`; `search`; the finders (`techniques`, `variant`, `chain`, `net`, `lookahead`); `table`; `route`, `focus`, `needs` and `scan`.
//!
//! A limit marked "by hand" was chosen, not fitted, and no measurement of other values is on record.

mod band;
mod bitboard;
mod cache;
mod cases;
mod chain;
mod constraint;
mod digit_sets;
mod dispatch;
pub(crate) mod equation;
mod focus;
mod implied;
mod lookahead;
mod magic_lines;
mod narrow;
mod needs;
mod net;
mod plain;
mod prune;
pub(crate) mod reason;
mod route;
mod scan;
mod scanned;
mod search;
mod state;
mod step;
mod table;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod topology;
pub(crate) mod variant;

pub use band::Band;
pub(crate) use cases::{Case, Cases, Split};
pub(crate) use constraint::{
    Clue, Constraint, ConstraintKind, ConstraintRef, Line, Overlap, Total, pair_total,
};
pub(crate) use digit_sets::{fewest, highest, kinds_of_digit, lowest, union};
pub(crate) use lookahead::Breach;
pub(crate) use needs::Needs;
pub(crate) use ninefold_solver::cell_set::CellSet;
pub(crate) use reason::{Cause, DeadEnd, Inference, Premise, Proof, Reason};
pub(crate) use route::{Route, Walk};
pub(crate) use scan::cells_scanned;
pub(crate) use search::{Flow, Search};
pub(crate) use state::{Candidate, State};
pub(crate) use step::Step;
pub use step::Technique;
pub(crate) use topology::{Sight, Topology};
