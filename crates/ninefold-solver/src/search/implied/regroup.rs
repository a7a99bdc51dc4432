//! A long sum or count prunes only as well as its cells are partitioned into all-different parts. This adds copies that
//! are partitioned by rows, by columns and by boxes.

use super::{equation::Cells, houses::Houses};
use crate::{
    implied::Union,
    limits::Stopped,
    model::{Position, Term},
    peers::Peers,
    propagate::{
        cliques::Splitter,
        meter::Meter,
        network::Network,
        propagators::{Propagator, Sum},
    },
};

/// The most long constraints to copy. Set by hand: each copy makes every node dearer.
const MOST_PROPAGATORS: usize = 16;

/// Puts each cell with the first of these houses that has it.
struct Family<'a, const WORDS: usize>(&'a [Union<Cells<WORDS>>]);

impl<const WORDS: usize> Splitter for Family<'_, WORDS> {
    fn split(&self, cells: &[Position], emit: impl FnMut(&[Position])) {
        let house_of = |&cell: &Position| self.0.iter().position(|house| house.cells.has(cell));
        let mut cells = cells.to_vec();
        cells.sort_by_cached_key(house_of);
        cells.chunk_by(|a, b| house_of(a).is_some() && house_of(a) == house_of(b)).for_each(emit);
    }
}

pub(super) fn find<const WORDS: usize>(
    network: &Network,
    houses: &Houses<WORDS>,
    peers: &Peers,
    meter: &mut Meter,
) -> Result<Vec<Propagator>, Stopped> {
    let is_long = |propagator: &&Propagator| propagator.cells().len() > 3 * usize::from(network.digits) / 2;
    let mut found = Vec::new();
    for propagator in network.propagators.iter().filter(is_long).take(MOST_PROPAGATORS) {
        for family in houses.families.iter().filter(|family| !family.is_empty()) {
            meter.add_work(4 * family.len() * propagator.cells().len())?;
            match propagator {
                Propagator::Sum(sum) => {
                    let terms: Vec<Term> = sum.terms().collect();
                    found.extend(Sum::new(&terms, sum.total, &Family(family)).map(Propagator::Sum));
                }
                Propagator::Cardinality(cardinality) => found
                    .push(Propagator::Cardinality(Box::new(cardinality.regrouped(&Family(family), peers)))),
                _ => {}
            }
        }
    }
    Ok(found)
}
