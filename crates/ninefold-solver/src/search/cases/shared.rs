//! A total that several groups of cells share, as the pieces of a region sum line do. In each case the groups are cages,
//! with their combinations, innies and outies.

use super::{Fact, Group, Split, from_the_middle};
use crate::propagate::{
    bits::{Mask, largest, smallest},
    network::Network,
    propagators::{Propagator, Sum},
};

/// With fewer groups, or fewer cells in all, each case is about as hard as the whole.
const FEWEST_GROUPS: usize = 4;
const FEWEST_CELLS: usize = 12;
/// A total with more values than this tells too little of any cell.
const MOST_TOTALS: usize = 40;
/// The most balances to look through, which bounds the time of set-up.
const MOST_BALANCES: usize = 200;

/// Groups that a chain of balances gives one total.
struct Shared {
    groups: Vec<Group>,
    /// The indexes of those balances.
    balances: Vec<usize>,
}

/// The split on the total with the most cells, of those that are worth one.
pub(super) fn split(network: &Network, top: &[Mask]) -> Option<Split> {
    let numbered = network.propagators.iter().enumerate();
    let mut found = Vec::<Shared>::new();
    for (index, sides) in
        numbered.filter_map(|(at, it)| Some((at, sides_of(it, network)?))).take(MOST_BALANCES)
    {
        let mut joined = Shared { groups: sides.to_vec(), balances: vec![index] };
        for earlier in
            found.extract_if(.., |it| sides.iter().any(|side| it.groups.binary_search(side).is_ok()))
        {
            joined.groups.extend(earlier.groups);
            joined.balances.extend(earlier.balances);
        }
        joined.groups.sort_unstable();
        joined.groups.dedup();
        found.push(joined);
    }
    // A group of one cell holds the total, and the search can guess there.
    found.retain(|it| it.groups.iter().all(|group| group.len() > 1));
    found.retain(|it| it.groups.len() >= FEWEST_GROUPS && it.cells() >= FEWEST_CELLS);
    let best =
        found.into_iter().filter(|it| it.totals(top).len() <= MOST_TOTALS).max_by_key(Shared::cells)?;
    let facts = |total| best.groups.iter().map(|group| Fact::Total(group.clone(), total)).collect();
    Some(Split {
        cases: best.totals(top).into_iter().map(facts).collect(),
        replaced: best.balances.into_iter().collect(),
    })
}

impl Shared {
    fn cells(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    /// Those within every group's bounds.
    fn totals(&self, top: &[Mask]) -> Vec<i64> {
        let bounds = |end: fn(Mask) -> i64| {
            self.groups.iter().map(move |group| group.iter().map(|&cell| end(top[usize::from(cell)])).sum())
        };
        from_the_middle(Vec::from_iter(
            bounds(smallest).fold(0, i64::max)..=bounds(largest).fold(i64::MAX, i64::min),
        ))
    }
}

/// The two groups of a balance, each in order.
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
