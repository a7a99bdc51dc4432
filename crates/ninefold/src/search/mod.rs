//! The general solver: finds and counts the solutions of any [`Model`]. See `docs/variant-solver.md`.

mod backtrack;
mod bits;
mod compile;
mod engine;
mod kernels;
mod lists;
mod meter;
mod network;
mod sight;
mod store;
#[cfg(test)]
mod tests;

use self::{backtrack::Backtracker, bits::Mask, engine::Engine, meter::Meter, network::Network};
use crate::{
    grid::Digits,
    limits::{Stopped, Watch},
    model::Model,
};

/// What one search is to do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Stop after this many nodes of this one search. It keeps the search on one thread.
    pub max_nodes: Option<u64>,
    /// Try digits in an order drawn from this seed, which gives a random (not a uniform) solution.
    pub seed: Option<u64>,
}

impl Query {
    pub fn up_to(limit: u64) -> Self {
        Self { limit, max_nodes: None, seed: None }
    }
}

/// What one search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Found {
    /// At most the query's limit. Below the limit and not `stopped`, it is exact.
    pub count: u64,
    /// The first two solutions: a digit for each position, and any digit at a hole.
    pub solutions: Vec<Vec<u8>>,
    /// Whether the watch or the query's `max_nodes` ran out first.
    pub stopped: bool,
    pub nodes: u64,
}

impl Found {
    fn record(&mut self, solution: &[Mask]) {
        self.count += 1;
        if self.solutions.len() < 2 {
            self.solutions.push(solution.iter().map(|&digit| bits::smallest(digit) as u8).collect());
        }
    }
}

/// A model's constraints, compiled once and searched from any starting domains.
///
/// A solver remembers where its searches were hard, so *which* solutions it finds first depends on its
/// earlier calls. The same calls on a new solver give the same results.
#[derive(Clone)]
pub(crate) struct Solver {
    network: Network,
    engine: Engine,
    backtracker: Backtracker,
    holes: Vec<bool>,
}

impl Solver {
    /// Compiles the board and the constraints. The model's `domains` play no part.
    pub fn new(model: &Model, watch: &Watch) -> Result<Self, Stopped> {
        watch.spend(0)?;
        let network = compile::compile(model, &mut Meter::new(watch, u64::MAX))?;
        let holes = (0..network.cells()).map(|position| model.board.is_hole(position)).collect();
        Ok(Self { engine: Engine::new(&network), backtracker: Backtracker::new(&network), network, holes })
    }

    /// Looks for solutions within `domains`, which has an entry for each position.
    pub fn search(&mut self, domains: &[Digits], query: &Query, watch: &Watch) -> Found {
        let mut found = Found::default();
        let mut meter = Meter::new(watch, query.max_nodes.unwrap_or(u64::MAX));
        found.stopped = query.limit > 0 && self.explore(domains, query, &mut found, &mut meter).is_err();
        found.nodes = meter.nodes;
        // The answer stands even if booking its last nodes exhausts the watch.
        meter.poll().ok();
        found
    }

    /// Removes from `domains` what the constraints rule out without a guess, and returns whether a solution
    /// is still possible; if not, `domains` is left as it was. If one digit is left in every cell, that
    /// is a solution.
    pub fn propagate(&mut self, domains: &mut [Digits], watch: &Watch) -> Result<bool, Stopped> {
        let consistent = self.start(domains, &mut Meter::new(watch, u64::MAX))?;
        if consistent {
            domains.iter_mut().zip(self.engine.store.domains()).for_each(|(domain, &left)| domain.0 &= left);
        }
        Ok(consistent)
    }

    fn start(&mut self, domains: &[Digits], meter: &mut Meter) -> Result<bool, Stopped> {
        meter.poll()?;
        let cells = domains.iter().zip(&self.network.allowed).zip(&self.holes);
        let start: Vec<Mask> =
            cells.map(|((domain, allowed), &hole)| (domain.0 | Mask::from(hole)) & allowed).collect();
        self.engine.start(&self.network, &start, meter)
    }

    fn explore(
        &mut self,
        domains: &[Digits],
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        if self.start(domains, meter)? {
            self.backtracker.run(&self.network, &mut self.engine, query, found, meter)?;
        }
        Ok(())
    }
}
