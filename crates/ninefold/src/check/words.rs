//! English lists for the text of a conflict, cut short where they are long.

use std::fmt::Display;

/// "a", "a and b", "a, b and c", with `joint` before the last. A long list is cut short.
pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>, joint: &str) -> String {
    const SHOWN: usize = 12;
    let mut items = items.into_iter();
    let mut words: Vec<String> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    words.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    match &words[..] {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} {joint} {last}", rest.join(", ")),
    }
}
