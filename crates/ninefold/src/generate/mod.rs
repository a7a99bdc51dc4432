//! Makes puzzles to order. See `docs/generating.md`.
//!
//! A [`Request`] is read into a [`Plan`]. Plain 9×9s are dug on the vector kernel, those with 17 givens come from a
//! catalogue and those with 18 or 19 from a neighbourhood search, and the setter makes everything else. A puzzle
//! depends only on the plan, the seed and its number: every random stream is seeded from these, and all bounds
//! count work.

mod classic;
mod clues;
mod daily;
mod effort;
mod flow;
mod gap;
pub(crate) mod miner;
mod outlook;
mod plan;
mod rating;
mod refusal;
mod request;
mod setter;
mod seventeen;
mod span;
mod sparse;
#[cfg(test)]
mod tests;
mod variant;

use std::ops::Range;

use ninefold_solver::limits::Watch;
pub use request::Request;
use sha2::{Digest, Sha256};
pub use variant::Variant;

use self::{classic::Digger, effort::Effort, plan::Plan, seventeen::Catalogue};
use crate::{document::Document, error::Result, logic::Band, random::Random};

/// A finished puzzle, with its solution stored.
pub(crate) struct Generated(pub Document);

impl Generated {
    fn new(mut document: Document, givens: &[u8], solution: &[u8]) -> Self {
        document.givens = document.board.fill(|at| givens[at]);
        document.solution = Some(document.board.fill(|at| solution[at]));
        Self(document)
    }
}

enum Method {
    Dig(Box<Digger>),
    Catalogue(Catalogue),
    Descend,
    Set,
}

/// A checked request, with the method that will meet it.
pub(crate) struct PreparedRequest {
    pub plan: Plan,
    pub fingerprint: String,
    method: Method,
}

/// A sequence of puzzles that are addressed by number.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    pub seed: u64,
    pub is_daily: bool,
}

impl PreparedRequest {
    pub fn new(request: &Request) -> Result<Self> {
        let (mut plan, fingerprint) = refusal::checked_plan(request)?;
        let method = match Catalogue::for_request(request, &mut plan)? {
            Some(catalogue) => Method::Catalogue(catalogue),
            None if sparse::suits(&plan) => Method::Descend,
            None => Digger::new(&plan).map_or(Method::Set, |digger| Method::Dig(Box::new(digger))),
        };
        if matches!(method, Method::Set) && request.spec.is_none() {
            refusal::check_small_board(request, &plan)?;
        }
        Ok(Self { plan, fingerprint, method })
    }

    /// How many puzzles are best made in one call. The last digs of a batch leave the kernel's lanes idle, so quick
    /// puzzles come in large batches. The sizes are set by hand, and no puzzle depends on them.
    pub fn batch_size(&self) -> u64 {
        let is_quick = self.plan.target.is_band_alone() && !self.plan.givens.span().is_bounded();
        match self.method {
            Method::Dig(_) if is_quick && self.plan.level.is_some() => 64,
            Method::Dig(_) if is_quick && self.plan.target.floor() <= Band::Medium => 1024,
            Method::Dig(_) if is_quick && self.plan.target.floor() == Band::Hard => 64,
            Method::Dig(_) | Method::Catalogue(_) => 16,
            Method::Descend | Method::Set => 1,
        }
    }

    pub fn fill(&self, series: Series, numbers: Range<u64>, watch: &Watch) -> Vec<Result<Generated>> {
        let random = |number| self.random(series, Some(number));
        match &self.method {
            Method::Dig(digger) => digger.dig(&self.plan, numbers.map(random), watch),
            Method::Catalogue(catalogue) => {
                let order = catalogue.shuffled(self.random(series, None));
                let entry = |number: u64| order[(number % order.len() as u64) as usize];
                numbers
                    .map(|number| seventeen::serve(&self.plan, entry(number), random(number), watch))
                    .collect()
            }
            Method::Descend => {
                numbers.map(|number| sparse::descend(&self.plan, random(number), watch)).collect()
            }
            Method::Set => numbers
                .map(|number| setter::set(&self.plan, random(number), Effort::new(&self.plan, watch)))
                .collect(),
        }
    }

    /// The random stream for one puzzle, or for a whole series. The request is hashed in, or else one day's easy
    /// and hard puzzles would share a solution.
    fn random(&self, series: Series, number: Option<u64>) -> Random {
        let hash = Sha256::new()
            .chain_update(&self.fingerprint)
            .chain_update([
                u8::from(series.is_daily),
                u8::from(self.plan.minimal),
                u8::from(number.is_some()),
            ])
            .chain_update(series.seed.to_le_bytes())
            .chain_update(number.unwrap_or(0).to_le_bytes())
            .finalize();
        Random::new(u64::from_le_bytes(std::array::from_fn(|byte| hash[byte])))
    }
}
