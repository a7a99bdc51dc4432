//! Bytes to text, once the source has turned UTF-16 into UTF-8.

use std::borrow::Cow;

use crate::error::Error;

/// The text of one line, with U+FFFD for what is not UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// For U+FFFD in a place that matters.
pub(crate) fn not_utf8(what: &str) -> Error {
    Error::invalid(format!("this {what} has characters that are not UTF-8"))
        .with_fix("save the file as UTF-8")
}
