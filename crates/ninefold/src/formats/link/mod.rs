//! Links that carry a whole puzzle.

pub(crate) mod errors;
pub(crate) mod lz_string;
pub(crate) mod payload;
pub(crate) mod share;
