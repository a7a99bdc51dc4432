//! The linear relaxation, by the relaxation method of Agmon and Motzkin. A point has a real number from 0 for each
//! candidate, and is moved across each inequality that it breaks. These are the rows, that a cell holds one digit, and
//! that an all-different group holds each digit at most once and a house once.
//!
//! Each move adds a whole multiple of an inequality, so the moves together are an inequality that every solution
//! meets. If no point meets them all, the point goes round in a circle while that inequality's bound grows, until it is
//! a Farkas certificate. The arithmetic on the point and the bound is exact.

use super::Row;
use crate::{
    limits::Stopped,
    model::{Position, Term},
    propagate::{
        bits::{Mask, ones},
        meter::Meter,
        network::Network,
    },
};

/// Coordinates are fixed-point numbers, and this is their 1. Set by hand, like the constants below.
const UNIT: i64 = 1 << 26;
/// A point that moves less than this in a sweep is taken to meet everything.
const AT_REST: i64 = UNIT >> 13;
/// A move goes this many times the way to its inequality, which reaches the circle sooner. It must be below 2.
const OVERSHOOT: f64 = 1.5;
/// A row whose squared weights add up to more is left out, so that nothing overflows.
const MOST_NORM: f64 = 4e9;
/// The most terms in all the inequalities, which bounds memory.
const MOST_TERMS: usize = 2_000_000;

/// Candidates with weights, whose total lies from `least` to `most`.
struct Inequality {
    terms: Vec<(u32, i32)>,
    least: i64,
    most: i64,
    /// The length of a move for each unit by which the total is off.
    rate: f64,
}

impl Inequality {
    fn new(terms: Vec<(u32, i32)>, least: i64, most: i64) -> Option<Self> {
        let norm: f64 = terms.iter().map(|&(_, weight)| f64::from(weight) * f64::from(weight)).sum();
        (1.0..=MOST_NORM).contains(&norm).then(|| Self { terms, least, most, rate: OVERSHOOT / norm })
    }
}

pub(super) struct Walk {
    inequalities: Vec<Inequality>,
    /// Where each cell's candidates start in `point`, and where the last one's end.
    firsts: Vec<u32>,
    point: Vec<i64>,
    /// In every solution, the entries of `point - start` at the true candidates add up to at least `bound`.
    start: Vec<i64>,
    bound: i128,
    sweeps: u64,
    is_at_rest: bool,
}

impl Walk {
    /// Returns `None` if it would be too large.
    pub fn new(rows: &[Row], network: &Network, domains: &[Mask]) -> Option<Self> {
        let cells =
            rows.iter().map(|row| row.terms.len()).sum::<usize>() + network.groups.total() + domains.len();
        (cells * usize::from(network.most_values) <= MOST_TERMS).then_some(())?;
        let mut firsts = vec![0];
        domains.iter().for_each(|domain| firsts.push(firsts[firsts.len() - 1] + domain.count_ones()));
        let candidates = |cell: Position| (firsts[usize::from(cell)]..).zip(ones(domains[usize::from(cell)]));
        let mut inequalities = Vec::new();
        for row in rows {
            let (mut terms, mut offset) = (Vec::new(), 0);
            for &Term { cell, weight } in &row.terms {
                // Measured from the middle digit, a row's move hardly disturbs the cell's own total.
                let middle = candidates(cell).map(|(_, bit)| bit).sum::<usize>() / candidates(cell).count();
                offset += weight * (middle as i64 + 1);
                let amount = |bit| (weight * (bit as i64 - middle as i64)) as i32;
                terms.extend(
                    candidates(cell).map(|(number, bit)| (number, amount(bit))).filter(|term| term.1 != 0),
                );
            }
            inequalities.extend(Inequality::new(terms, row.least - offset, row.most - offset));
        }
        for group in network.groups.iter() {
            let mut places = vec![Vec::new(); network.most_values.into()];
            group
                .iter()
                .flat_map(|&cell| candidates(cell))
                .for_each(|(number, bit)| places[bit].push((number, 1)));
            let least = network.is_house(group).into();
            inequalities.extend(places.into_iter().filter_map(|terms| Inequality::new(terms, least, 1)));
        }
        let one_digit =
            |ends: &[u32]| Inequality::new((ends[0]..ends[1]).map(|number| (number, 1)).collect(), 1, 1);
        inequalities.extend(firsts.windows(2).filter_map(one_digit));
        let evenly = |&domain: &Mask| ones(domain).map(move |_| UNIT / i64::from(domain.count_ones()));
        let point: Vec<i64> = domains.iter().flat_map(evenly).collect();
        Some(Self {
            inequalities,
            firsts,
            start: point.clone(),
            point,
            bound: 0,
            sweeps: 0,
            is_at_rest: false,
        })
    }

    /// Goes on for about so much work, and returns whether it has found a certificate.
    pub fn refutes(&mut self, work: u64, meter: &mut Meter) -> Result<bool, Stopped> {
        let cost = self.inequalities.iter().map(|it| 2 + it.terms.len()).sum::<usize>();
        for _ in 0..work / cost as u64 {
            if self.is_at_rest {
                break;
            }
            meter.add_work(cost)?;
            self.sweep();
            if self.is_certificate() {
                return Ok(true);
            }
            // The way to the circle only weakens the certificate.
            if self.sweeps.is_power_of_two() {
                self.start.clone_from(&self.point);
                self.bound = 0;
            }
        }
        Ok(false)
    }

    fn sweep(&mut self) {
        let mut longest = 0;
        for Inequality { terms, least, most, rate } in &self.inequalities {
            let total: i64 =
                terms.iter().map(|&(at, weight)| self.point[at as usize] * i64::from(weight)).sum();
            let step = ((total.clamp(least * UNIT, most * UNIT) - total) as f64 * rate) as i64;
            terms.iter().for_each(|&(at, weight)| self.point[at as usize] += step * i64::from(weight));
            self.bound += i128::from(step) * i128::from(if step > 0 { *least } else { *most });
            longest = step.abs().max(longest);
        }
        self.point.iter_mut().for_each(|share| *share -= ((*share).min(0) as f64 * OVERSHOOT) as i64);
        self.sweeps += 1;
        self.is_at_rest = longest < AT_REST;
    }

    fn is_certificate(&self) -> bool {
        let weight = |number: u32| self.point[number as usize] - self.start[number as usize];
        let heaviest = self.firsts.windows(2).filter_map(|ends| (ends[0]..ends[1]).map(weight).max());
        heaviest.map(i128::from).sum::<i128>() < self.bound
    }
}
