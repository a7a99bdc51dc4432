//! What is left of the rules once the givens have been propagated, in the form that suits a learner.

use super::clauses::{Claim, Clauses};
use crate::propagate::{
    bits::{is_fixed, ones},
    kernels::{Kernel, Matching},
    lists::Lists,
    network::Network,
    store::Store,
};

/// Past this many claims, further houses stay kernels.
const MOST_HOUSE_CLAIMS: usize = 200_000;
/// In a smaller house, subsets are too rare to pay for the search.
const LEAST_DIGITS_TO_MATCH: u8 = 10;

/// The network without the cells that are fixed in `root`. Its houses move to `clauses`, one for each digit,
/// which are visited only when they lose a watched place.
pub(super) fn residue(network: &Network, root: &Store, clauses: &mut Clauses) -> Network {
    let mut residue = Network { groups: Lists::default(), ..network.clone() };
    for group in network.groups.iter() {
        residue.groups.push(group.iter().copied().filter(|&cell| !is_fixed(root.get(cell))));
    }
    residue.kernels.retain(|kernel| match kernel {
        Kernel::House(house) if clauses.claim_count() < MOST_HOUSE_CLAIMS => {
            for digits in ones(house.all_digits).map(|bit| 1 << bit) {
                let places = house.cells.iter().filter(|&&cell| root.get(cell) & digits != 0);
                let claims: Vec<Claim> = places.map(|&cell| Claim { cell, digits }).collect();
                if claims.len() > 1 {
                    clauses.add(&claims, true, 0, root);
                }
            }
            false
        }
        // Learned clauses soon cover what it finds.
        Kernel::Pointing(_) => false,
        _ => kernel.cells().iter().any(|&cell| !is_fixed(root.get(cell))),
    });
    if network.digits >= LEAST_DIGITS_TO_MATCH {
        for house in network.houses() {
            let cells: Vec<_> = house.iter().copied().filter(|&cell| !is_fixed(root.get(cell))).collect();
            residue.kernels.extend((cells.len() > 3).then_some(Kernel::Matching(Matching { cells })));
        }
    }
    residue.index_groups();
    residue.index_kernels();
    residue
}
