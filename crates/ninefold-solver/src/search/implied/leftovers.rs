//! The law of leftovers: where a stack of lines and some irregular houses nearly coincide, what sticks out
//! of the one holds the same digits as what sticks out of the other. It also finds a windoku's hidden houses.

use super::houses::Houses;
use crate::{
    limits::Stopped,
    model::Position,
    propagate::{
        meter::Meter,
        network::Network,
        propagators::{House, Propagator, SameDigits},
    },
};

#[inline(always)]
pub(super) fn add<const WORDS: usize>(
    network: &mut Network,
    houses: &Houses<WORDS>,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let digits = usize::from(network.digits);
    let mut found = Vec::new();
    for mut band in houses.bands(|start, height| height > 1 && (start == 0 || height <= digits.isqrt() + 1)) {
        meter.add_work(WORDS * houses.others().len())?;
        band.shorten(houses.others());
        let is_house = band.houses == 1 && band.minus.is_empty();
        let is_short = band.houses == 0 && (1..digits as i32).contains(&band.plus.len());
        if is_short || (is_house && !houses.families.iter().any(|family| family.contains(&band))) {
            found.push(band.normal());
        }
    }
    found.sort();
    found.dedup();
    for equation in found {
        let cells: Vec<Position> = equation.plus.iter().chain(equation.minus.iter()).collect();
        if equation.houses == 0 {
            network.propagators.push(Propagator::SameDigits(SameDigits { cells }));
        } else {
            network.groups.push(cells.iter().copied());
            network.propagators.push(Propagator::House(House { cells, all_digits: network.all_digits() }));
        }
    }
    Ok(())
}
