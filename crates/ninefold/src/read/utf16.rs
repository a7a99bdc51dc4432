//! Decodes UTF-16 that arrives in pieces, which may end in the middle of a character.
//!
//! `encoding_rs` would do this, but it links its East Asian tables, which add 125 kB to the static site.

use std::char::{REPLACEMENT_CHARACTER, decode_utf16};

/// Makes a code unit of two bytes.
pub(super) type ByteOrder = fn([u8; 2]) -> u16;

pub(super) struct Utf16 {
    order: ByteOrder,
    unfinished: Vec<u8>,
}

impl Utf16 {
    pub fn new(order: ByteOrder) -> Self {
        Self { order, unfinished: Vec::new() }
    }

    /// The characters that this piece completes. What is malformed is marked in the text.
    pub fn decode(&mut self, piece: &[u8], is_last: bool) -> String {
        self.unfinished.extend(piece);
        let mut units = self.unfinished.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xD800..0xDC00).contains(&(self.order)(*last))
        {
            units = whole;
        }
        let characters = decode_utf16(units.iter().copied().map(self.order));
        let mut text: String =
            characters.map(|character| character.unwrap_or(REPLACEMENT_CHARACTER)).collect();
        self.unfinished.drain(..2 * units.len());
        text.extend((is_last && !self.unfinished.is_empty()).then_some(REPLACEMENT_CHARACTER));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_length_give_the_same_text() {
        let units = "a\u{1F9E9}é".encode_utf16().chain([0xD800, 0x62, 0xDC00, 0xD800]);
        let bytes: Vec<u8> = units.flat_map(u16::to_be_bytes).collect();
        for length in 1..=bytes.len() {
            let mut decoder = Utf16::new(u16::from_be_bytes);
            let text: String = bytes.chunks(length).map(|piece| decoder.decode(piece, false)).collect();
            assert_eq!(text + &decoder.decode(&[], true), "a\u{1F9E9}é\u{FFFD}b\u{FFFD}\u{FFFD}");
        }
    }
}
