//! The payload of a share link: a document's compact text, packed by gzip or by lz-string.

use std::io::{ErrorKind, Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{
    Compression,
    bufread::{DeflateDecoder, GzDecoder},
    write::GzEncoder,
};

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
    inflate(GzDecoder::new(bytes(payload)?.as_slice()))
}

/// The text of a payload that is packed by deflate alone.
pub(crate) fn unpack_deflated(payload: &str) -> Result<String> {
    inflate(DeflateDecoder::new(bytes(payload)?.as_slice()))
}

/// Base64 in either alphabet.
fn bytes(payload: &str) -> Result<Vec<u8>> {
    let standard = payload.trim_end_matches(['=', '.']).replace(['+', ' '], "-").replace('/', "_");
    URL_SAFE_NO_PAD.decode(standard).map_err(|error| match error {
        base64::DecodeError::InvalidByte(at, _) => damaged(format_args!("character {} is foreign", at + 1)),
        _ => cut_short(),
    })
}

fn inflate(decoder: impl Read) -> Result<String> {
    let mut text = String::new();
    match decoder.take(MAX_UNPACKED as u64 + 1).read_to_string(&mut text) {
        Ok(_) => check_size(&text).map(|()| text),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(cut_short()),
        Err(_) => Err(damaged("some of its characters are changed or missing")),
    }
}
