//! Well-known clues that a file states in a general form, and that a player should hear of by their usual words.

use std::collections::{BTreeMap, BTreeSet};

use super::Document;
use crate::{
    grid::Cell,
    model::HouseKind,
    rules::{Appearance, CellStyle, Marker, NamedKind, PairOp, Relation, Rule, words::cell_list},
};

/// For the index of each such rule, a sentence for the whole clue that it is a part of.
pub(super) fn sentences(document: &Document) -> BTreeMap<usize, String> {
    let (mut sentences, mut indexers) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for (index, rule) in document.rules.iter().enumerate() {
        let cells = || Vec::from_iter(BTreeSet::from_iter(rule.cells()));
        match rule {
            Rule::EqualSum(sums) if is_magic_square(&sums.segments) => {
                let square = cell_list(&cells());
                let sentence =
                    format!("The rows, columns and diagonals of the square {square} have the same total.");
                sentences.insert(index, sentence);
            }
            Rule::DivisionClue(clue) if has_the_only_circles(document, index) => {
                sentences.insert(index, clue.wording_in("a circle").sentence);
            }
            Rule::Relation(relation) if relation.pairs.len() > 1 && is_half_a_renban(document, relation) => {
                let sentence = format!(
                    "The digits in {} are consecutive in any order, with no repeats.",
                    cell_list(&cells())
                );
                sentences.insert(index, sentence);
            }
            Rule::Relation(Relation { pairs, .. }) => {
                let Some(house) = indexed_house(document, rule) else { continue };
                let cells = Vec::from_iter(BTreeSet::from_iter(pairs.iter().map(|pair| pair[0])));
                indexers
                    .entry((house == HouseKind::Row, cells))
                    .or_default()
                    .push((index, number_in(house, pairs[0][1])));
            }
            _ => {}
        }
    }
    for ((is_in_row, cells), parts) in indexers {
        let (own, house, place) =
            if is_in_row { (cells[0].col(), "row", "column") } else { (cells[0].row(), "column", "row") };
        // Each relation ties the cells to one place.
        let places = BTreeSet::from_iter(parts.iter().map(|&(_, place)| place).chain([own]));
        if places.into_iter().eq(document.board.range().iter().map(u16::from)) {
            let sentence = format!(
                "In {}, a digit says in which {place} the {own} of its {house} is.",
                cell_list(&cells)
            );
            sentences.extend(parts.iter().map(|&(index, _)| (index, sentence.clone())));
        }
    }
    sentences
}

/// Whether the rule at this index is drawn as circles in its cells, and nothing else could be taken for one.
fn has_the_only_circles(document: &Document, index: usize) -> bool {
    let has_no_circle = |rule: &Rule| match rule.descriptor().look {
        Appearance::InCells(style) => matches!(style, CellStyle::Border | CellStyle::DotOrTag),
        Appearance::Caption => matches!(rule, Rule::Chaos(_) | Rule::YinYang(_) | Rule::Fog(_)),
        look => !matches!(look, Appearance::Line(_) | Appearance::Link),
    };
    document.rules[index].descriptor().look == Appearance::InCells(CellStyle::Ring(Marker::Circle))
        && document.decorations.is_none()
        && document.rules.iter().enumerate().all(|(other, rule)| other == index || has_no_circle(rule))
        && document.annotations.values().all(|annotation| annotation.style.is_none())
}

/// For indexers, the kind of house that they point into.
pub(crate) fn indexed_house(document: &Document, rule: &Rule) -> Option<HouseKind> {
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
pub(crate) fn number_in(house: HouseKind, cell: Cell) -> u16 {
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

/// A renban that branches is two relations on all pairs of its n cells: they differ, and by less than n.
pub(crate) fn is_half_a_renban(document: &Document, relation: &Relation) -> bool {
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
pub(crate) fn is_magic_square(segments: &[Vec<Cell>]) -> bool {
    let cells = Vec::from_iter(BTreeSet::from_iter(segments.concat()));
    let side = cells.len().isqrt();
    let line = |first: usize, step: usize| (0..side).map(|at| cells[first + at * step]).collect();
    let sets = segments.iter().map(|segment| BTreeSet::from_iter(segment.iter().copied()));
    side > 2 && side * side == cells.len() && {
        let straight = (0..side).flat_map(|at| [line(at * side, 1), line(at, side)]);
        BTreeSet::from_iter(straight.chain([line(0, side + 1), line(side - 1, side - 1)])) == sets.collect()
    }
}
