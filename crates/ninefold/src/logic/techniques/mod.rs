//! The finders for any board. They read houses and peers, never coordinates.

pub(super) mod clue;
pub(super) mod forcing;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod trial;
