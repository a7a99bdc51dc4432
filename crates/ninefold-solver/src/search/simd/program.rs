//! A network compiled for the SIMD backtracker: flat lists of constraints, which each sweep runs in order.

use super::{segments::Segments, sums::LaneSum, vectors::SetMap};
use crate::{
    cell_set::CellSet,
    model::{Pattern, Position, Supports},
    peers::Peers,
    propagate::{
        bits::{Mask, is_fixed, ones, up_to},
        lists::Lists,
        network::Network,
        propagators::{CommonPeers, Propagator, Sum, combinations, pair_with_sum},
    },
};

/// Past this many vector operations a sweep, the scalar backtracker takes the puzzle, since it runs only the
/// propagators whose cells have changed. Set by hand.
const MAX_COST: usize = 100_000;
/// The waiting boards of a larger puzzle could fill too much memory.
const MAX_CELLS: usize = 512;
/// The most that the propagators with no SIMD form may cost, as a share of the others. Past it they are what makes the
/// puzzle hard, and learning needs far fewer nodes.
const SCALAR_SHARE: f64 = 0.35;
/// The same where pair rules cover the board, as a negative rule does. Those slow a learner down most.
const SCALAR_SHARE_AMONG_LINKS: f64 = 4.0;
/// If a house has at least this many cells of a [`Choice`], the choice must hold the digits that the rest of the house
/// has no place for. Set by hand: smaller overlaps seldom prune, and each costs a pass over the house.
const LEAST_OVERLAP: usize = 3;

/// Cells that hold exactly the digits of one of `sets`: the combinations of a cage, or the windows of a run.
pub(super) struct Choice {
    pub cells: Vec<Position>,
    pub sets: Vec<u16>,
    /// For each house that has several of the cells, its other cells.
    pub rests: Lists<Position>,
    pub common_peers: Option<CommonPeers>,
}

/// The cells that one pair table links to a cell.
pub(super) struct Fan {
    pub source: Position,
    pub map: SetMap,
    pub targets: Vec<Position>,
}

/// A digit whose places in a house are all at `source` or at cells of one of its fans leaves the source only that digit
/// and those that go with it. So a house's last two places for a 5, if adjacent, hold no 4 or 6 in a non-consecutive grid.
pub(super) struct Shadow {
    pub source: Position,
    /// For each house of the source that has a target, its other cells.
    pub rests: Lists<Position>,
    /// From confined digits to those that the source loses.
    pub losses: SetMap,
}

#[derive(Default)]
pub(in crate::search) struct Program {
    pub cells: usize,
    pub digits: u8,
    pub groups: Lists<Position>,
    pub groups_of: Lists<u32>,
    pub(super) segments: Segments,
    pub unequal: Lists<Position>,
    /// The pointing from houses that the segments do not cover.
    pub pointings: Vec<CommonPeers>,
    /// Each list is two halves that hold the same digits.
    pub same_digits: Lists<Position>,
    pub(super) fans: Vec<Fan>,
    pub(super) shadows: Vec<Shadow>,
    pub(super) choices: Vec<Choice>,
    pub(super) sums: Vec<LaneSum>,
    /// The cells of each of those sums.
    pub addends: Lists<Position>,
    /// The propagators that have no SIMD form.
    pub scalar: Vec<Propagator>,
    caged_cells: usize,
    pub is_linked_throughout: bool,
    /// Roughly the vector operations of one sweep.
    pub cost: usize,
}

impl Program {
    /// Whether sweeps can do all the propagation. Lanes then pay even on a small tree.
    pub fn covers(network: &Network) -> bool {
        fits_lanes(network) && network.propagators.iter().all(has_lanes)
    }

    /// Whether sweeps can do enough of it for lanes to pay on a large tree.
    pub fn mostly_covers(network: &Network) -> bool {
        if !fits_lanes(network) {
            return false;
        }
        let (mut swept, mut scalar) = (0, 0);
        for (propagator, &cost) in network.propagators.iter().zip(&network.costs) {
            *(if has_lanes(propagator) { &mut swept } else { &mut scalar }) += u64::from(cost);
        }
        let share = if is_linked_throughout(network) { SCALAR_SHARE_AMONG_LINKS } else { SCALAR_SHARE };
        scalar as f64 <= share * swept as f64
    }

    /// Returns `None` if the boards do not fit the lanes, or a sweep would cost too much.
    pub fn new(network: &Network, peers: &Peers) -> Option<Self> {
        let unequal = network.unequal.total();
        let cost = 12 * network.cells() + unequal + 14 * network.groups.total();
        (fits_lanes(network) && cost <= MAX_COST).then_some(())?;
        let segments = Segments::of(network);
        let mut program = Self {
            cells: network.cells(),
            digits: network.digits,
            groups: network.groups.clone(),
            unequal: if unequal == 0 { Lists::default() } else { network.unequal.clone() },
            groups_of: network.groups_of.clone(),
            cost: cost + segments.cost(),
            segments,
            is_linked_throughout: is_linked_throughout(network),
            ..Self::default()
        };
        for propagator in &network.propagators {
            match program.add(propagator, peers) {
                Some(cost) => program.cost += cost,
                None => program.scalar.push(propagator.clone()),
            }
            if program.cost > MAX_COST {
                return None;
            }
        }
        Some(program)
    }

    pub fn is_mostly_cages(&self) -> bool {
        2 * self.caged_cells >= self.cells
    }

    /// The work of one sweep, in the meter's units.
    pub fn work(&self) -> usize {
        self.cost / 2
    }

    /// Returns the cost of what it adds, or `None` if the propagator has no SIMD form.
    fn add(&mut self, propagator: &Propagator, peers: &Peers) -> Option<usize> {
        match propagator {
            Propagator::House(house) => Some(self.add_pointing(&house.cells, peers)),
            // The groups cover it.
            Propagator::Distinct(_) => Some(0),
            Propagator::SameDigits(same) => {
                self.same_digits.push(same.cells.iter().copied());
                Some(3 * same.cells.len())
            }
            Propagator::Links(links) => {
                let mut cost = 16 * links.arc_count();
                for alike in links.links.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.supports, &b.supports)) {
                    let map = SetMap::new(self.digits, |domain| alike[0].supports.of(domain));
                    let targets = alike.iter().flat_map(|link| link.targets.iter().copied()).collect();
                    let fan = Fan { source: links.source, map, targets };
                    cost += self.add_shadow(&fan, &alike[0].backward);
                    self.fans.push(fan);
                }
                Some(cost)
            }
            Propagator::Sequence(run) if run.pattern == Pattern::Run => {
                let length = run.cells.len();
                let runs = (length..=self.digits.into()).map(|last| up_to(length as i64) << (last - length));
                Some(self.add_choice(&run.cells, runs, peers))
            }
            Propagator::Sum(sum) => self.add_sum(sum, peers),
            _ => None,
        }
    }

    /// For each house, a bit for each of these cells that it has.
    fn overlaps(&self, cells: &[Position]) -> Vec<u32> {
        let mut overlaps = vec![0; self.groups.len()];
        for (at, &cell) in cells.iter().enumerate() {
            for &group in &self.groups_of[cell.into()] {
                let is_house = self.groups[group as usize].len() == usize::from(self.digits);
                overlaps[group as usize] |= u32::from(is_house).unbounded_shl(at as u32);
            }
        }
        overlaps
    }

    fn add_pointing(&mut self, house: &[Position], peers: &Peers) -> usize {
        let mut others = peers.seen_twice(house);
        // The segments serve the cells that see the house only within one other house.
        for (group, overlap) in self.groups.iter().zip(self.overlaps(house)) {
            if !is_fixed(overlap) && overlap != up_to(house.len() as i64) {
                let mut seeing_more = CellSet::new();
                ones(!overlap & up_to(house.len() as i64))
                    .for_each(|at| seeing_more |= &peers[usize::from(house[at])]);
                let served =
                    group.iter().map(|&cell| usize::from(cell)).filter(|&cell| !seeing_more.contains(cell));
                served.for_each(|cell| others.remove(cell));
            }
        }
        let common_peers = CommonPeers::among(&others, house, peers);
        let cost = common_peers.as_ref().map_or(0, |common_peers| 2 * common_peers.size());
        self.pointings.extend(common_peers);
        cost
    }

    /// `backward` leads from the fan's targets to its source.
    fn add_shadow(&mut self, fan: &Fan, backward: &Supports) -> usize {
        let source = fan.source;
        let is_outside = |&cell: &Position| cell != source && !fan.targets.contains(&cell);
        let mut rests = Lists::default();
        for group in self.groups_of[source.into()].iter().map(|&group| &self.groups[group as usize]) {
            let rest = group.iter().copied().filter(is_outside);
            if group.len() == usize::from(self.digits) && rest.clone().count() + 1 < group.len() {
                rests.push(rest);
            }
        }
        if rests.len() == 0 {
            return 0;
        }
        let all = up_to(self.digits.into());
        let lost =
            |digits: Mask| ones(digits & all).fold(0, |lost, bit| lost | !(backward.of(1 << bit) | 1 << bit));
        let cost = 16 + rests.total();
        self.shadows.push(Shadow { source, rests, losses: SetMap::new(self.digits, lost) });
        cost
    }

    fn add_sum(&mut self, sum: &Sum, peers: &Peers) -> Option<usize> {
        let sets = sum.cage_total().and_then(|total| combinations(self.digits, sum.cells.len(), total));
        let is_plain = sets.is_some();
        self.caged_cells += if is_plain { sum.cells.len() } else { 0 };
        let cost = sets.map_or(0, |sets| self.add_choice(&sum.cells, sets, peers));
        if let (&[first, second], Some(total)) = (sum.cells.as_slice(), sum.cage_total()) {
            let all = up_to(self.digits.into());
            let map = SetMap::new(self.digits, |domain| pair_with_sum(all, domain, total, true).0);
            let fan = |(source, target)| Fan { source, map: map.clone(), targets: vec![target] };
            self.fans.extend([(first, second), (second, first)].map(fan));
            return Some(cost + 32);
        }
        if is_plain {
            return Some(cost);
        }
        self.sums.push(LaneSum::new(sum, self.cells, self.digits)?);
        self.addends.push(sum.cells.iter().copied());
        Some(cost + self.sums.last()?.cost())
    }

    fn add_choice(&mut self, cells: &[Position], sets: impl Iterator<Item = Mask>, peers: &Peers) -> usize {
        let sets: Vec<u16> = sets.map(|set| set as u16).collect();
        let common_peers = CommonPeers::of(cells, peers);
        let mut rests = Lists::default();
        if cells.len() >= LEAST_OVERLAP {
            for (house, overlap) in self.groups.iter().zip(self.overlaps(cells)) {
                if overlap.count_ones() as usize >= LEAST_OVERLAP {
                    rests.push(house.iter().copied().filter(|cell| !cells.contains(cell)));
                }
            }
        }
        let pointing = common_peers.as_ref().map_or(0, |common_peers| 2 * common_peers.size());
        let cost = (sets.len() + 4) * (2 * cells.len() + 6) + pointing + rests.total();
        self.choices.push(Choice { cells: cells.to_vec(), sets, rests, common_peers });
        cost
    }
}

fn fits_lanes(network: &Network) -> bool {
    network.digits <= 16 && network.cells() <= MAX_CELLS && !network.has_hidden()
}

/// Whether pair rules cover the board, as a negative rule does.
fn is_linked_throughout(network: &Network) -> bool {
    let linked = network.propagators.iter().filter(|it| matches!(it, Propagator::Links(_)));
    10 * linked.count() >= 9 * network.cells()
}

fn has_lanes(propagator: &Propagator) -> bool {
    use Propagator::*;
    matches!(propagator, House(_) | Distinct(_) | SameDigits(_) | Links(_) | Sum(_))
        || matches!(propagator, Sequence(run) if run.pattern == Pattern::Run)
}
