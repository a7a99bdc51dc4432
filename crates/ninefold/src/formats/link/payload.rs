//! The payload of a share link: a document's compact text, packed by gzip or by lz-string.

use std::io::{ErrorKind, Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{
    errors::{MAX_UNPACKED, cut_short, damaged, too_large},
    lz_string,
};
use crate::error::{Error, Result};

/// How the gzip header starts in Base64.
pub(crate) const GZIP_MARK: &str = "H4sI";

/// gzip, then base64url without padding.
pub(crate) fn pack(text: &str) -> Result<String> {
    check_size(text)?;
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let bytes = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    bytes.map(|bytes| URL_SAFE_NO_PAD.encode(bytes)).map_err(|error| Error::io(&error))
}

/// Refuses a text whose link could not be read again.
pub(crate) fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_UNPACKED { Err(too_large()) } else { Ok(()) }
}

/// The text of a payload in either packing, once it is percent-decoded.
pub(crate) fn unpack(payload: &str) -> Result<String> {
    if !payload.starts_with(GZIP_MARK) {
        return lz_string::unpack(payload);
    }
    let standard = payload.trim_end_matches(['=', '.']).replace(['+', ' '], "-").replace('/', "_");
    let bytes = URL_SAFE_NO_PAD.decode(standard).map_err(|error| match error {
        base64::DecodeError::InvalidByte(at, _) => damaged(format_args!("character {} is foreign", at + 1)),
        _ => cut_short(),
    })?;
    let mut text = String::new();
    let outcome = GzDecoder::new(bytes.as_slice()).take(MAX_UNPACKED as u64 + 1).read_to_string(&mut text);
    match outcome {
        Ok(_) => check_size(&text).map(|()| text),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(cut_short()),
        Err(_) => Err(damaged("some of its characters are changed or missing")),
    }
}
