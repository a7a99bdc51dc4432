//! Conflict-driven clause learning (CDCL), on sets of digits for any model and on Boolean candidates for all-different.

pub(super) mod boolean;
mod bump;
pub(super) mod sets;
