//! Text for people: messages on standard error, and users' text made safe to show.

use std::io::Write;

use console::style;

/// `text` with control characters escaped, so that a title or a file name cannot drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The first `most` characters of `text`, with a mark if there were more.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(crate) fn error(message: &str) {
    say(style("error:").red(), message);
}

pub(crate) fn warning(message: &str) {
    say(style("warning:").yellow(), message);
}

pub(crate) fn note(message: &str) {
    say(style("note:").yellow(), message);
}

fn say(label: console::StyledObject<&str>, message: &str) {
    let line = format!("{} {}\n", label.bold().for_stderr(), printable(message));
    // There is nowhere to report that standard error is closed.
    let _ = std::io::stderr().write_all(line.as_bytes());
}

/// A verdict in green or red.
pub(crate) fn verdict(text: &str, is_good: bool) -> String {
    let text = style(text).bold();
    if is_good { text.green() } else { text.red() }.to_string()
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 puzzle", "1,200 puzzles".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The first few items, and the number of the rest.
pub(crate) fn abridged<T: ToString>(items: &[T], most: usize, separator: &str) -> String {
    let shown = items.iter().take(most).map(T::to_string).collect::<Vec<_>>().join(separator);
    if items.len() > most { format!("{shown} and {} more", items.len() - most) } else { shown }
}
