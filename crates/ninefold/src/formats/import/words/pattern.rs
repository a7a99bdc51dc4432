//! The notation of phrases: `(a|b)` is a choice, `[a|b]` one that may be left out, `$name` a shared term,
//! `#` a number that the puzzle's rule has, `_` any word, and `!` matches nothing.

use super::{phrases::TERMS, sentence};

/// Places between the words of a sentence, a bit each.
pub(super) type Places = u128;
/// The most words whose places fit.
pub(super) const MAX_WORDS: usize = Places::BITS as usize - 1;

pub(super) enum Pattern {
    Word(String),
    Number,
    AnyWord,
    Choice(Vec<Vec<Pattern>>),
}

impl Pattern {
    pub fn new(notation: &str) -> Self {
        let spaced = ["(", ")", "[", "]", "|"]
            .iter()
            .fold(notation.to_owned(), |text, mark| text.replace(mark, &format!(" {mark} ")));
        Self::choice(&mut spaced.split_whitespace())
    }

    /// Reads up to the bracket that closes the choice.
    fn choice<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Self {
        let (mut choices, mut parts) = (Vec::new(), Vec::new());
        while let Some(token) = tokens.next() {
            match token {
                "(" | "[" => parts.push(Self::choice(tokens)),
                "|" => choices.push(std::mem::take(&mut parts)),
                ")" => break,
                "]" => {
                    choices.push(Vec::new());
                    break;
                }
                "#" => parts.push(Self::Number),
                "!" => parts.push(Self::Choice(Vec::new())),
                "_" => parts.push(Self::AnyWord),
                _ if token.starts_with('$') => {
                    let term = TERMS.iter().find(|(name, _)| *name == &token[1..]);
                    parts.push(Self::new(term.expect("phrases name only known terms").1));
                }
                _ => parts.extend(sentence::words(token).into_iter().map(Self::Word)),
            }
        }
        choices.push(parts);
        Self::Choice(choices)
    }

    fn has(&self, is_it: &impl Fn(&Self) -> bool) -> bool {
        if let Self::Choice(choices) = self {
            choices.iter().flatten().any(|part| part.has(is_it))
        } else {
            is_it(self)
        }
    }

    pub fn has_number(&self) -> bool {
        self.has(&|part| matches!(part, Self::Number))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.has(&|part| matches!(part, Self::Word(own) if own == word))
    }

    /// Where a match can end that begins at one of `starts`.
    pub fn ends(&self, words: &[String], starts: Places, is_number: &dyn Fn(&str) -> bool) -> Places {
        let past = |fits: &dyn Fn(&str) -> bool| {
            let matching = words.iter().enumerate().filter(|&(at, word)| starts >> at & 1 == 1 && fits(word));
            matching.fold(0, |ends, (at, _)| ends | 2 << at)
        };
        match self {
            _ if starts == 0 => 0,
            Self::Word(wanted) => past(&|word| word == wanted),
            Self::Number => past(is_number),
            Self::AnyWord => past(&|_| true),
            Self::Choice(choices) => choices.iter().fold(0, |ends, parts| {
                ends | parts.iter().fold(starts, |starts, part| part.ends(words, starts, is_number))
            }),
        }
    }
}
