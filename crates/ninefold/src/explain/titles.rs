//! What a player calls a rule. A file may state a well-known clue in a general form, which has a general name.

use std::collections::BTreeSet;

use crate::{
    document::Document,
    grid::Cell,
    json::reading::quoted,
    model::HouseKind,
    rules::{Figure, General, NamedKind, PairOp, Relation, Rule, words::named_at},
    words::series,
};

/// The longest demand of a relation that serves as its name. By hand, for readability.
const LONGEST_DEMAND: usize = 30;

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

/// For indexers, the kind of house that they point into.
pub(super) fn indexed_house(document: &Document, rule: &Rule) -> Option<HouseKind> {
    match rule {
        Rule::Named(named) if named.kind == NamedKind::ColumnIndex => Some(HouseKind::Row),
        Rule::Named(named) if named.kind == NamedKind::RowIndex => Some(HouseKind::Column),
        Rule::Relation(relation) => {
            [HouseKind::Row, HouseKind::Column].into_iter().find(|&house| indexes(document, relation, house))
        }
        _ => None,
    }
}

/// A cell's number within its row or column.
pub(super) fn number_in(house: HouseKind, cell: Cell) -> u16 {
    if house == HouseKind::Row { cell.col() } else { cell.row() }
}

/// Whether the first cell of each pair has the second's number just when the second has the first's.
fn indexes(document: &Document, Relation { op, pairs }: &Relation, house: HouseKind) -> bool {
    let numbers = |pair: [Cell; 2]| pair.map(|cell| number_in(house, cell));
    let across = if house == HouseKind::Row { HouseKind::Column } else { HouseKind::Row };
    let ([own, other], digits) = (numbers(pairs[0]), document.board.range());
    let is_tied = |a: u8, b: u8| op.allows(a, b) == ((u16::from(a) == other) == (u16::from(b) == own));
    pairs
        .iter()
        .all(|&[a, b]| numbers([a, b]) == [own, other] && number_in(across, a) == number_in(across, b))
        && digits.iter().all(|a| digits.iter().all(|b| is_tied(a, b)))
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

/// A renban that branches is two relations on all pairs of its n cells: they differ, and by less than n.
fn is_half_a_renban(document: &Document, relation: &Relation) -> bool {
    let size = BTreeSet::from_iter(relation.pairs.concat()).len();
    let halves = [PairOp::Different, PairOp::DifferenceAtMost(size as u64 - 1)];
    let is_stated = |op: &PairOp| {
        let is_it =
            |rule: &Rule| matches!(rule, Rule::Relation(it) if it.op == *op && it.pairs == relation.pairs);
        document.rules.iter().any(is_it)
    };
    halves.contains(&relation.op)
        && BTreeSet::from_iter(relation.pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)])).len()
            == size * (size - 1) / 2
        && halves.iter().all(is_stated)
}

/// Whether they are the rows, columns and diagonals of a square of cells.
fn is_magic_square(segments: &[Vec<Cell>]) -> bool {
    let cells = Vec::from_iter(BTreeSet::from_iter(segments.concat()));
    let side = cells.len().isqrt();
    let line = |first: usize, step: usize| (0..side).map(|at| cells[first + at * step]).collect();
    let sets = segments.iter().map(|segment| BTreeSet::from_iter(segment.iter().copied()));
    side > 2 && side * side == cells.len() && {
        let straight = (0..side).flat_map(|at| [line(at * side, 1), line(at, side)]);
        BTreeSet::from_iter(straight.chain([line(0, side + 1), line(side - 1, side - 1)])) == sets.collect()
    }
}
