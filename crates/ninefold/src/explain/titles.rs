//! What a player calls a rule. A file may state a well-known clue in a general form, which has a general name.

use std::collections::BTreeSet;

use crate::{
    document::{
        Document,
        familiar::{indexed_house, is_half_a_renban, is_magic_square},
    },
    json::reading::quoted,
    model::HouseKind,
    rules::{Figure, General, NamedKind, PairOp, Relation, Rule, Tuple, words::named_at},
    words::series,
};

/// The longest demand of a relation that serves as its name. By hand, for readability.
pub(super) const LONGEST_DEMAND: usize = 30;

/// The name of one of the document's rules, with its place if it has one.
pub(super) fn title(document: &Document, rule: &Rule) -> String {
    let name = whole_title(document, rule);
    let Some((heading, _)) = headed(rule) else { return name };
    format!("the {} rule{}", quoted(heading), &name[without_place(&name).len()..])
}

/// What a rule's [`title`] leaves out of its label, as a sentence, if `text` names the rule.
pub(super) fn gloss(rule: &Rule, text: &str) -> Option<String> {
    let (name, sentence) = match (headed(rule), rule.label()?) {
        (Some((heading, demand)), _) => {
            (quoted(heading), format!("The {} rule reads {demand:?}.", quoted(heading)))
        }
        (None, label) if quoted(label).ends_with('…') => {
            (quoted(label), format!("One rule reads {label:?}."))
        }
        _ => return None,
    };
    text.contains(&name).then_some(sentence)
}

/// The parts of a label such as "Green lines: neighbours differ by 5".
fn headed(rule: &Rule) -> Option<(&str, &str)> {
    rule.label()?.split_once(": ")
}

fn whole_title(document: &Document, rule: &Rule) -> String {
    if let Some(house) = indexed_house(document, rule) {
        let kind = if house == HouseKind::Row { NamedKind::ColumnIndex } else { NamedKind::RowIndex };
        return format!("the {}", kind.descriptor().noun);
    }
    let is_wide = || BTreeSet::from_iter(rule.cells()).len() > document.board.digits().into();
    match rule {
        // The first cell of a rule in many parts would point at the wrong one.
        Rule::Relation(relation)
            if relation.pairs.windows(2).any(|two| two[0][1] != two[1][0]) && is_wide() =>
        {
            named_at(relation_noun(document, relation), &[])
        }
        Rule::General(General::Regular(regular)) if regular.lists.len() > 1 && is_wide() => {
            named_at(regular.noun(), &[])
        }
        Rule::Relation(relation) => named_at(relation_noun(document, relation), &rule.cells()),
        Rule::EqualSum(sums) if is_magic_square(&sums.segments) => named_at("magic square", &rule.cells()),
        Rule::General(General::Tuple(Tuple::Different(_))) => named_at("no-repeats rule", &rule.cells()),
        Rule::General(General::Connected(area)) if area.figure == Figure::Area => {
            let figures = |layer| document.rules.iter().filter_map(|other| other.figure_on(layer)).count();
            match area.layer.as_deref().map(figures) {
                Some(2..) => format!("area {}", series(&area.values, "or")),
                _ => rule.name(),
            }
        }
        Rule::Custom(_) if BTreeSet::from_iter(rule.cells()).len() == document.board.positions() => {
            without_place(&rule.name()).to_owned()
        }
        _ => rule.name(),
    }
}

/// A rule's name without its place: "the white dot".
pub(super) fn without_place(name: &str) -> &str {
    let is_placed =
        |&(at, word): &(usize, &str)| name[at + word.len()..].starts_with(|next: char| next.is_ascii_digit());
    let places =
        [" between r", " from r", " at r"].into_iter().flat_map(|word| name.rmatch_indices(word).take(1));
    // A label is the setter's text, and may name cells of its own.
    let place = places.filter(is_placed).map(|(at, _)| at).filter(|&at| !name[at..].contains('"')).max();
    &name[..place.unwrap_or(name.len())]
}

fn relation_noun(document: &Document, relation: &Relation) -> String {
    let predicate = relation.op.predicate();
    match relation.op {
        _ if is_half_a_renban(document, relation) => "renban".to_owned(),
        PairOp::Less | PairOp::LessEqual => "inequality".to_owned(),
        _ if predicate.len() <= LONGEST_DEMAND && !relation.op.is_directed() => {
            format!("\"{}\" rule", predicate.trim_start_matches("are "))
        }
        _ => "pair rule".to_owned(),
    }
}
