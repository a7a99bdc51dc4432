//! Conflict-driven clause learning (CDCL), on sets of digits for any model and on Boolean candidates for all-different.
//!
//! Here a *guess* is a decision, its *depth* the decision level, and a *lasting* clause an irredundant one.

pub(super) mod boolean;
mod bump;
pub(super) mod sets;
