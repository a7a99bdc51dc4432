//! The leftovers that the search propagates: short ones as a *same* constraint, and hidden houses as houses.

use super::houses::Houses;
use crate::{
    implied::{BitSet, Leftovers},
    limits::Stopped,
    propagate::{
        meter::Meter,
        network::Network,
        propagators::{House, Propagator, SameDigits},
    },
};

#[inline(always)]
pub(super) fn add<const WORDS: usize>(
    network: &Network,
    houses: &Houses<WORDS>,
    added: &mut Vec<Propagator>,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let digits = usize::from(network.digits);
    let mut found = Vec::new();
    // Tall bands count only from the edge of a grid, where they leave one ragged border and not two.
    for band in houses.bands(|is_at_edge| if is_at_edge { usize::MAX } else { digits.isqrt() + 1 }) {
        if band.houses.size() == 1 {
            continue;
        }
        meter.add_work(WORDS * houses.others().len())?;
        let Some(Leftovers { innies, outies, .. }) =
            Leftovers::of(&band, houses.others(), digits / 2 + 1, false)
        else {
            continue;
        };
        let is_useful = if outies.is_empty() {
            houses.families.iter().flatten().all(|house| house.cells != innies)
        } else {
            // If most of another house is left over, as with regular boxes, locked candidates see as much.
            innies.size() < digits
                && houses.others().iter().all(|house| 2 * house.cells.common(&innies) <= digits)
        };
        found.extend(is_useful.then(|| (innies.max(outies), innies.min(outies))));
    }
    found.sort();
    found.dedup();
    for (one, other) in found {
        if !other.is_empty() {
            added
                .push(Propagator::SameDigits(SameDigits { cells: one.iter().chain(other.iter()).collect() }));
        } else {
            added.push(Propagator::House(House {
                cells: one.iter().collect(),
                all_digits: network.all_digits(),
            }));
        }
    }
    Ok(())
}
