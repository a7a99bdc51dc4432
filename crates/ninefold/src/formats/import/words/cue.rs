//! Which rules a sentence seems to speak of. A cue only proposes a reading; it accounts for no words.

use super::{
    pattern::{MAX_WORDS, Pattern, Places},
    sentence::words,
};
use crate::formats::import::ink::is_colour;

/// Alternatives are parted by `;`. Each has patterns, parted by `&`, that must all occur somewhere in a clause,
/// except that one after `~` must not.
pub(super) struct Cue(Vec<Vec<(bool, Pattern)>>);

/// A clause that seems to state a rule.
pub(in crate::formats::import) struct Claim {
    pub subject: &'static str,
    /// The colour words of the clause.
    pub colours: Vec<String>,
    /// The number in the place of the cue's `#`.
    pub number: Option<u64>,
    /// Whether the typed rules leave its sentence unread.
    pub is_unread: bool,
}

impl Cue {
    pub fn new(notation: &str) -> Self {
        let part = |part: &str| (!part.contains('~'), Pattern::new(&part.replace('~', "")));
        Self(notation.split(';').map(|parts| parts.split('&').map(part).collect()).collect())
    }

    fn occurs(&self, words: &[String], number: &str) -> bool {
        let holds = |(is_wanted, pattern): &(bool, Pattern)| {
            (pattern.ends(words, Places::MAX, &|word| word == number) != 0) == *is_wanted
        };
        self.0.iter().any(|parts| parts.iter().all(holds))
    }

    /// Whether it occurs, and with which number if it needs one.
    fn find(&self, words: &[String]) -> Option<Option<u64>> {
        if self.occurs(words, "") {
            return Some(None);
        }
        let numbers = words.iter().filter_map(|word| Some((word, word.parse().ok()?)));
        numbers.take(4).find(|(word, _)| self.occurs(words, word)).map(|(_, number)| Some(number))
    }
}

pub(super) fn claims<I>(sentence: &str, is_unread: bool, cues: impl Fn() -> I) -> Vec<Claim>
where
    I: Iterator<Item = (&'static str, &'static Cue)>,
{
    let mut claims = Vec::new();
    for words in sentence.split(';').map(words).filter(|words| words.len() <= MAX_WORDS) {
        let colours: Vec<String> = words.iter().filter(|word| is_colour(word)).cloned().collect();
        let claim = |(subject, cue): (_, &Cue)| {
            Some(Claim { subject, number: cue.find(&words)?, colours: colours.clone(), is_unread })
        };
        claims.extend(cues().filter_map(claim));
    }
    claims
}
