//! The branching heuristic, a relative of dom/wdeg: the cell with the most recent failures per candidate. Failures are
//! counted on cells and digits rather than on constraints, and decay as in VSIDS.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

use fearless_simd::{Level, dispatch};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{
    model::{MAX_VARIABLES, Position},
    propagate::{
        bits::{Mask, ones},
        lists::Lists,
        network::Network,
        propagators::Propagator,
    },
};

/// The failures after which an old one counts for about a third of a new one. Less follows the present subtree more
/// closely, on less evidence.
const MEMORY: f32 = 1500.0;
/// A cell's starting score, in failures, for each constraint on two cells; a longer constraint gives less. More trusts
/// the puzzle's shape for longer before failures take over.
const PRIOR: f32 = 3.0;
/// The share of [`PRIOR`] for each of the first four binary constraints of a cell.
const LINK_PRIOR: f32 = 1.0;
/// A hidden variable's score before its constraints count, where a cell's is 1. It keeps idle ones for the end.
const HIDDEN_PRIOR: f32 = 0.01;
/// What a failure adds to its digit's score, where its cell gets 1. More keeps the search on one digit for longer.
const DIGIT_BLAME: f32 = 0.2;
/// What a failure adds to the first cell that it fixed, and the share of that for each next one. The later ones follow
/// from the earlier, so they make poorer guesses.
const FIRST_FIXED_BLAME: f32 = 3.0;
const FIXED_BLAME_FADE: f32 = 0.9;
/// What a guess at the place of a key digit counts for, where a guess in one of those cells counts 1.
const KEY_WEIGHT: f32 = 2.0;
/// The resolution of [`Scores::rank`], which is that of the SIMD table of logarithms.
pub(super) const RANKS_PER_DOUBLING: u16 = 16;

/// A digit in a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub cell: Position,
    pub digit: Mask,
}

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub candidate: Candidate,
    /// The candidate whose score rises if the other branch, without `candidate`, fails.
    pub alternative: Candidate,
    /// The candidate is one of this many choices.
    pub choices: u32,
}

impl Guess {
    /// The digit goes in one of the two cells.
    pub fn between(cell: Position, other: Position, digit: Mask) -> Self {
        Self {
            candidate: Candidate { cell, digit },
            alternative: Candidate { cell: other, digit },
            choices: 2,
        }
    }
}

#[derive(Clone)]
pub(super) struct Scores {
    pub cells: Vec<f32>,
    digits: [f32; Mask::BITS as usize],
    /// The digit that fails most, and what holding it adds to a cell's score.
    hot_digit: Mask,
    hot_bonus: f32,
    /// What the next failure counts for.
    bump: f32,
    /// The [key digits](crate::propagate::propagators::Sequence::key_digits), with the cells of which one holds each.
    keys: Vec<(Mask, Vec<Position>)>,
    random: Option<Pcg32>,
    level: Level,
}

impl Scores {
    pub fn new(network: &Network) -> Self {
        let mut scores = Self {
            cells: vec![1.0; network.cells()],
            digits: Default::default(),
            hot_digit: 0,
            hot_bonus: 0.0,
            bump: 1.0,
            keys: Vec::new(),
            random: None,
            level: Level::new(),
        };
        scores.cells[network.positions..].fill(HIDDEN_PRIOR);
        scores.add_priors(&network.propagators);
        scores
    }

    /// With a seed, digits are picked at random.
    pub fn seed(&mut self, seed: Option<u64>) {
        self.random = seed.map(Pcg32::seed_from_u64);
    }

    pub fn add_priors(&mut self, propagators: &[Propagator]) {
        for propagator in propagators {
            let weight = match propagator {
                Propagator::Links(links) => LINK_PRIOR * links.arc_count().min(4) as f32,
                _ => 2.0 / propagator.cells().len().max(2) as f32,
            };
            propagator.cells().iter().for_each(|&cell| self.suspect(cell, PRIOR * weight));
            if let Propagator::Sequence(sequence) = propagator {
                self.keys.extend(sequence.key_digits());
            }
            if let Propagator::Sum(sum) = propagator {
                // A heavily weighted cell, such as the tens of a pill arrow, moves the total most.
                for (weight, cells) in sum.parts().filter(|(weight, _)| weight.abs() > 1) {
                    cells.iter().for_each(|&cell| self.suspect(cell, PRIOR * weight.abs().min(10) as f32));
                }
            }
        }
    }

    /// Adds a share of one failure to a cell's score.
    fn suspect(&mut self, cell: Position, share: f32) {
        self.cells[usize::from(cell)] += share * self.bump;
    }

    /// Blames the cells that a failed branch had fixed, in that order. A short search has too few failures to learn from
    /// its guesses alone.
    pub fn blame_fixed(&mut self, cells: impl Iterator<Item = Position>) {
        let mut share = FIRST_FIXED_BLAME;
        for cell in cells {
            self.suspect(cell, share);
            share *= FIXED_BLAME_FADE;
        }
    }

    pub fn blame(&mut self, Candidate { cell, digit }: Candidate) {
        self.suspect(cell, 1.0);
        let score = &mut self.digits[(digit.trailing_zeros() % Mask::BITS) as usize];
        *score += self.bump * DIGIT_BLAME;
        if *score > self.hot_bonus {
            (self.hot_digit, self.hot_bonus) = (digit, *score);
        }
        self.bump *= 1.0 + 1.0 / MEMORY;
        if self.bump > 1e6 {
            // The floor keeps every rating a positive, normal number.
            self.cells
                .iter_mut()
                .chain(&mut self.digits)
                .for_each(|score| *score = *score / self.bump + 0.01);
            (self.hot_bonus, self.bump) = (self.hot_bonus / self.bump, 1.0);
        }
    }

    /// The best of the first few cells, whose domains these are. Returns `None` if they are all fixed.
    pub fn best_among(&self, domains: &[Mask]) -> Option<Position> {
        best_cell(self.level, domains, &self.cells, self.hot_digit, self.hot_bonus)
    }

    /// Returns `None` if every cell is fixed.
    pub fn choose(&mut self, domains: &[Mask], groups: &Lists<Position>, digits: u8) -> Option<Guess> {
        let cell = self.best_among(domains)?;
        let domain = domains[usize::from(cell)];
        let (choices, houses) =
            (domain.count_ones(), groups.iter().filter(|group| group.len() == usize::from(digits)));
        if let Some(guess) = self.place_key(self.of(cell, domain) / choices as f32, domains) {
            return Some(guess);
        }
        // Until a guess has failed, the scores are not worth a look at every house.
        if choices > 2
            && self.hot_digit != 0
            && let Some(guess) =
                self.two_places(2.0 * self.of(cell, domain) / choices as f32, domains, houses)
        {
            return Some(guess);
        }
        Some(self.guess_in(cell, domain))
    }

    pub fn guess_in(&mut self, cell: Position, domain: Mask) -> Guess {
        let digit = self.pick(domain);
        let alternative = Candidate { cell, digit: self.hottest(domain & !digit) };
        Guess { candidate: Candidate { cell, digit }, alternative, choices: domain.count_ones() }
    }

    pub fn hot_digit(&self) -> Mask {
        self.hot_digit
    }

    /// Scores in 16 bits, for the SIMD backtracker: the logarithm of each, without the hot digit and with it. Every
    /// rank is above 1,000, so the logarithm of a domain's size can be subtracted.
    #[inline(always)]
    pub fn rank(&self, ranks: &mut [Vec<u16>; 2]) {
        const SHIFT: u32 = f32::MANTISSA_DIGITS - 1 - RANKS_PER_DOUBLING.ilog2();
        for (ranks, bonus) in ranks.iter_mut().zip([0.0, self.hot_bonus]) {
            ranks.resize(self.cells.len(), 0);
            for (rank, score) in ranks.iter_mut().zip(&self.cells) {
                *rank = ((score + bonus).to_bits() >> SHIFT) as u16;
            }
        }
    }

    /// The digit of `digits` to try first.
    pub fn pick(&mut self, digits: Mask) -> Mask {
        let Some(random) = &mut self.random else { return self.hottest(digits) };
        let index = (u64::from(random.next_u32()) * u64::from(digits.count_ones())) >> 32;
        ones(digits).nth(index as usize).map_or(digits, |bit| 1 << bit)
    }

    fn of(&self, cell: Position, digits: Mask) -> f32 {
        self.cells[usize::from(cell)] + if digits & self.hot_digit != 0 { self.hot_bonus } else { 0.0 }
    }

    /// The one of these digits that has failed most, or else the smallest.
    pub fn hottest(&self, digits: Mask) -> Mask {
        ones(digits).min_by_key(|&bit| !self.digits[bit].to_bits()).map_or(0, |bit| 1 << bit)
    }

    /// The best guess at the place of a key digit, if its score per place passes `best`.
    fn place_key(&self, mut best: f32, domains: &[Mask]) -> Option<Guess> {
        let mut choice = None;
        for &(digit, ref cells) in &self.keys {
            let places = || cells.iter().copied().filter(|&cell| domains[usize::from(cell)] & digit != 0);
            let Some(cell) = places().max_by_key(|&cell| self.cells[usize::from(cell)].to_bits()) else {
                continue;
            };
            let choices = places().count() as u32;
            let rating = KEY_WEIGHT * self.cells[usize::from(cell)] / choices as f32;
            if let Some(other) = places().find(|&other| other != cell).filter(|_| rating > best) {
                (best, choice) = (rating, Some(Guess { choices, ..Guess::between(cell, other, digit) }));
            }
        }
        choice
    }

    /// The best guess among the digits with two places in a house, if its score reaches `best`.
    fn two_places<'a>(
        &self,
        mut best: f32,
        domains: &[Mask],
        houses: impl Iterator<Item = &'a [Position]>,
    ) -> Option<Guess> {
        let mut choice = None;
        for house in houses {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for &cell in house {
                let domain = domains[usize::from(cell)];
                (once, twice, thrice) = (once | domain, twice | (once & domain), thrice | (twice & domain));
            }
            let paired = twice & !thrice;
            for &cell in if paired == 0 { &[] } else { house } {
                let digits = domains[usize::from(cell)] & paired;
                let score = self.of(cell, digits) * f32::from(u8::from(digits != 0));
                if score >= best {
                    (best, choice) = (score, Some((house, cell, digits)));
                }
            }
        }
        let (house, cell, digits) = choice?;
        let digit = self.hottest(digits);
        let other =
            *house.iter().find(|&&other| other != cell && domains[usize::from(other)] & digit != 0)?;
        Some(Guess::between(cell, other, digit))
    }
}

/// The open cell with the highest score per candidate, where holding `hot_digit` adds `bonus`.
fn best_cell(
    level: Level,
    domains: &[Mask],
    scores: &[f32],
    hot_digit: Mask,
    bonus: f32,
) -> Option<Position> {
    // A rating's lowest bits make way for its cell, so that one maximum, which vectorises, finds both.
    const CELL_BITS: u32 = MAX_VARIABLES.next_power_of_two() as u32 - 1;
    let best = dispatch!(level, _ => {
        let mut best = 0;
        for cell in 0..domains.len().min(scores.len()) {
            let size = domains[cell].count_ones();
            let score = scores[cell] + if domains[cell] & hot_digit != 0 { bonus } else { 0.0 };
            let rating = (score / size as i32 as f32).to_bits() & !CELL_BITS | (CELL_BITS - cell as u32);
            best = best.max(if size > 1 { rating } else { 0 });
        }
        best
    });
    (best != 0).then_some((CELL_BITS - (best & CELL_BITS)) as Position)
}
