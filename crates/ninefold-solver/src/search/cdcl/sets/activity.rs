//! VSIDS on candidates: how much each has had to do with recent conflicts.

use super::clauses::Literal;
use crate::{
    model::Position,
    propagate::bits::{Mask, is_fixed, ones},
    search::{cdcl::bump::Bump, scores::Scores},
};

/// The best cell's starting weight, in conflicts. More follows backtracking's order for longer.
const PRIOR: f32 = 5.0;
/// The length of a clause whose conflict counts once. A shorter one prunes more, so its conflict counts for more.
const USUAL_LENGTH: f32 = 10.0;

#[derive(Clone)]
pub(super) struct Activity {
    /// For each cell, a weight for each digit.
    weights: Vec<[f32; Mask::BITS as usize]>,
    /// For each cell, the highest of its weights.
    highest: Vec<f32>,
    /// For each cell, its literal in the latest conflict that it had a part in.
    blamed: Vec<Mask>,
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
        let weights = highest.iter().zip(domains).map(weigh).collect();
        Self { weights, highest, blamed: vec![0; domains.len()], bump: Bump::new() }
    }

    /// Bumps the literals of one conflict. A literal that rules out a single digit bumps that digit instead of its own.
    pub fn credit(&mut self, literals: impl Iterator<Item = Literal>, clause_length: usize, root: &[Mask]) {
        let bump = self.bump.size * (USUAL_LENGTH / clause_length.max(1) as f32).sqrt();
        for Literal { cell, digits } in literals {
            let cell = usize::from(cell);
            self.blamed[cell] = digits;
            let denied = root[cell] & !digits;
            for bit in ones(if denied != 0 && is_fixed(denied) { denied } else { digits }) {
                self.weights[cell][bit] += bump;
                self.highest[cell] = self.highest[cell].max(self.weights[cell][bit]);
            }
        }
        self.bump.raise(self.weights.iter_mut().flatten().chain(&mut self.highest));
    }

    /// A guess in the most active cell: its latest literal, which the learned clauses speak of, or else its most active
    /// digit.
    pub fn guess(&self, domains: &[Mask]) -> Option<Literal> {
        let (cell, digit) = self.most_active(domains)?;
        let domain = domains[usize::from(cell)];
        let blamed = domain & self.blamed[usize::from(cell)];
        Some(Literal { cell, digits: if blamed == 0 || blamed == domain { digit } else { blamed } })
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
