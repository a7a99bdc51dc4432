//! Innies and outies (the rule of 45): houses have a known total, so the cells that their sums leave have one too.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use ninefold_solver::implied::{self, Cover};

use super::unions::{self, Union};
use crate::{
    logic::{CellSet, Constraint, Overlap, Topology, Total, pair_total},
    model::{Position, Primitive, Role, Term},
};

/// The most innies and outies in a total. By hand: larger totals seldom tell anything before easier steps do.
const MOST_CELLS: usize = 10;
/// The most rows or columns that are added up together. By hand: more finds rarer steps, and takes longer.
const MOST_LINES: usize = 5;
/// The most pairs of a region and a sum that are compared. By hand: it bounds the time on huge boards, which lose
/// their widest totals.
pub(super) const MOST_COMPARISONS: usize = 400_000;

impl Total {
    /// Whether every cell counts once, with the same sign.
    pub fn is_plain(&self) -> bool {
        self.weights().all(|weight| weight == 1)
    }

    /// Whether some piece is a balance, such as an arrow, rather than a number.
    pub fn is_weighted(&self, topology: &Topology) -> bool {
        let is_signed = |terms: &[Term]| terms.iter().any(|term| term.weight != 1);
        self.pieces.iter().any(|&piece| matches!(&topology.constraints[piece].primitive, Primitive::Sum { terms, .. } if is_signed(terms)))
    }

    fn weights(&self) -> impl Iterator<Item = i64> {
        let terms = if let Primitive::Sum { terms, .. } = &self.sum.primitive { &terms[..] } else { &[] };
        terms.iter().map(|term| term.weight)
    }
}

pub(super) type Piece = implied::Piece<CellSet, Source>;

/// The constraint behind a piece.
pub(super) struct Source {
    constraint: usize,
    /// The piece's cells add up to its total plus these weighted digits.
    equals: Vec<Term>,
}

pub(super) fn of_one_house(topology: &Topology) -> Vec<Total> {
    derive(topology, &[], || unions::houses(topology, |_| true))
}

pub(super) fn of_several_houses(topology: &Topology, known: &[Total]) -> Vec<Total> {
    derive(topology, known, || {
        let mut regions = unions::bands(topology, MOST_LINES);
        regions.extend(unions::clusters(topology));
        regions.retain(|region| region.houses.len() > 1);
        regions.sort_by_key(|region| region.houses.len());
        regions
    })
}

fn derive(topology: &Topology, known: &[Total], regions: impl FnOnce() -> Vec<Union>) -> Vec<Total> {
    let pieces = pieces(topology);
    if pieces.is_empty() {
        return Vec::new();
    }
    let mut seen: BTreeSet<Vec<usize>> = known.iter().map(|total| total.sum.cells.clone()).collect();
    let (mut cover, mut totals) = (Cover::new(&pieces, false), Vec::new());
    for region in regions().into_iter().take(MOST_COMPARISONS / pieces.len()) {
        cover.each(&region.cells, |cover, _| {
            totals.extend(
                of_cover(topology, &region, cover).filter(|total| seen.insert(total.sum.cells.clone())),
            );
        });
    }
    totals
}

/// The sums that can be taken from a region, largest first.
pub(super) fn pieces(topology: &Topology) -> Vec<Piece> {
    let piece = |(index, constraint): (usize, &Constraint)| {
        let (total, cells, equals): (_, CellSet, Vec<_>) = match &constraint.primitive {
            Primitive::Sum { terms, total } if terms.len() <= 4 * topology.digits() => {
                let plain = terms.iter().filter(|term| term.weight == 1).map(|term| usize::from(term.cell));
                let others = terms.iter().filter(|term| term.weight != 1);
                (*total, plain.collect(), others.map(|term| Term { weight: -term.weight, ..*term }).collect())
            }
            _ => (pair_total(constraint)?, constraint.cells.iter().copied().collect(), Vec::new()),
        };
        Some(Piece {
            cells,
            total,
            is_balance: !equals.is_empty(),
            source: Source { constraint: index, equals },
        })
    };
    let mut pieces: Vec<_> = topology.constraints.iter().enumerate().filter_map(piece).collect();
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.cells.len()));
    pieces
}

/// The weight of each cell in what a cover leaves of its region's total. A cell may come more than once.
fn weights_left(cover: &Cover<CellSet, Source>) -> impl Iterator<Item = (usize, i64)> {
    let equals = cover.taken.iter().flat_map(|piece| &piece.source.equals);
    let (innies, outies) =
        (cover.innies.iter().map(|cell| (cell, 1)), cover.outies.iter().map(|cell| (cell, -1)));
    innies.chain(outies).chain(equals.map(|term| (term.cell.into(), term.weight)))
}

fn of_cover(topology: &Topology, region: &Union, cover: &Cover<CellSet, Source>) -> Option<Total> {
    if cover.taken.is_empty() || cover.innies.len() + cover.outies.len() > MOST_CELLS {
        return None;
    }
    let (houses, mut weights) = (unions::listed(topology, region), BTreeMap::new());
    weights_left(cover).for_each(|(cell, weight)| *weights.entry(cell).or_default() += weight);
    let total = houses.len() as i64 * topology.house_total() - cover.taken_total();
    let sum = sum_of(topology, houses[0], weights, total).filter(|sum| sum.cells.len() <= MOST_CELLS)?;
    let pieces = cover.taken.iter().map(|piece| piece.source.constraint).collect();
    Some(Total { sum, houses, overlap: None, from_innies: 0, pieces })
}

/// The two sides of an overlap have the same total. This is what is left of that once the sums that lie mostly in
/// one side are put in.
pub(super) fn of_overlap(topology: &Topology, overlap: &Arc<Overlap>, pieces: &[Piece]) -> Option<Total> {
    let (mut weights, mut total, mut taken) = (BTreeMap::new(), 0, Vec::new());
    let (mut cover, mut from_innies) = (Cover::new(pieces, false), 0);
    for (side, sign) in [(&overlap.innies, 1), (&overlap.outies, -1)] {
        from_innies = taken.len();
        cover.mostly_inside(&side.iter().copied().collect());
        weights_left(&cover).for_each(|(cell, weight)| *weights.entry(cell).or_default() += sign * weight);
        total -= sign * cover.taken_total();
        taken.extend(cover.taken.iter().map(|piece| piece.source.constraint));
    }
    if taken.is_empty() {
        return None;
    }
    let sum = sum_of(topology, overlap.lines[0], weights, total)?;
    let is_useful = sum.cells.len() <= MOST_CELLS.max(overlap.innies.len());
    is_useful.then(|| Total {
        sum,
        houses: Vec::new(),
        overlap: Some(Arc::clone(overlap)),
        pieces: taken,
        from_innies,
    })
}

/// The constraint that the weighted cells make the total, under the rule of a house. There is none without a cell.
fn sum_of(
    topology: &Topology,
    house: usize,
    mut weights: BTreeMap<usize, i64>,
    total: i64,
) -> Option<Constraint> {
    weights.retain(|_, weight| *weight != 0);
    let sign = if weights.values().all(|&weight| weight < 0) { -1 } else { 1 };
    let terms = weights.iter().map(|(&cell, &weight)| Term { cell: cell as Position, weight: sign * weight });
    let primitive = Primitive::Sum { terms: terms.collect(), total: sign * total };
    let cells = Vec::from_iter(weights.into_keys());
    (!cells.is_empty()).then(|| Constraint {
        rule: topology.houses[house].rule,
        role: Role::Plain,
        primitive,
        distinct: topology.all_differ(&cells),
        cells,
    })
}

impl Topology {
    /// What the digits of a house add up to.
    pub fn house_total(&self) -> i64 {
        (1..=self.digits() as i64).sum()
    }
}
