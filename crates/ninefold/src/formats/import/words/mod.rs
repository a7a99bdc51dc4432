//! Which sentences of a rules text only say what the puzzle's rules already do. A keyword is not a reading:
//! every word of a sentence must lie in a phrase of a rule that the puzzle has.

mod cue;
mod pattern;
mod phrases;
mod sentence;
mod vocabulary;

use std::{collections::BTreeSet, sync::LazyLock};

use serde_json::Value;

pub(super) use self::cue::{Claim, Cue};
use self::{
    pattern::{MAX_WORDS, Pattern, Places},
    phrases::{CHANGES_OF_MEANING, EXAMPLE_OPENERS, JOINERS, PERMISSIONS, SUBJECTS, Subject},
    sentence::{sentences, words},
};
use super::lenient;
use crate::{document::Document, grid::usual_box, model::HouseKind, rules::kinds};

/// The sentences that are looked at. Any more are unread.
const MAX_SENTENCES: usize = 500;

struct Phrases {
    needs: String,
    /// What a meaning calls it.
    key: String,
    cue: Cue,
    name: Pattern,
    statement: Pattern,
    sequel: Pattern,
}

static PHRASES: LazyLock<Vec<Phrases>> = LazyLock::new(|| {
    let compile = |key, needs, name, statement, sequel, cue| Phrases {
        key,
        cue: Cue::new(cue),
        needs,
        name: Pattern::new(name),
        statement: Pattern::new(&format!(
            "{statement} | [$normal] ({name}) [sudoku] (rules|constraints) apply | $normal ({name}) [sudoku] [rules]"
        )),
        sequel: Pattern::new(sequel),
    };
    let general = SUBJECTS.iter().map(|&Subject { needs, name, statement, sequel, cue }| {
        compile(needs.into(), needs.into(), name, statement, sequel, cue)
    });
    let of_kinds = kinds().filter_map(|kind| {
        let phrases = kind.phrases.as_ref()?;
        let needs = format!("{} {}", kind.key(), phrases.also_needs).trim_end().into();
        Some(compile(kind.key(), needs, phrases.name, phrases.statement, phrases.sequel, phrases.cue))
    });
    general.chain(of_kinds).collect()
});
static JOINER: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(JOINERS));
static EXAMPLE: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(EXAMPLE_OPENERS));
static CHANGE: LazyLock<Cue> = LazyLock::new(|| Cue::new(CHANGES_OF_MEANING));
static PERMISSION: LazyLock<Cue> = LazyLock::new(|| Cue::new(PERMISSIONS));

/// What a rules text comes to.
#[derive(Default)]
pub(super) struct Account {
    /// The sentences that are not accounted for.
    pub unread: Vec<String>,
    /// Whether one of those may give the clues another meaning than their usual one.
    pub may_change_clues: bool,
    /// The `needs` of the subjects that the other sentences speak of.
    stated: BTreeSet<&'static str>,
    has_our_words: bool,
    text: String,
    facts: BTreeSet<String>,
}

impl Account {
    /// `rules` are the document's rules as JSON, and `assumed` the subjects that were taken from drawings and words.
    pub fn of(document: &Document, rules: &[Value], assumed: &[&str]) -> Self {
        let mut account = Self::default();
        let Some(text) = document.meta_text("rules_text") else { return account };
        account.text = text.into();
        let (mut facts, ours, credits) = (facts(document, rules), our_sentences(document), credits(document));
        facts.extend(assumed.iter().map(|&subject| subject.to_owned()));
        account.facts.clone_from(&facts);
        let subjects = Vec::from_iter(PHRASES.iter().filter(|subject| account.holds(&subject.needs)));
        let mut current = vec![false; subjects.len()];
        for (index, sentence) in sentences(text).enumerate() {
            let words = words(sentence);
            if ours.contains(&words) {
                account.has_our_words = true;
            } else if current.contains(&true)
                && index < MAX_SENTENCES
                && EXAMPLE.ends(&words[..words.len().min(2)], 1, &|_| false) != 0
            {
                // An example of a rule that is accounted for adds nothing to it.
            } else if !words.is_empty() && !credits.contains(&words) {
                let is_short = index < MAX_SENTENCES && words.len() <= MAX_WORDS;
                let ends =
                    if is_short { phrase_ends(&words, &subjects, &current, &facts) } else { Vec::new() };
                current = ends.iter().map(|ends| ends >> words.len() & 1 == 1).collect();
                if current.contains(&true) {
                    let spoken = subjects.iter().zip(ends).filter(|&(_, ends)| ends > 1);
                    account.stated.extend(spoken.map(|(subject, _)| subject.needs.as_str()));
                } else {
                    account.may_change_clues |= !is_short || CHANGE.occurs(&words, "");
                    account.unread.push(sentence.to_owned());
                }
            }
        }
        account
    }

    /// Whether the puzzle has all that `needs` names.
    pub fn holds(&self, needs: &str) -> bool {
        let has = |need: &str| self.facts.contains(need);
        needs.split_whitespace().all(|need| need.strip_prefix('!').map_or(has(need), |not| !has(not)))
    }

    /// The rules that the sentences seem to speak of, among the common ones and those with these cues.
    pub fn claims(&self, rarer: &[(&'static str, &'static Cue)]) -> Vec<Claim> {
        let common = PHRASES.iter().map(|subject| (subject.key.as_str(), &subject.cue));
        let cues = Vec::from_iter(common.chain(rarer.iter().copied()));
        let of = |sentence| cue::claims(sentence, self.unread.iter().any(|unread| unread == sentence), &cues);
        sentences(&self.text).take(MAX_SENTENCES).flat_map(of).collect()
    }

    /// The unread sentences, less those that speak in ordinary words of a rule that the puzzle has, or that only
    /// permit something. `rarer` are the cues of its rarer rules. This is no reading, but it tells what a puzzle that
    /// is known to have one solution can do without.
    pub fn strange(&self, rarer: &[(&'static str, &'static Cue)]) -> Vec<String> {
        if self.unread.len() > MAX_SENTENCES {
            return self.unread.clone();
        }
        let held = Vec::from_iter(PHRASES.iter().filter(|subject| self.holds(&subject.needs)));
        let common = held.iter().map(|subject| (subject.key.as_str(), &subject.cue));
        let cues = Vec::from_iter(common.chain(rarer.iter().copied()).chain([("", &*PERMISSION)]));
        let is_ordinary = |word: &String| {
            vocabulary::has(word)
                || cues.iter().any(|(_, cue)| cue.mentions(word))
                || held.iter().any(|subject| subject.name.mentions(word) || subject.statement.mentions(word))
        };
        let (mut strange, mut follows_plain) = (Vec::new(), false);
        for sentence in sentences(&self.text) {
            let words = words(sentence);
            let is_example = EXAMPLE.ends(&words[..words.len().min(2)], 1, &|_| false) != 0;
            follows_plain = !self.unread.iter().any(|unread| unread == sentence)
                || follows_plain && is_example
                || words.iter().all(is_ordinary) && !cue::claims(sentence, true, &cues).is_empty();
            strange.extend((!follows_plain).then(|| sentence.to_owned()));
        }
        strange
    }

    /// Whether a sentence that is accounted for speaks of the subject with these `needs`.
    pub fn states(&self, needs: &str) -> bool {
        self.has_our_words || self.stated.contains(needs)
    }
}

/// For each subject, where a run of phrases from the sentence's start can end with a phrase of that subject.
/// `current` marks the subjects with which the sentence before ended.
fn phrase_ends(
    words: &[String],
    subjects: &[&Phrases],
    current: &[bool],
    facts: &BTreeSet<String>,
) -> Vec<Places> {
    let no_number = &|_: &str| false;
    let joined = |places| places | JOINER.ends(words, places, no_number);
    let start = |(index, subject): (usize, &&Phrases)| {
        Places::from(current.get(index) == Some(&true)) | subject.name.ends(words, 1, no_number) & !1
    };
    let mut ends: Vec<Places> = subjects.iter().enumerate().map(start).collect();
    loop {
        let before = ends.clone();
        let starts = joined(ends.iter().fold(1, |all, ends| all | ends));
        for (subject, ends) in subjects.iter().zip(&mut ends) {
            let rule = subject.needs.split(' ').next().unwrap_or_default();
            let is_number = &|word: &str| facts.contains(&format!("{rule}:{word}"));
            *ends |= subject.statement.ends(words, starts, is_number)
                | subject.sequel.ends(words, joined(*ends), is_number);
        }
        if ends == before {
            return ends;
        }
    }
}

/// What the puzzle has, as a subject's `needs` name it: `line`, `line:whisper` and `line:whisper:5` for one rule.
fn facts(document: &Document, rules: &[Value]) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for rule in rules {
        let mut fact = String::new();
        let keys = ["type", "kind", "of", "op", "color", "letter", "value"];
        for part in keys.iter().filter_map(|&key| lenient::text(&rule[key])) {
            fact += &part.to_lowercase();
            facts.insert(fact.clone());
            fact.push(':');
        }
        if rule["type"] == "negative" && rule["of"] == "kropki" && rule["color"].is_null() {
            facts.extend(["white", "black"].map(|color| format!("negative:kropki:{color}")));
        }
    }
    if rules.iter().filter(|rule| rule["kind"] == "diagonal").count() > 1 {
        facts.insert("diagonals".into());
    }
    if !document.candidates.is_empty() {
        facts.insert("candidates".into());
    }
    let size = document.board.digits();
    let has_boxes = document.geometry().distinct_houses().any(|(_, house)| house.kind == HouseKind::Box);
    let houses = if has_boxes { "sudoku" } else { "latin" };
    let mut numbers = vec![size.to_string(), format!("{size}x{size}")];
    let range = document.board.range();
    if !range.is_usual() {
        numbers.extend([range.lowest(), range.highest()].map(|digit| digit.to_string()));
    }
    if facts.contains("box_grid") {
        let (height, width) = usual_box(size.into());
        numbers.extend([format!("{height}x{width}"), format!("{width}x{height}")]);
    }
    facts.extend(numbers.iter().map(|number| format!("{houses}:{number}")));
    facts.extend([houses.into(), "size".into(), format!("sandwich:{size}"), format!("size:{size}")]);
    facts
}

/// Our own description of the puzzle, with its headings and without.
fn our_sentences(document: &Document) -> BTreeSet<Vec<String>> {
    let description = document.describe();
    let bare: Vec<&str> = description.rules().map(|(_, text)| text).collect();
    sentences(&format!("{}\n{}", description.rules_text(), bare.join("\n"))).map(words).collect()
}

/// The lines that only repeat the title and the author.
fn credits(document: &Document) -> Vec<Vec<String>> {
    let [title, author] = ["title", "author"].map(|key| document.meta_text(key).unwrap_or_default());
    let leads = ["", "by", "set by", "puzzle by", "created by", "author", &format!("{title} by")];
    leads.iter().map(|lead| words(&format!("{lead} {author}"))).chain([words(title)]).collect()
}
