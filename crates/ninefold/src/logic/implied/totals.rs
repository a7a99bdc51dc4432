//! Innies and outies (the rule of 45): houses have a known total, so the cells that their sums leave have one too.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    logic::{CellSet, Constraint, Overlap, Topology, Total, pair_total},
    model::{HouseKind, Position, Primitive, Role, Term},
};

/// The most innies and outies in a total. By hand: larger totals seldom tell anything before easier steps do.
const MOST_CELLS: usize = 10;
/// The most rows or columns, and the most boxes, that are added up together. By hand: more finds rarer steps, and
/// takes longer.
const MOST_LINES: usize = 5;
const MOST_BOXES: usize = 4;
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

/// Cells that add up to `total`, plus the weighted digits of `equals`.
pub(super) struct Piece {
    constraint: usize,
    cells: CellSet,
    size: usize,
    total: i64,
    equals: Vec<Term>,
}

pub(super) fn of_one_house(topology: &Topology) -> Vec<Total> {
    derive(topology, &[], || (0..topology.houses.len()).map(|house| vec![house]).collect())
}

pub(super) fn of_several_houses(topology: &Topology, known: &[Total]) -> Vec<Total> {
    derive(topology, known, || {
        let mut regions = runs_of_lines(topology, MOST_LINES);
        regions.retain(|region| region.len() > 1);
        regions.extend(clusters_of_boxes(topology));
        regions.sort_by_key(Vec::len);
        regions
    })
}

fn derive(topology: &Topology, known: &[Total], regions: impl FnOnce() -> Vec<Vec<usize>>) -> Vec<Total> {
    let pieces = pieces(topology);
    if pieces.is_empty() {
        return Vec::new();
    }
    let mut seen: BTreeSet<Vec<usize>> = known.iter().map(|total| total.sum.cells.clone()).collect();
    let mut totals = Vec::new();
    for houses in regions().into_iter().take(MOST_COMPARISONS / pieces.len()) {
        let region = topology.cells_in(&houses);
        let touching: Vec<_> = pieces.iter().filter(|piece| piece.cells.meets(&region)).collect();
        let mut cover = Cover { innies: region.clone(), covered: CellSet::new(), pieces: Vec::new() };
        let mut record = |cover: &Cover| {
            let total = cover.total(topology, &houses, &region);
            totals.extend(total.filter(|total| seen.insert(total.sum.cells.clone())));
        };
        cover.take(&touching, |piece, inside| piece.equals.is_empty() && inside == piece.size);
        record(&cover);
        if cover.take(&touching, |piece, inside| piece.equals.is_empty() && 2 * inside > piece.size) {
            record(&cover);
        }
        let mut weighted = cover.clone();
        if cover.take(&touching, |piece, _| piece.equals.is_empty()) {
            record(&cover);
        }
        if weighted.take(&touching, |piece, inside| !piece.equals.is_empty() && 2 * inside > piece.size) {
            record(&weighted);
        }
    }
    totals
}

/// The sums that can be taken from a region, largest first.
pub(super) fn pieces(topology: &Topology) -> Vec<Piece> {
    let piece = |(index, constraint): (usize, &Constraint)| {
        let (cells, total, equals): (CellSet, _, _) = match &constraint.primitive {
            Primitive::Sum { terms, total } if terms.len() <= 4 * topology.digits() => {
                let plain = terms.iter().filter(|term| term.weight == 1).map(|term| usize::from(term.cell));
                let others = terms.iter().filter(|term| term.weight != 1);
                (plain.collect(), *total, others.map(|term| Term { weight: -term.weight, ..*term }).collect())
            }
            _ => (constraint.cells.iter().copied().collect(), pair_total(constraint)?, Vec::new()),
        };
        Some(Piece { constraint: index, size: cells.len(), cells, total, equals })
    };
    let is_sum = |(_, constraint): &(usize, &Constraint)| {
        matches!(constraint.primitive, Primitive::Sum { .. }) || pair_total(constraint).is_some()
    };
    let mut pieces: Vec<_> =
        topology.constraints.iter().enumerate().filter(is_sum).filter_map(piece).collect();
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.size));
    pieces
}

/// Pieces that do not overlap, and the cells of a region that they leave.
#[derive(Clone)]
struct Cover<'a> {
    innies: CellSet,
    covered: CellSet,
    pieces: Vec<&'a Piece>,
}

impl<'a> Cover<'a> {
    /// Adds the pieces that are `wanted`, given how many of their cells are inside. True if there were any.
    fn take(&mut self, pieces: &[&'a Piece], wanted: impl Fn(&Piece, usize) -> bool) -> bool {
        let before = self.pieces.len();
        for &piece in pieces {
            if !piece.cells.meets(&self.covered) && wanted(piece, piece.cells.shared_with(&self.innies)) {
                self.innies -= &piece.cells;
                self.covered |= &piece.cells;
                self.pieces.push(piece);
            }
        }
        self.pieces.len() > before
    }

    fn total(&self, topology: &Topology, houses: &[usize], region: &CellSet) -> Option<Total> {
        let outies = &self.covered - region;
        if self.pieces.is_empty() || self.innies.len() + outies.len() > MOST_CELLS {
            return None;
        }
        let mut weights: BTreeMap<usize, i64> =
            self.innies.iter().map(|cell| (cell, 1)).chain(outies.iter().map(|cell| (cell, -1))).collect();
        for term in self.pieces.iter().flat_map(|piece| &piece.equals) {
            *weights.entry(term.cell.into()).or_default() += term.weight;
        }
        let known: i64 = self.pieces.iter().map(|piece| piece.total).sum();
        let sum = sum_of(topology, houses[0], weights, houses.len() as i64 * topology.house_total() - known)?;
        let pieces = self.pieces.iter().map(|piece| piece.constraint).collect();
        (sum.cells.len() <= MOST_CELLS).then(|| Total {
            sum,
            houses: houses.to_vec(),
            overlap: None,
            from_innies: 0,
            pieces,
        })
    }
}

/// The two sides of an overlap have the same total. This is what is left of that once the sums that lie mostly in
/// one side are put in.
pub(super) fn of_overlap(topology: &Topology, overlap: &Arc<Overlap>, pieces: &[Piece]) -> Option<Total> {
    let (mut weights, mut total, mut taken) = (BTreeMap::new(), 0, Vec::new());
    let mut from_innies = 0;
    for (side, sign) in [(&overlap.innies, 1), (&overlap.outies, -1)] {
        let innies: CellSet = side.iter().copied().collect();
        let touching: Vec<_> = pieces.iter().filter(|piece| piece.cells.meets(&innies)).collect();
        let mut cover = Cover { innies, covered: CellSet::new(), pieces: Vec::new() };
        cover.take(&touching, |piece, inside| 2 * inside > piece.size);
        let mut add = |cell: usize, weight: i64| *weights.entry(cell).or_default() += sign * weight;
        side.iter().for_each(|&cell| add(cell, 1));
        for piece in cover.pieces {
            piece.cells.iter().for_each(|cell| add(cell, -1));
            piece.equals.iter().for_each(|term| add(term.cell.into(), term.weight));
            total -= sign * piece.total;
            taken.push(piece.constraint);
            from_innies += usize::from(sign > 0);
        }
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

/// Each run of up to `most` neighbouring rows, or columns.
pub(super) fn runs_of_lines(topology: &Topology, most: usize) -> Vec<Vec<usize>> {
    let mut runs = Vec::new();
    for (kind, step) in [(HouseKind::Row, usize::from(topology.board.cols())), (HouseKind::Column, 1)] {
        let lines = (0..topology.houses.len()).filter(|&house| topology.houses[house].kind == Some(kind));
        let by_start: BTreeMap<_, _> =
            lines.filter_map(|line| Some((topology.houses[line].set.first()?, line))).collect();
        for &start in by_start.keys() {
            let (mut run, mut cells) = (Vec::new(), CellSet::new());
            for &line in (0..most).map_while(|index| by_start.get(&(start + index * step))) {
                if topology.houses[line].set.meets(&cells) {
                    break;
                }
                cells |= &topology.houses[line].set;
                run.push(line);
                runs.push(run.clone());
            }
        }
    }
    runs
}

/// Each set of two or more boxes that hang together through shared sides. Large boards get only pairs.
fn clusters_of_boxes(topology: &Topology) -> Vec<Vec<usize>> {
    let count = topology.houses.iter().take_while(|house| house.kind == Some(HouseKind::Box)).count();
    let box_at = |cell| topology.seats(cell).first().map(|seat| seat.house).filter(|&house| house < count);
    let mut neighbours = vec![BTreeSet::new(); count];
    for cell in topology.board.cells() {
        for other in [(0, 1), (1, 0)].into_iter().filter_map(|step| topology.board.step(cell, step)) {
            if let (Some(one), Some(other)) =
                (box_at(topology.board.position(cell)), box_at(topology.board.position(other)))
                && !topology.houses[one].set.meets(&topology.houses[other].set)
            {
                neighbours[one].insert(other);
                neighbours[other].insert(one);
            }
        }
    }
    let mut layer: BTreeSet<Vec<usize>> = (0..count).map(|house| vec![house]).collect();
    let mut clusters = Vec::new();
    for _ in 1..if count <= 12 { MOST_BOXES } else { 2 } {
        let mut grown = BTreeSet::new();
        for cluster in &layer {
            for &next in cluster.iter().flat_map(|&house| &neighbours[house]) {
                if cluster.iter().all(|&house| !topology.houses[house].set.meets(&topology.houses[next].set))
                {
                    let mut larger = [&cluster[..], &[next]].concat();
                    larger.sort();
                    grown.insert(larger);
                }
            }
        }
        clusters.extend(grown.iter().cloned());
        layer = grown;
    }
    clusters
}
