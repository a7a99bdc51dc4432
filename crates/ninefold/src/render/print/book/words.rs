//! Puts a book's words and rules into its language, and notes whatever that lacks.
//!
//! A rule is known by the sentence that describes it, with its numbers and cells taken out. So a kind or a parameter
//! that changes the sentence can never be printed as the rule that it resembles.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
};

use super::{BookOptions, Language, language::key_of};
use crate::{
    error::{Error, Result},
    json::reading::{quoted, unknown},
    rules::words::names_cells,
};

/// On each line a key, a tab, and the description's sentence. Any other sentence is its own key.
const SENTENCES: &str = include_str!("language/sentences.tsv");

/// What a description adds to a sentence that holds in some places only.
const PLACES: [(&str, &str); 3] =
    [(" (at ", "at"), (" (in the grid at ", "in-grid"), (" (in the grids at ", "in-grids")];

const JOINING_WORDS: [&str; 3] = ["and", "or", "to"];

pub(super) struct Words<'a> {
    options: &'a BookOptions,
    english: Language,
    asked: RefCell<BTreeSet<String>>,
    /// Each key that the language lacks, with its English.
    missing: RefCell<BTreeMap<String, String>>,
    /// For each key, the figures that its text has no blanks for, from every use.
    left_out: RefCell<BTreeMap<String, BTreeSet<Vec<String>>>>,
}

impl<'a> Words<'a> {
    pub fn new(options: &'a BookOptions) -> Self {
        Self {
            options,
            english: Language::default(),
            asked: RefCell::default(),
            missing: RefCell::default(),
            left_out: RefCell::default(),
        }
    }

    /// An entry that the book can do without.
    pub fn optional(&self, key: &str) -> Option<String> {
        let key = key_of(key);
        let text = self.options.headings.get(&key).or(self.options.language.entries.get(&key)).cloned();
        self.asked.borrow_mut().insert(key);
        text
    }

    /// An entry that the book needs if English has it.
    pub fn usual(&self, key: &str) -> Option<String> {
        if self.english.entries.contains_key(&key_of(key)) {
            Some(self.word(key))
        } else {
            self.optional(key)
        }
    }

    /// The entry of a key, or of an English heading or sentence.
    pub fn word(&self, key: &str) -> String {
        self.optional(key).unwrap_or_else(|| {
            let english = self.english.entries.get(&key_of(key)).map_or(key, String::as_str);
            if self.options.language.code != Some("en") {
                self.missing.borrow_mut().insert(key.into(), english.into());
            }
            english.into()
        })
    }

    /// An entry with `{1}`, `{2}` and so on filled in.
    pub fn phrase(&self, key: &str, figures: &[impl Display]) -> String {
        let (mut text, mut left_out) = (self.word(key), Vec::new());
        for (figure, number) in figures.iter().zip(1..) {
            let blank = format!("{{{number}}}");
            match text.contains(&blank) {
                true => text = text.replace(&blank, &figure.to_string()),
                false => left_out.push(figure.to_string()),
            }
        }
        self.left_out.borrow_mut().entry(key.into()).or_default().insert(left_out);
        text
    }

    /// One sentence of a description.
    pub fn sentence(&self, english: &str) -> String {
        let (sentence, places) = without_places(english);
        let (key, figures) = identify(&sentence);
        let text = self.phrase(&key, &Vec::from_iter(figures.iter().map(|list| self.list(list))));
        match places {
            Some((key, cells)) => {
                format!("{} ({}).", text.trim_end_matches('.'), self.phrase(key, &[self.list(cells)]))
            }
            None => text,
        }
    }

    /// Numbers or cells, with the words between them translated.
    fn list(&self, english: &str) -> String {
        let translated =
            |word: &str| if JOINING_WORDS.contains(&word) { self.word(word) } else { word.into() };
        Vec::from_iter(english.split(' ').map(translated)).join(" ")
    }

    /// Refuses a book that would have a word in the wrong language, or two rules in the same words.
    pub fn check(&self) -> Result<()> {
        let missing = self.missing.borrow();
        if !missing.is_empty() {
            let lines = Vec::from_iter(missing.iter().map(|(key, english)| format!("{key:?} = {english:?}")));
            let (name, file) = match self.options.language.code {
                Some(code) => (code, format!("a copy of its file (ninefold book --show-language {code})")),
                None => ("file", "it".into()),
            };
            return Err(Error::invalid(format!("the language {name} lacks words that this book needs"))
                .with_fix(format!(
                    "add these to {file}, with the right side translated: {}",
                    lines.join(", ")
                )));
        }
        match self.left_out.borrow().iter().find(|(_, uses)| uses.len() > 1) {
            Some((key, _)) => Err(Error::invalid(format!(
                "the text of {} leaves out a number that varies in this book",
                quoted(key)
            ))
            .with_fix(format!("keep the blanks of {:?}", self.english.entries.get(key).unwrap_or(key)))),
            None => Ok(()),
        }
    }

    /// Refuses a misspelt key, which would leave the old word in the book unnoticed.
    pub fn check_headings(&self) -> Result<()> {
        let asked = self.asked.borrow();
        let is_known = |key: &&String| asked.contains(*key) || self.english.entries.contains_key(*key);
        match self.options.headings.keys().find(|key| !is_known(key)) {
            Some(key) => Err(unknown("heading", key, &Vec::from_iter(asked.iter().map(String::as_str)))),
            None => Ok(()),
        }
    }
}

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(". ").map(str::trim)
}

/// The sentence alone, and the key and the cells of what confines it.
pub(super) fn without_places(sentence: &str) -> (String, Option<(&'static str, &str)>) {
    let split = |(opening, key)| {
        let (rule, cells) = sentence.strip_suffix(").")?.rsplit_once(opening)?;
        Some((format!("{rule}."), Some((key, cells))))
    };
    PLACES.into_iter().find_map(split).unwrap_or_else(|| (sentence.into(), None))
}

/// A sentence's key, and the figures for its blanks.
pub(super) fn identify(sentence: &str) -> (String, Vec<String>) {
    let key = |wanted: &str| {
        SENTENCES
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .find(|(_, known)| *known == wanted)
            .map(|(key, _)| key.to_owned())
    };
    if let Some(key) = key(sentence) {
        return (key, Vec::new());
    }
    let (pattern, figures) = with_blanks(sentence);
    (key(&pattern).unwrap_or(pattern), figures)
}

/// The sentence with a blank for each number, cell or list of them, and those.
fn with_blanks(sentence: &str) -> (String, Vec<String>) {
    let is_figure = |word: &str| {
        word.trim_start_matches('(').starts_with(|first: char| first.is_ascii_digit()) || names_cells(word)
    };
    let (words, mut pattern, mut figures) = (Vec::from_iter(sentence.split(' ')), Vec::new(), Vec::new());
    let mut rest = &words[..];
    while let Some(&first) = rest.first() {
        let mut length = 1;
        if is_figure(first) {
            loop {
                match rest[length..] {
                    [next, ..] if is_figure(next) => length += 1,
                    [joint, next, ..] if JOINING_WORDS.contains(&joint) && is_figure(next) => length += 2,
                    _ => break,
                }
            }
            let list = rest[..length].join(" ");
            let figure = list.trim_end_matches(['.', ',', ';', ':']);
            figures.push(figure.to_owned());
            pattern.push(format!("{{{}}}{}", figures.len(), &list[figure.len()..]));
        } else {
            pattern.push(first.into());
        }
        rest = &rest[length..];
    }
    (pattern.join(" "), figures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_rules_never_share_a_key() {
        let keys = Vec::from_iter(SENTENCES.lines().map(|line| line.split_once('\t').unwrap().0));
        assert_eq!(BTreeSet::from_iter(&keys).len(), keys.len());
        let english = Language::default();
        assert!(keys.iter().all(|key| english.entries.contains_key(*key)));
    }

    #[test]
    fn figures_and_places_are_carried_into_the_language() {
        let options = BookOptions::new().language("de".parse().unwrap());
        let words = Words::new(&options);
        assert_eq!(
            words.sentence("Neighbours on a whisper line differ by at least 3 (at r1c1 and r2c5)."),
            "Nachbarn auf einer Flüsterlinie unterscheiden sich um mindestens 3 (bei r1c1 und r2c5)."
        );
        assert!(words.check().is_ok());
    }

    #[test]
    fn a_new_rule_is_refused_with_the_line_that_mends_it() {
        let (rule, key) = ("A moth at r1c1 or r2c2 eats 3.", r#""A moth at {1} eats {2}.""#);
        let told = |language: Language| {
            let options = BookOptions::new().language(language);
            let words = Words::new(&options);
            let text = words.sentence(rule);
            words.check().map(|()| text)
        };
        assert_eq!(told(Language::default()).unwrap(), rule);
        assert!(told("nl".parse().unwrap()).unwrap_err().fix().unwrap().contains(key));
        let file = format!("{}{key} = \"Mot {{1}} eet {{2}}.\"", Language::source("nl").unwrap());
        assert_eq!(told(Language::from_toml(file.as_bytes()).unwrap()).unwrap(), "Mot r1c1 of r2c2 eet 3.");
    }
}
