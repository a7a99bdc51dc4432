//! A case split on a total that several groups of cells share, as the pieces of a region sum line do. No cell holds that
//! total, so a search would have to fill a whole group to learn it. In each case the groups are cages, with their
//! combinations, innies and outies.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

use super::{Found, Query, Solver};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Position, Term},
    propagate::{
        bits::{Mask, largest, smallest},
        meter::{Case, Meter},
        network::Network,
        propagators::{Propagator, Sum},
    },
};

/// With fewer groups, or fewer cells in all, each case is about as hard as the whole.
const FEWEST_GROUPS: usize = 4;
const FEWEST_CELLS: usize = 12;
/// A total with more values than this tells too little of any cell.
const MOST_CASES: usize = 40;
/// The most balances to look through, which bounds the time of set-up.
const MOST_BALANCES: usize = 200;

/// Cells of the board, in order.
type Group = Vec<Position>;

/// Groups that a chain of balances gives one total.
pub(super) struct SharedTotal {
    groups: Vec<Group>,
}

impl SharedTotal {
    /// The one with the most cells, of those that are worth a split at the propagated root `top`.
    pub fn find(network: &Network, top: &[Mask]) -> Option<Self> {
        network.is_modest().then_some(())?;
        let balances = network.propagators.iter().filter_map(|it| sides_of(it, network));
        let mut found = Vec::<Self>::new();
        for sides in balances.take(MOST_BALANCES) {
            let joined = found.extract_if(.., |it| it.has_either(&sides)).flat_map(|it| it.groups);
            let mut groups = Vec::from_iter(joined.chain(sides.clone()));
            groups.sort_unstable();
            groups.dedup();
            found.push(Self { groups });
        }
        // A group of one cell holds the total, and the search can guess there.
        found.retain(|it| it.groups.iter().all(|group| group.len() > 1));
        found.retain(|it| it.groups.len() >= FEWEST_GROUPS && it.cells() >= FEWEST_CELLS);
        found.into_iter().filter(|it| it.totals(top).len() <= MOST_CASES).max_by_key(Self::cells)
    }

    fn has_either(&self, sides: &[Group; 2]) -> bool {
        sides.iter().any(|side| self.groups.binary_search(side).is_ok())
    }

    fn cells(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    /// Searches each case in turn. No grid is in two cases, so their counts add up.
    pub fn search(
        &self,
        network: &Network,
        top: &[Mask],
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (domains, totals) = (Vec::from_iter(top.iter().map(|&domain| Digits(domain))), self.totals(top));
        for (index, &total) in totals.iter().enumerate() {
            if found.count >= query.limit {
                break;
            }
            meter.case = Some(Case { index, among: totals.len(), solutions_before: found.count });
            let (mut case, mut attempt) =
                (Solver::of(self.with_total(network, total, meter)?), Found::default());
            let rest = Query { limit: query.limit - found.count, ..*query };
            let result = case.explore(&domains, &rest, &mut attempt, meter);
            found.absorb(attempt, query.limit);
            result?;
        }
        Ok(())
    }

    /// Those within every group's bounds. The middle ones go first, since they have the most solutions.
    fn totals(&self, top: &[Mask]) -> Vec<i64> {
        let bounds = |end: fn(Mask) -> i64| {
            self.groups.iter().map(move |group| group.iter().map(|&cell| end(top[usize::from(cell)])).sum())
        };
        let (least, most) = (bounds(smallest).fold(0, i64::max), bounds(largest).fold(i64::MAX, i64::min));
        let mut totals = Vec::from_iter(least..=most);
        totals.sort_by_key(|total| (2 * total - least - most).abs());
        totals
    }

    /// The network with a sum for each group, in place of the balances.
    fn with_total(&self, network: &Network, total: i64, meter: &mut Meter) -> Result<Network, Stopped> {
        let (peers, mut case) = (network.peers(meter)?, network.clone());
        let is_replaced = |sides: [Group; 2]| sides.iter().all(|side| self.groups.contains(side));
        case.propagators.retain(|it| !sides_of(it, network).is_some_and(is_replaced));
        for group in &self.groups {
            let terms = Vec::from_iter(group.iter().map(|&cell| Term { cell, weight: 1 }));
            case.propagators.extend(Sum::new(&terms, total, &**peers).map(Propagator::Sum));
        }
        case.index_propagators();
        meter.add_work(100 * case.propagators.len())?;
        Ok(case)
    }
}

/// The two groups of a balance.
fn sides_of(propagator: &Propagator, network: &Network) -> Option<[Group; 2]> {
    let Propagator::Sum(sum @ Sum { total: 0, .. }) = propagator else { return None };
    let sides = [1, -1].map(|sign| {
        let terms =
            sum.terms().filter(|term| term.weight == sign && usize::from(term.cell) < network.positions);
        let mut side = Group::from_iter(terms.map(|term| term.cell));
        side.sort_unstable();
        side
    });
    (sides[0].len() + sides[1].len() == sum.cells.len()).then_some(sides)
}
