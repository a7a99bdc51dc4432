//! Gathers the wordings of a puzzle's clues under their headings.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Sections, grids::Grids};
use crate::{
    grid::Cell,
    rules::{Dot, EdgeKind, Form, LineKind, Rule, Writer},
    words::series,
};

/// The order that the format gives the variants.
#[rustfmt::skip]
const HEADINGS: [&str; 54] = [
    "Killer", "Little Killer", "Sum Frame", "Sum", "Sandwich", "X-Sums", "Skyscrapers", "Rossini", "123",
    "Count Different", "Arrow", "Thermo", "Slow Thermo", "Whispers", "Renban", "Region Sum", "Palindrome",
    "Entropic", "Modular", "Parity", "Zipper", "Between Lines", "Lockout", "Double Arrow", "Kropki", "XV",
    "Difference", "Sum Pairs", "Product", "Ratio", "Greater-Than", "Battenburg", "Mathrax", "Exclusion",
    "Quadruple", "Cupid", "Clone", "Twin", "Odd-Even", "Low-High", "Digit Class", "Double", "Counting Circles",
    "Count", "Distinct Count", "Equal Sums", "Vudoku", "Entropy", "Anti-Knight", "Anti-King", "Non-Consecutive",
    "Neighbours", "Relation", "Custom",
];

/// The rules that share one sentence.
struct Shared {
    /// Negatives go after the clues that they deny; otherwise the first rule's index decides. Which kind of dot
    /// comes first is chance, so edges have none, and the puzzles of a book share their wording.
    rank: (bool, Option<usize>),
    places: Vec<Cell>,
    /// The origins of the grids that the clues lie in, on a board with several.
    grids: BTreeSet<Cell>,
}

pub(super) fn add(rules: &[Rule], grids: &Grids, sections: &mut Sections) {
    let digits = grids.digits;
    let mut families: BTreeMap<_, BTreeMap<String, Shared>> = BTreeMap::new();
    for (index, rule) in rules.iter().enumerate() {
        let Some(wording) = rule.wording(digits) else { continue };
        let order = HEADINGS.iter().position(|&heading| heading == wording.heading);
        let sentences = families.entry((order, wording.heading)).or_default();
        let rank = (matches!(rule, Rule::Negative(_)), (!matches!(rule, Rule::Edge(_))).then_some(index));
        let shared = sentences.entry(wording.sentence).or_insert(Shared {
            rank,
            places: Vec::new(),
            grids: BTreeSet::new(),
        });
        shared.places.extend(wording.place);
        if grids.grids.len() > 1 {
            shared.grids.extend(grids.around(&clue_cells(rule, digits)));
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

/// The cells that a clue is drawn on. A rule for the whole board has none, and words its own `area`.
fn clue_cells(rule: &Rule, digits: u8) -> Vec<Cell> {
    fn named_in(value: &Value) -> Vec<Cell> {
        match value {
            Value::Array(items) => items.iter().flat_map(named_in).collect(),
            other => other.as_str().and_then(|name| name.parse().ok()).into_iter().collect(),
        }
    }
    let mut writer = Writer::new(Form::Canonical, digits);
    rule.write(&mut writer);
    let members = writer.finish();
    members
        .iter()
        .filter(|(key, _)| !matches!(key.as_str(), "area" | "except"))
        .flat_map(|(_, value)| named_in(value))
        .collect()
}

/// Three families are named after the clues that the puzzle has.
pub(crate) fn exact_heading(family: &'static str, rules: &[Rule]) -> &'static str {
    let has_edge = |wanted: fn(EdgeKind) -> bool| {
        rules.iter().any(|rule| matches!(rule, Rule::Edge(edge) if wanted(edge.kind)))
    };
    let whispers = rules.iter().filter_map(|rule| {
        let Rule::Line(line) = rule else { return None };
        matches!(line.kind, LineKind::Whisper(_)).then_some(&line.kind)
    });
    let all_whispers_are = |gap| whispers.clone().all(|kind| *kind == LineKind::Whisper(gap));
    match family {
        "Whispers" if all_whispers_are(5) => "German Whispers",
        "Whispers" if all_whispers_are(4) => "Dutch Whispers",
        "Kropki" if !has_edge(|kind| matches!(kind, EdgeKind::Kropki(_))) => "Non-Kropki",
        "Kropki" if !has_edge(|kind| kind == EdgeKind::Kropki(Dot::Black)) => "Consecutive",
        "XV" if !has_edge(|kind| matches!(kind, EdgeKind::Xv(_))) => "Non-XV",
        _ => family,
    }
}
