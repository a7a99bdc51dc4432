//! The formats of other programs, and links.

pub(crate) mod link;
