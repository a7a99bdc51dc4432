//! Which rules a sentence seems to speak of. A cue only proposes a reading; it accounts for no words.

use super::{
    pattern::{MAX_WORDS, Pattern, Places},
    sentence::words,
};
use crate::formats::import::ink::is_colour;

/// Alternatives are parted by `;`. Each has patterns, parted by `&`, that must all occur somewhere in a clause,
/// except that one after `~` must not.
pub(in crate::formats::import) struct Cue(Vec<Vec<(bool, Pattern)>>);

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

    pub(super) fn occurs(&self, words: &[String], number: &str) -> bool {
        let holds = |(is_wanted, pattern): &(bool, Pattern)| {
            (pattern.ends(words, Places::MAX, &|word| word == number) != 0) == *is_wanted
        };
        self.0.iter().any(|parts| parts.iter().all(holds))
    }

    /// A `None` if it occurs without a number, and otherwise the numbers with which it does.
    fn find(&self, words: &[String]) -> Vec<Option<u64>> {
        if self.occurs(words, "") {
            return vec![None];
        }
        let numbers = words.iter().filter_map(|word| Some((word, word.parse().ok()?)));
        let has_number = self.0.iter().flatten().any(|(_, pattern)| pattern.has_number());
        let numbers =
            numbers.take(if has_number { 6 } else { 0 }).filter(|(word, _)| self.occurs(words, word));
        numbers.map(|(_, number)| Some(number)).collect()
    }

    /// Whether it looks for this word.
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.0.iter().flatten().any(|(is_wanted, pattern)| *is_wanted && pattern.mentions(word))
    }
}

pub(super) fn claims(sentence: &str, is_unread: bool, cues: &[(&'static str, &'static Cue)]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for words in sentence.split(';').map(words).filter(|words| words.len() <= MAX_WORDS) {
        let colours: Vec<String> = words.iter().filter(|word| is_colour(word)).cloned().collect();
        for &(subject, cue) in cues {
            let claim = |number| Claim { subject, number, colours: colours.clone(), is_unread };
            claims.extend(cue.find(&words).into_iter().map(claim));
        }
    }
    claims
}
