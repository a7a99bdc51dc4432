//! What each hidden variable stands for, and what each rule is called for short.

use std::collections::BTreeMap;

use super::titles::{LONGEST_DEMAND, title, without_place};
use crate::{
    document::Document,
    grid::{Cell, Variable},
    logic::Topology,
    model::{Join, Primitive},
    rules::{LineKind, Rule},
};

pub(super) enum Name {
    Stated(Variable),
    /// Whether two cells share a region.
    Join([Cell; 2]),
}

/// By variable. Those that only serve a rule's own workings have none.
pub(super) type Names = BTreeMap<usize, Name>;

pub(super) fn names(document: &Document, topology: &Topology) -> Names {
    let mut names = Names::new();
    if topology.hidden.is_empty() {
        return names;
    }
    let (geometry, board) = (document.geometry(), &topology.board);
    if document.lowered(&geometry).hidden == topology.hidden {
        let stated = geometry.hidden_variables().into_iter();
        names.extend(stated.map(|(index, variable)| (board.positions() + index, Name::Stated(variable))));
    }
    for constraint in &topology.veiled {
        let Primitive::Regions(regions) = &constraint.primitive else { continue };
        let cells = |join: &Join| join.ends.map(|end| board.cell_at(regions.cells[usize::from(end)].into()));
        names.extend(regions.joins.iter().map(|join| (join.variable.into(), Name::Join(cells(join)))));
    }
    names
}

/// For each rule, the shortest name that no other could have: "the 13 cage" if there is one such, or "the whisper at
/// r1c1" if no other whisper passes there.
pub(super) fn short_names(document: &Document) -> Vec<String> {
    let names: Vec<_> = document.rules.iter().map(|rule| title(document, rule)).collect();
    let places = document.rules.iter().zip(&names).flat_map(|(rule, name)| {
        let cells = if let Rule::Line(line) = rule { &line.cells[..] } else { &[] };
        cells.iter().copied().map(Some).chain([None]).map(|place| (without_place(name), place))
    });
    let (places, namesakes) = (tally(places), tally(&names));
    let short = |(rule, name): (&Rule, &String)| {
        let noun = without_place(name);
        let (brief, is_alone) = (brief_noun(rule, noun), |place| places[&(noun, place)] == 1);
        match rule {
            _ if is_alone(None) && brief != UNTITLED => brief,
            Rule::Line(line) => {
                let end = line.ends().into_iter().find(|&end| is_alone(Some(end)));
                end.map_or_else(|| name.clone(), |end| format!("{brief} at {end}"))
            }
            Rule::Arrow(arrow) if namesakes[name] > 1 => arrow
                .shafts
                .iter()
                .flatten()
                .next()
                .map_or_else(|| name.clone(), |cell| format!("{name} via {cell}")),
            _ if noun.len() == name.len() => name.clone(),
            _ => brief + &name[noun.len()..],
        }
    };
    let shorts: Vec<_> = document.rules.iter().zip(&names).map(short).collect();
    let namesakes = tally(&shorts);
    shorts
        .iter()
        .zip(&names)
        .map(|(short, name)| if namesakes[short] == 1 { short } else { name }.clone())
        .collect()
}

/// What a custom rule is called in short if its label has no heading.
const UNTITLED: &str = "the rule";

/// "the whisper" for "the whisper line".
fn brief_noun(rule: &Rule, noun: &str) -> String {
    use LineKind::{Palindrome, Renban, Whisper, Zipper};
    match rule {
        _ if noun.starts_with("the rule \"") => UNTITLED.to_owned(),
        Rule::Line(line) if matches!(line.kind, Whisper | Renban | Zipper | Palindrome) => {
            noun.trim_end_matches(" line").to_owned()
        }
        _ => by_its_demand(rule).unwrap_or_else(|| noun.to_owned()),
    }
}

/// 'the "not consecutive" rule', which tells more than "the neighbours rule".
pub(super) fn by_its_demand(rule: &Rule) -> Option<String> {
    let predicate =
        rule.pair_predicate().filter(|_| matches!(rule, Rule::Neighbours(own) if own.kind.is_none()))?;
    Some(format!("the \"{}\" rule", predicate.trim_start_matches("are ")))
        .filter(|_| predicate.len() <= LONGEST_DEMAND)
}

fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// A rule's name with a verb that suits it: "the arrow gives", "the choice of rules gives", but "the equal sums give".
pub(super) fn with_verb(name: &str, verb: &str) -> String {
    format!("{name} {verb}{}", if is_plural(head_of(without_place(name))) { "" } else { "s" })
}

/// "boxes", "sets of different numbers", or "equal sums" as it is.
pub(super) fn in_plural(noun: &str) -> String {
    let head = head_of(noun);
    let ending = match head.ends_with(['s', 'x']) {
        _ if is_plural(head) => "",
        true => "es",
        false => "s",
    };
    format!("{head}{ending}{}", &noun[head.len()..])
}

fn head_of(noun: &str) -> &str {
    let ends = [" of ", " against ", "\""].into_iter().filter_map(|word| noun.find(word));
    &noun[..ends.min().unwrap_or(noun.len())]
}

fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !noun.ends_with("ss")
}

#[cfg(test)]
mod tests {
    use super::{in_plural, with_verb};

    #[test]
    fn a_plural_changes_the_head_of_a_name() {
        let plurals = ["box", "fortress", "set of different numbers", "equal sums"].map(in_plural);
        assert_eq!(plurals, ["boxes", "fortresses", "sets of different numbers", "equal sums"]);
    }

    #[test]
    fn a_verb_agrees_with_the_head_of_a_name() {
        for singular in
            ["the choice of rules at r2c3", "the rule against tied ranks", "the \"Sums of dots\" rule"]
        {
            assert_eq!(with_verb(singular, "break"), format!("{singular} breaks"));
        }
        assert_eq!(with_verb("the equal sums at r1c1", "break"), "the equal sums at r1c1 break");
    }
}
