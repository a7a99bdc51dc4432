//! Lookahead branching with failed-literal probing: tries candidates side by side, removes those that fail, and splits
//! where the trials settle most.
//!
//! The constants were set by hand, and no trial of other values is on record; see "Tuned constants" in
//! `docs/variant-solver.md`.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    program::Program,
    sweep::Boards,
    vectors::{LANES, LaneSet, Row, SIZE_BITS, Vectors},
};
use crate::{
    limits::Stopped,
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones},
        meter::Meter,
    },
    search::scores::Scores,
};

/// The binary logarithm of the number of ways to pick from the domains, in sixteenths.
pub(super) fn freedom(domains: &[Mask]) -> u32 {
    domains
        .iter()
        .map(|domain| u32::from(SIZE_BITS[(domain.count_ones() as usize).wrapping_sub(1) % 16]))
        .sum()
}

/// The candidates probed on one board. More finds better splits, at a sweep for each 32.
const MOST_TRIALS: usize = 256;
/// How far a probe is propagated. More finds more failures, at a cost in proportion.
const SWEEPS_PER_TRIAL: usize = 4;
/// A probe that removes one bit of [`freedom`] is taken to remove this many bits from the size of the tree. More
/// favours strong probes over splits with few branches.
const BITS_PER_BIT: f32 = 0.1;

pub(super) struct Lookahead {
    boards: Boards,
    trials: Vec<(Position, Mask)>,
    /// For each cell and digit, a guess at the size of the tree below it, relative to the whole.
    sizes: Vec<[f32; 16]>,
    /// The choices of the latest split, of which exactly one is true in any solution, with their sizes.
    pub split: Vec<(Position, Mask, f32)>,
}

impl Lookahead {
    pub fn new(program: &Program) -> Self {
        Self {
            boards: Boards::new(program),
            trials: Vec::new(),
            sizes: vec![[0.0; 16]; program.cells],
            split: Vec::new(),
        }
    }

    /// Removes the candidates that fail, and sets `split`. Returns the number of sweeps.
    pub fn run(
        &mut self,
        level: Level,
        program: &Program,
        scores: &Scores,
        domains: &mut [Mask],
        meter: &mut Meter,
    ) -> Result<usize, Stopped> {
        self.plan(scores, domains);
        self.split.clear();
        let (before, mut sweeps) = (freedom(domains) as f32, 0);
        for batch in self.trials.chunks(LANES) {
            for (row, &domain) in self.boards.rows.iter_mut().zip(&*domains) {
                *row = Row([domain as u16; LANES]);
            }
            for (lane, &(cell, digit)) in batch.iter().enumerate() {
                self.boards.rows[usize::from(cell)].0[lane] = digit as u16;
            }
            let mut alive = LaneSet::MAX >> (LANES - batch.len());
            for _ in 0..SWEEPS_PER_TRIAL {
                alive &= !self.boards.sweep(level, program, alive).dead;
                sweeps += 1;
                meter.add_work(program.work())?;
                meter.add_node()?;
            }
            let after = dispatch!(level, simd => freedoms(simd, &self.boards.rows[..program.cells]));
            for (lane, &(cell, digit)) in batch.iter().enumerate() {
                let bits = (before - f32::from(after.0[lane])) / 16.0 * BITS_PER_BIT;
                self.sizes[usize::from(cell)][digit.ilog2() as usize] = half_to_the(bits);
                domains[usize::from(cell)] &= if alive >> lane & 1 == 0 { !digit } else { Mask::MAX };
            }
            if domains.contains(&0) {
                return Ok(sweeps);
            }
        }
        self.choose(program, domains);
        Ok(sweeps)
    }

    /// Lists the candidates to try: those of the cells that rate highest.
    fn plan(&mut self, scores: &Scores, domains: &[Mask]) {
        self.trials.clear();
        for ((cell, &domain), sizes) in (0..).zip(domains).zip(&mut self.sizes) {
            // A split on a fixed cell would make no progress.
            *sizes = [if is_fixed(domain) { f32::INFINITY } else { 1.0 }; 16];
            self.trials.extend(ones(if is_fixed(domain) { 0 } else { domain }).map(|bit| (cell, 1 << bit)));
        }
        if self.trials.len() > MOST_TRIALS {
            self.trials.sort_by_cached_key(|&(cell, _)| {
                let domain = domains[usize::from(cell)];
                !(scores.of(cell, domain) / domain.count_ones() as f32).to_bits()
            });
            self.trials.truncate(MOST_TRIALS);
        }
    }

    /// Picks the cell, or the digit of a house, whose choices have the smallest trees in all.
    fn choose(&mut self, program: &Program, domains: &[Mask]) {
        let mut best = f32::INFINITY;
        for (cell, &domain) in (0..).zip(domains) {
            self.consider(ones(domain).map(|bit| (cell, bit)), &mut best);
        }
        for house in program.groups.iter().filter(|group| group.len() == usize::from(program.digits)) {
            for bit in 0..usize::from(program.digits) {
                let places = house.iter().filter(|&&cell| domains[usize::from(cell)] >> bit & 1 != 0);
                self.consider(places.map(|&cell| (cell, bit)), &mut best);
            }
        }
    }

    fn consider(&mut self, choices: impl Iterator<Item = (Position, usize)> + Clone, best: &mut f32) {
        let size = |(cell, bit): (Position, usize)| self.sizes[usize::from(cell)][bit];
        let total: f32 = choices.clone().map(size).sum();
        if total < *best {
            *best = total;
            self.split.clear();
            self.split.extend(choices.map(|choice| (choice.0, 1 << choice.1, size(choice) / total)));
        }
    }
}

/// Roughly two to the minus `exponent`, and the same on every platform, which `exp2` is not.
fn half_to_the(exponent: f32) -> f32 {
    f32::from_bits(1f32.to_bits() - (exponent.clamp(0.0, 30.0) * (1 << 23) as f32) as u32)
}

#[inline(always)]
fn freedoms<S: Simd>(simd: S, rows: &[Row]) -> Row {
    let mut totals = Row::default();
    let vectors = Vectors { simd };
    let mut total = vectors.splat(0);
    for row in rows {
        total += vectors.size_bits(vectors.load(row));
    }
    vectors.store(total, &mut totals);
    totals
}
