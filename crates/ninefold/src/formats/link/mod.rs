//! Links that carry a whole puzzle.

pub(crate) mod lz_string;
pub(crate) mod payload;
