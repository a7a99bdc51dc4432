//! Links and bare payloads that carry a whole document. Unpacking is left to the thread that parses.

use super::link::Link;
use crate::{format::link::GZIP_MARK, read::record::Content};

/// How lz-string packs the `{"` that starts a JSON object.
const LZ_MARK: &str = "N4I";

/// The record of a link; `None` if the link is of another sort.
pub(super) fn read_link(link: &Link) -> Option<Content> {
    link.parameter("pm").map(|payload| Content::Packed(decoded(payload)))
}

/// The record of a line that is a payload without its link.
pub(super) fn read_bare(code: &str) -> Option<Content> {
    (code.len() > 30 && [GZIP_MARK, LZ_MARK].iter().any(|mark| code.starts_with(mark)))
        .then(|| Content::Packed(decoded(code)))
}

fn decoded(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}
