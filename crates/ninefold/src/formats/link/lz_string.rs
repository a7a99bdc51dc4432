//! lz-string, the packing of f-puzzles and SudokuPad links: LZW over UTF-16 units, six bits a character.
//!
//! The crates for it cannot bound their output, which grows with the square of a crafted input.

use std::{collections::HashMap, ops::Range};

use super::errors::{MAX_UNPACKED, cut_short, damaged, too_large};
use crate::error::Result;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Codes 0 and 1 announce a new unit of 8 or 16 bits. The table's own entries follow this one.
const END: u32 = 2;

/// The bits of a code while the table has this many entries.
fn code_width(entries: usize) -> u32 {
    entries.ilog2() + 1
}

/// Packs text into the Base64 alphabet, with `=` padding.
pub(crate) fn pack(text: &str) -> String {
    let mut bits = BitWriter::default();
    // A string is its last unit after the code of the rest, which is `END` for none.
    let mut codes: HashMap<(u32, u16), u32> = HashMap::new();
    let mut entries = END as usize + 1;
    let mut previous = None;
    let mut units = text.encode_utf16().peekable();
    while let Some(first) = units.next() {
        // The reader learns of a joined string one step late, so its table sets the width.
        let width = code_width(entries);
        let is_new = !codes.contains_key(&(END, first));
        let mut add = |key| {
            codes.insert(key, entries as u32);
            entries += 1;
        };
        if is_new {
            add((END, first));
        }
        if let Some(previous) = previous {
            add((previous, first));
        }
        let mut code = codes[&(END, first)];
        if is_new {
            let is_wide = first > 0xFF;
            bits.write(is_wide.into(), width);
            bits.write(first.into(), if is_wide { 16 } else { 8 });
        } else {
            while let Some(&longer) = units.peek().and_then(|&unit| codes.get(&(code, unit))) {
                code = longer;
                units.next();
            }
            bits.write(code, width);
        }
        previous = Some(code);
    }
    bits.write(END, code_width(entries));
    bits.finish()
}

/// Unpacks the Base64 and the URI variant alike. A space stands for the `+` that a query string lost.
pub(crate) fn unpack(packed: &str) -> Result<String> {
    let mut bits = BitReader { characters: packed.chars(), group: 0, left: 0 };
    let mut text: Vec<u16> = Vec::new();
    // Every entry occurs in the text, so the table holds only places.
    let mut table: Vec<Range<usize>> = vec![0..0; END as usize + 1];
    let mut previous: Option<usize> = None;
    loop {
        let start = text.len();
        let code = bits.read(code_width(table.len()))?;
        match (code, table.get(code as usize), previous) {
            (END, ..) => return Ok(String::from_utf16_lossy(&text)),
            (..END, ..) => {
                text.push(bits.read(8 << code)? as u16);
                table.push(start..start + 1);
            }
            (_, Some(entry), _) => text.extend_from_within(entry.clone()),
            (_, None, Some(previous)) if code as usize == table.len() => {
                text.extend_from_within(previous..start);
                text.push(text[previous]);
            }
            _ => return Err(damaged("some of its characters are changed or missing")),
        }
        if text.len() > MAX_UNPACKED {
            return Err(too_large());
        }
        table.extend(previous.replace(start).map(|previous| previous..start + 1));
    }
}

/// Numbers go lowest bit first into groups that fill from their highest bit.
#[derive(Default)]
struct BitWriter {
    text: String,
    group: usize,
    filled: u32,
}

impl BitWriter {
    fn write(&mut self, number: u32, width: u32) {
        for bit in 0..width {
            self.group = self.group << 1 | (number >> bit & 1) as usize;
            self.filled += 1;
            if self.filled == 6 {
                self.text.push(ALPHABET[self.group].into());
                (self.group, self.filled) = (0, 0);
            }
        }
    }

    fn finish(mut self) -> String {
        self.write(0, 6 - self.filled);
        let padding = self.text.len().next_multiple_of(4) - self.text.len();
        self.text + &"=".repeat(padding)
    }
}

struct BitReader<'a> {
    characters: std::str::Chars<'a>,
    group: u32,
    left: u32,
}

impl BitReader<'_> {
    fn read(&mut self, width: u32) -> Result<u32> {
        let mut number = 0;
        for bit in 0..width {
            if self.left == 0 {
                (self.group, self.left) = (self.next_group()?, 6);
            }
            self.left -= 1;
            number |= (self.group >> self.left & 1) << bit;
        }
        Ok(number)
    }

    fn next_group(&mut self) -> Result<u32> {
        match self.characters.next() {
            Some(letter @ 'A'..='Z') => Ok(letter as u32 - 'A' as u32),
            Some(letter @ 'a'..='z') => Ok(letter as u32 - 'a' as u32 + 26),
            Some(digit @ '0'..='9') => Ok(digit as u32 - '0' as u32 + 52),
            Some('+' | ' ') => Ok(62),
            Some('/' | '-') => Ok(63),
            None | Some('=' | '$' | '.') => Err(cut_short()),
            Some(other) => Err(damaged(format_args!("it holds {other:?}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packs_and_unpacks_as_the_original_does() {
        for (text, packed) in [
            ("", "Q==="),
            ("a", "IZA="),
            ("aaaaaaaaaa", "IY1o"),
            ("abababa", "IYI16A=="),
            ("{\"size\":9}", "N4IgzglgXgpiBcBOAvkA"),
            ("Rätsel № 9", "EoE4LgzgpgNgBINEI4E4g==="),
            ("{\"é\":\"数独\"}", "N4IglyBcKA6mg3TiAvkA"),
        ] {
            assert_eq!((pack(text).as_str(), unpack(packed).unwrap().as_str()), (packed, text));
        }
    }

    #[test]
    fn a_short_payload_cannot_unpack_past_the_limit() {
        let packed = pack(&"a".repeat(MAX_UNPACKED + 1));
        assert!(packed.len() < 10_000);
        assert_eq!(unpack(&packed), Err(too_large()));
    }
}
