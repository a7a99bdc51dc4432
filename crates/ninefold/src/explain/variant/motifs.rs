//! Words for what is known of some clues at sight: the digits that they bar, and the shape of a magic square.

use super::{
    demands::{self, noun, predicate},
    statement::own_words,
};
use crate::{
    explain::{Role, StepWriter, names::in_plural, writer::agree},
    grid::Digits,
    model::Primitive,
    rules::words::named_at,
    words::series,
};

/// More clues of one kind are named without their places. By hand, for readability.
const MOST_PLACED: usize = 3;

pub(super) fn barred(writer: &mut StepWriter, digits: Digits, constraints: &[usize]) -> String {
    let (topology, document) = (writer.topology, writer.document);
    let mut rules: Vec<_> = constraints.iter().map(|&id| topology.constraints[id].rule).collect();
    rules.dedup();
    let mut nouns: Vec<_> = rules.iter().map(|&rule| noun(writer, rule)).collect();
    nouns.sort();
    nouns.dedup();
    if let Primitive::Domain { digits: allowed, .. } = topology.constraints[constraints[0]].primitive {
        let cells = writer.targets();
        writer.mark(cells.iter().copied(), allowed, Role::Pattern);
        let is = agree(cells.len(), "is", "are");
        return format!(
            "By {}, {} {is} {}.",
            series(nouns, "and"),
            writer.all(cells),
            writer.kind_of(allowed)
        );
    }
    if document.rules[rules[0]].pair_predicate().is_none() {
        let demand = own_words(writer, rules[0]).map(|words| words + " ").unwrap_or_default();
        let clues = match &nouns[..] {
            [noun] if rules.len() > MOST_PLACED && noun.contains('"') => noun.clone(),
            [noun] if rules.len() > MOST_PLACED => in_plural(noun),
            _ => demands::nouns(writer, rules),
        };
        return format!(
            "{demand}By {clues}, {} cannot be {}.",
            writer.all(writer.targets()),
            writer.any_of(digits)
        );
    }
    let (lost, demand) = (writer.any_of(digits), predicate(&document.rules[rules[0]]));
    let clues = match (&nouns[..], rules.len()) {
        ([_], 1) => writer.rule(rules[0]),
        _ => series(nouns.iter().map(|noun| noun.replacen("the ", "any ", 1)), "or"),
    };
    format!(
        "The digits that {} joins {demand}. No digit goes with {lost} in that way, so there is no {lost} on {clues}.",
        nouns[0]
    )
}

pub(super) fn magic(writer: &mut StepWriter, cells: &[usize; 9]) -> String {
    let (name, line) =
        (named_at("magic square", &cells.map(|cell| writer.cell(cell))), writer.total(15, [3]));
    let (corners, middle) = (Digits(0b0_1010_1010), Digits::only(5));
    writer.mark([cells[0]], middle, Role::On);
    writer.mark(cells[1..5].iter().copied(), corners, Role::Blue);
    writer.mark(cells[5..].iter().copied(), Digits(!corners.0) - middle, Role::Green);
    format!(
        "Each line of {name} makes {line}, a third of its total. Only {centre} is in four such sums, so it is the centre, {}. Only {} are in \
         three, so they are the corners, and the other digits take the sides.",
        writer.cell(cells[0]),
        writer.all_of(corners),
        centre = writer.digit(5),
    )
}
