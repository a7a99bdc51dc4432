//! Case splits on a fact that no cell holds, such as the total of a line. A search would have to fill many cells to learn
//! it, and a learner has no literal for it. Each case states it, and is searched from the first stage.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

mod counted;
mod lines;
mod shared;

use std::collections::BTreeSet;

use super::{Found, Query, Solver};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::{Position, Term},
    peers::Peers,
    propagate::{
        bits::Mask,
        meter::{Case, Meter},
        network::Network,
        propagators::{Propagator, Sum},
    },
};

/// More cases cost more to set up than they save.
const MOST_CASES: usize = 128;

/// Cells of the board.
type Group = Vec<Position>;

/// What holds in one case.
#[derive(Clone)]
enum Fact {
    Total(Group, i64),
    /// The cells hold only these digits.
    Within(Group, Mask),
}

/// Cases of which each solution is in exactly one, so that their counts add up.
pub(super) struct Split {
    cases: Vec<Vec<Fact>>,
    /// The indexes of the propagators that the facts of each case imply.
    replaced: BTreeSet<usize>,
}

impl Split {
    /// The split on a total that many groups share, given the propagated root `top`.
    pub fn on_shared_total(network: &Network, top: &[Mask]) -> Option<Self> {
        network.is_modest().then(|| shared::split(network, top))?
    }

    /// The split on what single clues can come to: the totals of lines, and the digits in counting circles.
    pub fn on_clues(network: &Network, top: &[Mask], meter: &mut Meter) -> Result<Option<Self>, Stopped> {
        // What a learner knows of hidden variables is worth more than the cases.
        if !network.is_modest() || network.has_hidden() {
            return Ok(None);
        }
        let mut choices = lines::totals(network, top, meter)?;
        choices.extend(counted::digit_sets(network, top));
        choices.sort_by_key(Vec::len);
        let mut cases = vec![Vec::new()];
        for facts in choices {
            if cases.len() * facts.len() <= MOST_CASES {
                let with_each = |case: &Vec<Fact>| {
                    Vec::from_iter(facts.iter().map(|fact| [case, std::slice::from_ref(fact)].concat()))
                };
                cases = cases.iter().flat_map(with_each).collect();
            }
        }
        Ok(cases.iter().all(|facts| !facts.is_empty()).then_some(Self { cases, replaced: BTreeSet::new() }))
    }

    /// Searches each case in turn.
    pub fn search(
        &self,
        network: &Network,
        top: &[Mask],
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        for (index, facts) in self.cases.iter().enumerate() {
            if found.count >= query.limit {
                break;
            }
            meter.case = Some(Case { index, among: self.cases.len(), solutions_before: found.count });
            let mut domains = Vec::from_iter(top.iter().map(|&domain| Digits(domain)));
            let mut case = Solver::of(self.stating(facts, network, &mut domains, meter)?);
            let (rest, mut attempt) =
                (Query { limit: query.limit - found.count, ..*query }, Found::default());
            let result = case.explore(&domains, &rest, &mut attempt, meter);
            found.absorb(attempt, query.limit);
            result?;
        }
        Ok(())
    }

    /// The network of one case. Narrows `domains` to it too.
    fn stating(
        &self,
        facts: &[Fact],
        network: &Network,
        domains: &mut [Digits],
        meter: &mut Meter,
    ) -> Result<Network, Stopped> {
        let mut case = network.clone();
        self.replaced.iter().rev().for_each(|&index| drop(case.propagators.remove(index)));
        for fact in facts {
            match fact {
                Fact::Total(cells, total) => {
                    case.propagators.push(sum_of(cells, *total, network.peers(meter)?))
                }
                Fact::Within(cells, digits) => {
                    cells.iter().for_each(|&cell| domains[usize::from(cell)].0 &= digits);
                }
            }
        }
        case.index_propagators();
        meter.add_work(100 * case.propagators.len())?;
        Ok(case)
    }
}

fn sum_of(cells: &[Position], total: i64, peers: &Peers) -> Propagator {
    let terms = Vec::from_iter(cells.iter().map(|&cell| Term { cell, weight: 1 }));
    Propagator::Sum(Sum::new(&terms, total, peers).expect("the cells of a board have a small total"))
}

/// The middle ones first, since they have the most solutions.
fn from_the_middle(mut totals: Vec<i64>) -> Vec<i64> {
    let ends = totals.first().zip(totals.last()).map_or(0, |(least, most)| least + most);
    totals.sort_by_key(|total| (2 * total - ends).abs());
    totals
}
