//! Depth-first search, led by where it has failed before.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{
    Found, Query,
    bits::{Mask, lowest, ones},
    engine::Engine,
    meter::Meter,
    network::Network,
};
use crate::{limits::Stopped, model::Position};

const NODES_BETWEEN_REPORTS: u64 = 1 << 16;

/// A digit on trial in a cell.
#[derive(Clone, Copy)]
struct Guess {
    cell: Position,
    digit: Mask,
    /// The length of the trail before the guess.
    changes: usize,
    /// The share of the whole tree that is left for the cell's other digits.
    share_left: f64,
}

#[derive(Clone)]
pub(super) struct Backtracker {
    /// For each cell, how often a guess there has failed; old failures fade.
    scores: Vec<f32>,
    failures: u32,
    guesses: Vec<Guess>,
}

impl Backtracker {
    pub fn new(network: &Network) -> Self {
        let readers =
            |cell| network.readers[cell].iter().map(|readers| readers.kernels.count_ones()).sum::<u32>();
        let scores = (0..network.cells()).map(|cell| 1.0 + readers(cell) as f32).collect();
        Self { scores, failures: 0, guesses: Vec::new() }
    }

    /// Lists the solutions below the engine's state, in which propagation has finished.
    pub fn run(
        &mut self,
        network: &Network,
        engine: &mut Engine,
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut random = query.seed.map(Pcg32::seed_from_u64);
        let (mut consistent, mut share, mut share_done) = (true, 1.0, 0.0);
        self.guesses.clear();
        loop {
            meter.add_work(network.cells())?;
            let choice = if consistent { self.choose(engine.store.domains()) } else { None };
            let step = if let Some(cell) = choice {
                meter.add_node()?;
                if meter.nodes.is_multiple_of(NODES_BETWEEN_REPORTS) {
                    meter.watch.report(found.count, share_done);
                }
                let domain = engine.store.get(cell);
                let digit = random.as_mut().map_or(lowest(domain), |random| any_digit(domain, random));
                let taken = share / f64::from(domain.count_ones());
                self.guesses.push(Guess {
                    cell,
                    digit,
                    changes: engine.store.trail().len(),
                    share_left: share - taken,
                });
                share = taken;
                engine.store.keep(cell, digit)
            } else {
                if consistent {
                    found.record(engine.store.domains());
                    if found.count >= query.limit {
                        return Ok(());
                    }
                }
                share_done += share;
                let Some(guess) = self.guesses.pop() else { return Ok(()) };
                if !consistent {
                    self.blame(guess.cell);
                }
                share = guess.share_left;
                engine.undo_to(guess.changes);
                engine.store.keep(guess.cell, !guess.digit)
            };
            consistent = step.is_ok() && engine.propagate(network, meter)?;
        }
    }

    /// The open cell with the highest score per candidate.
    fn choose(&self, domains: &[Mask]) -> Option<Position> {
        let (mut best, mut best_rating) = (None, 0.0);
        for (cell, (&domain, &score)) in domains.iter().zip(&self.scores).enumerate() {
            let size = domain.count_ones();
            let rating = if size > 1 { score / size as f32 } else { 0.0 };
            if rating > best_rating {
                (best, best_rating) = (Some(cell as Position), rating);
            }
        }
        best
    }

    fn blame(&mut self, cell: Position) {
        self.scores[usize::from(cell)] += 1.0;
        self.failures += 1;
        if self.failures == 1 << 14 {
            self.failures = 0;
            self.scores.iter_mut().for_each(|score| *score = *score / 2.0 + 1.0);
        }
    }
}

fn any_digit(domain: Mask, random: &mut Pcg32) -> Mask {
    let index = (u64::from(random.next_u32()) * u64::from(domain.count_ones())) >> 32;
    ones(domain).nth(index as usize).map_or(domain, |bit| 1 << bit)
}
