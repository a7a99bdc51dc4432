//! Why a link is refused, in words that hold for either packing.

use std::fmt::Display;

use crate::error::Error;

/// The most text that a link may unpack to. Links come from strangers.
pub(super) const MAX_UNPACKED: usize = 4 << 20;

pub(super) fn cut_short() -> Error {
    Error::invalid("this link is cut short")
        .with_fix("chat and mail programs shorten or wrap long links, so copy the whole of it onto one line")
}

pub(crate) fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("this link is damaged: {cause}")).with_fix("copy the whole of it again")
}

pub(super) fn too_large() -> Error {
    Error::unsupported(format!("the puzzle is past the limit of {} MiB for a link", MAX_UNPACKED >> 20))
        .with_fix("send it as a file")
}
