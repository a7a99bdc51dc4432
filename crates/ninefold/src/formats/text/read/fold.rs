//! Undoes what typesetting, autocorrect, terminals, forums and East Asian keyboards do to plain text.

use std::borrow::Cow;

pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && memchr::memchr3(0x1A, 0x1B, b'[', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut folded = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\u{1B}' | '[' => match after_markup(character, characters.as_str()) {
                Some(rest) => characters = rest.chars(),
                None => folded.push(character),
            },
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

/// What follows a forum's `[code]` tag, or an escape such as `[1;32m` that sets a terminal's colour.
fn after_markup(first: char, text: &str) -> Option<&str> {
    if first == '[' {
        let (name, rest) = text.strip_prefix('/').unwrap_or(text).split_at_checked("code]".len())?;
        return name.eq_ignore_ascii_case("code]").then_some(rest);
    }
    text.strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m')
}
