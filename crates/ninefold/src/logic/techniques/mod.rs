//! The finders for any board. They read houses and peers, not coordinates.

pub(super) mod als_xz;
pub(super) mod blossom;
pub(super) mod bug;
pub(super) mod chains;
pub(super) mod clique;
pub(super) mod colouring;
pub(super) mod either_way;
pub(super) mod equal_digits;
pub(super) mod fireworks;
pub(super) mod fish;
pub(super) mod forcing;
pub(super) mod locked;
pub(super) mod rectangle;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod sue_de_coq;
pub(super) mod suppositions;
pub(super) mod symmetry;
pub(super) mod templates;
pub(super) mod trial;
pub(super) mod turbot;
pub(super) mod w_wing;
pub(super) mod wings;
