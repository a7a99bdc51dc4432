//! The innies and outies that the search propagates: those whose totals are least likely, and so prune most.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    equation::{Cells, Equation},
    houses::Houses,
};
use crate::{
    implied::{BitSet, Cover, Piece, Stage, Union, clusters},
    limits::Stopped,
    model::Term,
    peers::Peers,
    propagate::{
        meter::Meter,
        network::Network,
        propagators::{Propagator, Sum},
    },
};

/// The most of the puzzle's own sums to combine, which bounds the time of set-up.
const MOST_STATED: usize = 1000;
/// The most unions of boxes to look at. On a 9×9, that is the 9 boxes and their 12 connected pairs and 22 triples.
const MOST_CLUSTERS: usize = 43;
/// The most houses that those unions are made of.
const MOST_CLUSTERED: usize = 64;
/// The most sums to add for each 81 cells. Each prunes a little more and makes every node dearer.
const MOST_SUMS: usize = 20;
/// In cells. The bounds of a longer sum seldom prune.
const LONGEST_SUM: i32 = 16;
/// A sum whose [`rating`] is no higher is not worth propagating.
const LEAST_RATING: f32 = 0.3;
/// What each part after the first takes off a rating: the bounds of many parts prune little.
const PART_PENALTY: f32 = 0.1;

#[inline(always)]
pub(super) fn add<const WORDS: usize>(
    network: &Network,
    houses: &Houses<WORDS>,
    peers: &Peers,
    added: &mut Vec<Propagator>,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    let mut stated: Vec<Equation<WORDS>> =
        network.propagators.iter().filter_map(equation_of).take(MOST_STATED).collect();
    if stated.is_empty() {
        return Ok(());
    }
    stated.sort();
    let digits = i32::from(network.digits);
    let all_houses: Vec<_> =
        houses.families.iter().flatten().map(|house| Equation::house(house.cells)).collect();
    let (cages, balances): (Vec<_>, Vec<_>) = stated.iter().partition(|sum| sum.minus.is_empty());
    let piece = |cage: Equation<WORDS>| Piece {
        cells: cage.plus,
        total: cage.total.into(),
        is_balance: false,
        source: (),
    };
    let pieces: Vec<_> = cages.into_iter().map(piece).collect();
    let mut cover = Cover::new(&pieces, true);
    let mut finder =
        Finder { stated: &stated, balances: &balances, houses: &all_houses, found: Vec::with_capacity(256) };
    let boxes = &houses.others()[..houses.others().len().min(MOST_CLUSTERED)];
    for region in houses.bands(|_| usize::MAX).chain(clusters(boxes, houses.cols, usize::MAX, MOST_CLUSTERS))
    {
        meter.add_work(4 * WORDS * (stated.len() + all_houses.len()))?;
        finder.look_at(&region, &mut cover);
    }
    stated.iter().for_each(|&sum| finder.note_with_houses(sum));
    let mut found = finder.found;
    let mut seen = FxHashSet::with_capacity_and_hasher(found.len(), FxBuildHasher);
    found.retain(|sum| seen.insert((sum.plus, sum.minus)));
    let mut rated = Vec::with_capacity(found.len());
    for (at, sum) in found.iter_mut().enumerate() {
        (sum.total, sum.houses) = (sum.total + sum.houses * digits * (digits + 1) / 2, 0);
        let rating = rating(sum, digits as f32, peers);
        rated.extend((rating > LEAST_RATING).then_some((Reverse(rating.to_bits()), at as u32)));
    }
    rated.sort_unstable();
    let best = rated.into_iter().map(|(_, at)| &found[at as usize]);
    let new = best.filter(|sum| stated.binary_search(sum).is_err());
    for sum in new.take(MOST_SUMS * network.positions.max(81) / 81) {
        let side = |cells: Cells<WORDS>, weight| cells.iter().map(move |cell| Term { cell, weight });
        let terms: Vec<Term> = side(sum.plus, 1).chain(side(sum.minus, -1)).collect();
        added.extend(Sum::new(&terms, sum.total.into(), peers).map(Propagator::Sum));
    }
    Ok(())
}

/// The propagator as an equation, if it is a sum with weights of 1 and -1 and a total within its reach.
fn equation_of<const WORDS: usize>(propagator: &Propagator) -> Option<Equation<WORDS>> {
    let Propagator::Sum(sum) = propagator else { return None };
    let side = |sign| {
        Cells::of(sum.parts().filter(|&(weight, _)| weight == sign).flat_map(|(_, cells)| cells).copied())
    };
    let equation =
        Equation { plus: side(1), minus: side(-1), total: i16::try_from(sum.total).ok()?.into(), houses: 0 };
    (equation.cells().len() as usize == sum.cells.len()).then(|| equation.normal())
}

/// The information in a sum, per cell: minus the log-likelihood of its total under a normal approximation.
#[inline(always)]
fn rating<const WORDS: usize>(sum: &Equation<WORDS>, digits: f32, peers: &Peers) -> f32 {
    let (mut mean, mut variance, mut parts) = (0.0, 0.1, -1.0);
    for (mut left, sign) in [(sum.plus, 1.0), (sum.minus, -1.0)] {
        while !left.is_empty() {
            let (mut joinable, mut length) = (left, 0.0);
            while let Some(cell) = joinable.first() {
                joinable = joinable & Cells::of_set(&peers[usize::from(cell)]);
                (left, length) = (left - Cells::only(cell), length + 1.0);
            }
            mean += sign * length * (digits + 1.0) / 2.0;
            variance += length * (digits - length).max(0.0) * (digits + 1.0) / 12.0;
            parts += 1.0;
        }
    }
    // A full house says nothing new.
    if variance < 0.2 {
        return 0.0;
    }
    let offset = sum.total as f32 - mean;
    let surprise = (rough_ln(std::f32::consts::TAU * variance) + offset * offset / variance) / 2.0;
    surprise / sum.cells().len() as f32 / (1.0 + PART_PENALTY * parts)
}

/// The natural logarithm, read off the float's bits (Mitchell's approximation). Unlike `ln`, it is the same on every
/// platform.
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() as f32 / (1 << 23) as f32 - 126.95) * std::f32::consts::LN_2
}

struct Finder<'a, const WORDS: usize> {
    stated: &'a [Equation<WORDS>],
    houses: &'a [Equation<WORDS>],
    /// The stated sums with cells on both sides.
    balances: &'a [Equation<WORDS>],
    found: Vec<Equation<WORDS>>,
}

impl<const WORDS: usize> Finder<'_, WORDS> {
    #[inline(always)]
    fn note(&mut self, sum: Equation<WORDS>) {
        if (1..=LONGEST_SUM).contains(&sum.cells().len()) {
            self.found.push(sum.normal());
        }
    }

    /// Notes what is left if houses can take the place of most of the sum's cells.
    #[inline(always)]
    fn note_with_houses(&mut self, mut sum: Equation<WORDS>) {
        if sum.cells().len() > 4 && sum.shorten(self.houses) {
            sum.shorten(self.stated);
            self.note(sum);
        }
    }

    /// Notes the region's innies, its outies, and the shortest mixture of the two.
    #[inline(always)]
    fn look_at(&mut self, region: &Union<Cells<WORDS>>, cover: &mut Cover<Cells<WORDS>, ()>) {
        let (houses, mut mixture) = (region.houses.size() as i32, Equation::house(region.cells));
        let mut outies = None;
        cover.each(
            &region.cells,
            #[inline(always)]
            |cover, stage| {
                let sum = Equation {
                    plus: cover.innies,
                    minus: cover.outies,
                    total: -cover.taken_total() as i32,
                    houses,
                };
                self.note(sum);
                if stage != Stage::Touching {
                    mixture = sum;
                } else if houses == 1 {
                    outies = Some(sum);
                }
            },
        );
        // Either side of a balance may stand in for the other, which a cover's pieces cannot express.
        if mixture.shorten(self.balances) {
            self.note(mixture);
        }
        self.note_with_houses(mixture);
        // Long sums that cross a house, as little killers do, may fill further houses between them.
        if let Some(mut sum) = outies.filter(|sum| sum.cells().len() > LONGEST_SUM)
            && sum.shorten(self.houses)
        {
            self.note(sum);
        }
    }
}
