//! Undoes what typesetting, autocorrect and East Asian keyboards do to plain text.

use std::borrow::Cow;

pub(in crate::read) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\u{1A}') {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{FEFF}' | '\u{200B}' | '\u{1A}' => {}
            '\u{FF01}'..='\u{FF5E}' => folded.push(char::from((u32::from(character) - 0xFEE0) as u8)),
            '\u{3000}' | '\u{A0}' | '\u{202F}' | '\u{2002}'..='\u{200A}' => folded.push(' '),
            '·' | '・' | '□' => folded.push('.'),
            '…' => folded.push_str("..."),
            '–' | '—' | '−' => folded.push('-'),
            '“' | '”' | '‘' | '’' => folded.push('"'),
            _ => folded.push(character),
        }
    }
    Cow::Owned(folded)
}
