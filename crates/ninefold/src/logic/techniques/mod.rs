//! The finders for any board. They read houses and peers, not coordinates.

pub(crate) mod als_xz;
pub(crate) mod blossom;
pub(crate) mod bug;
pub(crate) mod chains;
pub(crate) mod clique;
pub(crate) mod colouring;
pub(crate) mod either_way;
pub(crate) mod equal_digits;
pub(crate) mod fireworks;
pub(crate) mod fish;
pub(crate) mod forcing;
pub(crate) mod locked;
pub(crate) mod rectangle;
pub(crate) mod singles;
pub(crate) mod subsets;
pub(crate) mod sue_de_coq;
pub(crate) mod symmetry;
pub(crate) mod templates;
pub(crate) mod trial;
pub(crate) mod turbot;
pub(crate) mod w_wing;
pub(crate) mod wings;
