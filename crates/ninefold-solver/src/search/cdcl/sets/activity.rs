//! VSIDS on candidates: how much each has had to do with recent conflicts.

use super::clauses::Literal;
use crate::{
    model::Position,
    propagate::bits::{Mask, is_fixed, ones},
    search::{cdcl::bump::Bump, scores::Scores},
};

/// The best cell's starting weight, in conflicts. More follows backtracking's order for longer.
const PRIOR: f32 = 5.0;

#[derive(Clone)]
pub(super) struct Activity {
    /// For each cell, a weight for each digit.
    weights: Vec<[f32; Mask::BITS as usize]>,
    /// For each cell, the highest of its weights.
    highest: Vec<f32>,
    bump: Bump,
}

impl Activity {
    /// Starts from what backtracking has found out, and from the digits that it would try first.
    pub fn new(mut scores: Scores, domains: &[Mask]) -> Self {
        let top = scores.cells.iter().copied().fold(1.0, f32::max);
        let highest: Vec<f32> = scores.cells.iter().map(|score| PRIOR * score / top).collect();
        let weigh = |(&weight, &domain): (&f32, &Mask)| {
            let first = scores.pick(domain);
            std::array::from_fn(|bit| if first == 1 << bit { weight } else { weight / 2.0 })
        };
        Self { weights: highest.iter().zip(domains).map(weigh).collect(), highest, bump: Bump::new() }
    }

    /// Bumps the literals of one conflict. A literal that rules out a single digit bumps that digit instead of its own.
    pub fn credit(&mut self, literals: impl Iterator<Item = Literal>, root: &[Mask]) {
        for Literal { cell, digits } in literals {
            let cell = usize::from(cell);
            let denied = root[cell] & !digits;
            for bit in ones(if denied != 0 && is_fixed(denied) { denied } else { digits }) {
                self.weights[cell][bit] += self.bump.size;
                self.highest[cell] = self.highest[cell].max(self.weights[cell][bit]);
            }
        }
        self.bump.raise(self.weights.iter_mut().flatten().chain(&mut self.highest));
    }

    /// The open candidate with the highest activity divided by the size of its cell's domain.
    pub fn most_active(&self, domains: &[Mask]) -> Option<(Position, Mask)> {
        let (mut best, mut choice) = (0.0, None);
        for (cell, (&domain, &highest)) in domains.iter().zip(&self.highest).enumerate() {
            if (highest > 2.0 * best) & !is_fixed(domain) {
                let size = domain.count_ones() as f32;
                for bit in ones(domain) {
                    if self.weights[cell][bit] > best * size {
                        (best, choice) = (self.weights[cell][bit] / size, Some((cell as Position, 1 << bit)));
                    }
                }
            }
        }
        choice
    }
}
