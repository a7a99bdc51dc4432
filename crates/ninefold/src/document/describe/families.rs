//! Gathers the wordings of a puzzle's clues under their headings.

use std::collections::{BTreeMap, BTreeSet};

use super::{Sections, grids::Grids};
use crate::{
    document::{Document, Light, familiar},
    grid::Cell,
    rules::{Rule, first_under},
    words::series,
};

/// The rules that share one sentence.
struct Shared {
    /// Negatives go after the clues that they deny; otherwise the first rule's index decides. Which kind of dot
    /// comes first is chance, so edges have none, and the puzzles of a book share their wording.
    rank: (bool, Option<usize>),
    places: Vec<Cell>,
    /// The origins of the grids that the clues lie in, on a board with several.
    grids: BTreeSet<Cell>,
}

pub(super) fn add(document: &Document, grids: &Grids, sections: &mut Sections) {
    let (rules, mut familiar) = (&document.rules, familiar::sentences(document));
    let light = Light::at_start(document);
    let mut families: BTreeMap<_, BTreeMap<String, Shared>> = BTreeMap::new();
    for (index, rule) in rules.iter().enumerate() {
        let Some(wording) = rule.wording(grids.range) else { continue };
        let (sentence, is_hidden) =
            (familiar.remove(&index).unwrap_or(wording.sentence), !light.shows_rule(document, index));
        let sentence = match rule.label() {
            Some(label) if is_hidden || document.is_left_to_decorations(index) => format!("{label}."),
            _ if is_hidden => without_cells(&sentence),
            _ => sentence,
        };
        let order = first_under(wording.heading).map(|(place, _)| place);
        let sentences = families.entry((order, wording.heading)).or_default();
        let rank = (matches!(rule, Rule::Negative(_)), (!matches!(rule, Rule::Edge(_))).then_some(index));
        let shared =
            sentences.entry(sentence).or_insert(Shared { rank, places: Vec::new(), grids: BTreeSet::new() });
        shared.places.extend(wording.place.filter(|&place| light.shows(place)));
        if grids.grids.len() > 1 {
            shared.grids.extend(grids.around(&rule.cells()));
        }
    }
    for ((_, heading), sentences) in families {
        let heading = exact_heading(heading, rules);
        let look_alike = sentences.values().filter(|shared| !shared.places.is_empty()).count() > 1;
        let mut sentences = Vec::from_iter(sentences);
        sentences.sort_by_key(|(_, shared)| shared.rank);
        for (sentence, shared) in sentences {
            if look_alike && !shared.places.is_empty() {
                let places = series(shared.places, "and");
                sections.add(heading, &format!("{} (at {places}).", sentence.trim_end_matches('.')));
            } else {
                sections.add(heading, &grids.confined(&sentence, &shared.grids));
            }
        }
    }
}

/// A sentence about a clue that fog hides, with no word of where it is.
fn without_cells(sentence: &str) -> String {
    let is_cell =
        |word: &str| word.trim_matches(|sign: char| sign.is_ascii_punctuation()).parse::<Cell>().is_ok();
    let words = Vec::from_iter(sentence.split(' '));
    let is_listed = |at: usize| {
        let joins = matches!(words[at], "and" | "or" | "to" | "with") && at > 0 && is_cell(words[at - 1]);
        is_cell(words[at]) || joins && words.get(at + 1).is_some_and(|next| is_cell(next))
    };
    let places = Vec::from_iter(0..words.len());
    let runs = places.chunk_by(|&one, &next| is_listed(one) && is_listed(next)).map(|run| {
        let (first, last) = (run[0], words[run[run.len() - 1]]);
        if !is_listed(first) {
            return last.to_owned();
        }
        let follows_noun = first > 0 && matches!(words[first - 1], "segments" | "regions" | "sets");
        let stop = &last[last.trim_end_matches(['.', ',', ':', ';']).len()..];
        format!("{}{stop}", if follows_noun { "that are marked" } else { "the marked cells" })
    });
    Vec::from_iter(runs).join(" ")
}

/// Some variants are named after the clues that the puzzle has, such as "German Whispers".
pub(crate) fn exact_heading(heading: &'static str, rules: &[Rule]) -> &'static str {
    first_under(heading).and_then(|(_, kind)| kind.exact_heading?(rules)).unwrap_or(heading)
}
