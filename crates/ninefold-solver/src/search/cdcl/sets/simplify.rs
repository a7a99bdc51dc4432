//! Simplifies the network at the root, and restates it in the form that suits a learner.

use super::{
    clauses::{Clauses, Literal},
    tabulate::Tabulator,
};
use crate::propagate::{
    bits::{is_fixed, ones},
    domains::Domains,
    lists::Lists,
    network::Network,
    propagators::{Matching, Propagator},
    store::Store,
};

/// Past this many literals, further houses stay propagators, which bounds memory.
const MOST_HOUSE_LITERALS: usize = 200_000;
/// Houses of this many digits get GAC all-different. Set by hand: in a smaller one, subsets are too rare to pay for the
/// matching.
const LEAST_DIGITS_TO_MATCH: u8 = 10;

/// The network without the cells that are fixed in `root`. Its houses move to `clauses`, one for each digit,
/// which are visited only when they lose a watched place.
pub(super) fn simplify(network: &Network, root: &Store, clauses: &mut Clauses) -> Network {
    let mut simpler = Network { groups: Lists::default(), singles: None, ..network.clone() };
    for group in network.groups.iter() {
        simpler.groups.push(group.iter().copied().filter(|&cell| !is_fixed(root.get(cell))));
    }
    simpler.propagators.retain(|propagator| match propagator {
        Propagator::House(house) if clauses.literal_count() < MOST_HOUSE_LITERALS => {
            for digits in ones(house.all_digits).map(|bit| 1 << bit) {
                let places = house.cells.iter().filter(|&&cell| root.get(cell) & digits != 0);
                let literals: Vec<Literal> = places.map(|&cell| Literal { cell, digits }).collect();
                if literals.len() > 1 {
                    clauses.add(&literals, None, 0, root);
                }
            }
            false
        }
        // Learned clauses soon cover what it finds.
        Propagator::Pointing(_) => false,
        _ => propagator.cells().iter().any(|&cell| !is_fixed(root.get(cell))),
    });
    let mut tabulator = Tabulator::new(network, root);
    for propagator in &mut simpler.propagators {
        if let Some(restated) = tabulator.restate(propagator) {
            *propagator = restated;
        }
    }
    if network.digits >= LEAST_DIGITS_TO_MATCH {
        for house in network.houses() {
            let cells: Vec<_> = house.iter().copied().filter(|&cell| !is_fixed(root.get(cell))).collect();
            simpler.propagators.extend((cells.len() > 3).then_some(Propagator::Matching(Matching { cells })));
        }
    }
    simpler.index_groups();
    simpler.index_propagators();
    simpler
}
