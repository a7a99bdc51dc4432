//! What locked candidates, subsets and fish share: they serve both as steps and as links of a chain.

use super::board::{Literal, RatedStep, Tenths};

/// Slots of a group that a deduction needs to be empty.
#[derive(Clone, Copy)]
pub(super) struct Support {
    pub group: usize,
    pub slots: u16,
}

pub(super) struct Pattern {
    pub value: Tenths,
    /// Never empty.
    pub removals: Vec<Literal>,
    pub supports: Vec<Support>,
}

pub(super) fn first_step(mut patterns: impl Iterator<Item = Pattern>) -> Option<RatedStep> {
    patterns.next().map(|pattern| RatedStep { value: pattern.value, literals: pattern.removals })
}
