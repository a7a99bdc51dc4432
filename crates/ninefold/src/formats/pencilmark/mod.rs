//! `pencilmark-puzzle`, which is our format's version 2 under other spellings.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
