//! Gathers the wordings of a puzzle's clues under their headings.

use std::collections::{BTreeMap, BTreeSet};

use super::{Sections, grids::Grids};
use crate::{
    document::{Document, familiar},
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
    let is_lit =
        |cell: &Cell| rules.iter().all(|rule| !matches!(rule, Rule::Fog(fog) if !fog.lit.contains(cell)));
    let mut families: BTreeMap<_, BTreeMap<String, Shared>> = BTreeMap::new();
    for (index, rule) in rules.iter().enumerate() {
        let Some(wording) = rule.wording(grids.range) else { continue };
        let order = first_under(wording.heading).map(|(place, _)| place);
        let sentences = families.entry((order, wording.heading)).or_default();
        let rank = (matches!(rule, Rule::Negative(_)), (!matches!(rule, Rule::Edge(_))).then_some(index));
        let shared = sentences.entry(familiar.remove(&index).unwrap_or(wording.sentence)).or_insert(Shared {
            rank,
            places: Vec::new(),
            grids: BTreeSet::new(),
        });
        shared.places.extend(wording.place.filter(is_lit));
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

/// Some variants are named after the clues that the puzzle has, such as "German Whispers".
pub(crate) fn exact_heading(heading: &'static str, rules: &[Rule]) -> &'static str {
    first_under(heading).and_then(|(_, kind)| kind.exact_heading?(rules)).unwrap_or(heading)
}
