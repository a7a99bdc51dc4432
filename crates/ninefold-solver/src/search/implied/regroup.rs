//! A long sum or count is as strong as its split into cells that see each other. This adds copies that are
//! split by rows, by columns and by boxes.

use super::{equation::Equation, houses::Houses};
use crate::{
    limits::Stopped,
    model::{Position, Term},
    propagate::{
        kernels::{Kernel, Sum},
        meter::Meter,
        network::Network,
        sight::{Sight, Splitter},
    },
};

const MOST_KERNELS: usize = 16;

/// Puts each cell with the first of these houses that has it.
struct Family<'a, const WORDS: usize>(&'a [Equation<WORDS>]);

impl<const WORDS: usize> Splitter for Family<'_, WORDS> {
    fn split(&self, cells: &[Position], emit: impl FnMut(&[Position])) {
        let house_of = |&cell: &Position| self.0.iter().position(|house| house.plus.has(cell));
        let mut cells = cells.to_vec();
        cells.sort_by_cached_key(house_of);
        cells.chunk_by(|a, b| house_of(a).is_some() && house_of(a) == house_of(b)).for_each(emit);
    }
}

pub(super) fn find<const WORDS: usize>(
    network: &Network,
    houses: &Houses<WORDS>,
    sight: &Sight,
    meter: &mut Meter,
) -> Result<Vec<Kernel>, Stopped> {
    let is_long = |kernel: &&Kernel| kernel.cells().len() > 3 * usize::from(network.digits) / 2;
    let mut found = Vec::new();
    for kernel in network.kernels.iter().filter(is_long).take(MOST_KERNELS) {
        for family in houses.families.iter().filter(|family| !family.is_empty()) {
            meter.add_work(4 * family.len() * kernel.cells().len())?;
            match kernel {
                Kernel::Sum(sum) => {
                    let terms: Vec<Term> = sum.terms().collect();
                    found.extend(Sum::new(&terms, sum.total, &Family(family)).map(Kernel::Sum));
                }
                Kernel::Tallies(tallies) => {
                    found.push(Kernel::Tallies(tallies.regrouped(&Family(family), sight)))
                }
                _ => {}
            }
        }
    }
    Ok(found)
}
