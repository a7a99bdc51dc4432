//! The general solver: finds and counts the solutions of any [`Model`]. See `docs/variant-solver.md`.
//!
//! A search starts with plain backtracking, adds implied constraints, and ends in a portfolio of SIMD backtracking and
//! clause learning (CDCL). It pays for each stage only once it has spent about as much as that costs to set up.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

mod arithmetic;
mod backtrack;
mod cases;
mod cdcl;
mod implied;
mod parallel;
mod portfolio;
mod scores;
mod scout;
mod simd;
mod symmetry;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::{backtrack::Backtracker, portfolio::Portfolio};
use crate::{
    digits::Digits,
    limits::{Stopped, Watch},
    model::Model,
    presolve::{Numbering, Presolved, presolve},
    propagate::{bits, bits::Mask, compile, meter::Meter, network::Network},
};

/// [`PATIENCE`] if there are sums, since innies and outies prune far more than the other implied constraints.
const PATIENCE_WITH_SUMS: u64 = 10;
/// The leaves (dead ends and solutions) after which implied constraints are added. Fewer would charge easy puzzles for
/// the set-up; more would waste search on hard ones.
const PATIENCE: u64 = 24;
/// The further leaves after which the portfolio takes over, with the same trade.
const LEAVES_BEFORE_PORTFOLIO: u64 = 32;
/// The same where the SIMD backtracker will run, whose nodes are cheaper.
const LEAVES_BEFORE_LANES: u64 = 2;
/// A stage that has covered this share of its tree gets four times the leaves, since the next would start from the
/// top.
const PROMISING_SHARE: f64 = 0.4;

/// What one search is to do.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Stop at this many solutions.
    pub limit: u64,
    /// Stop after this many nodes of this one search. It keeps the search on one thread.
    pub max_nodes: Option<u64>,
    /// A search that looks set to cover its whole tree within this many nodes may go on past `max_nodes`, up to here.
    pub overtime: u64,
    /// Try digits in an order drawn from this seed, which gives a random (not a uniform) solution.
    pub seed: Option<u64>,
    /// Do not lean to the solutions that are easiest to find, such as regions that are rows.
    pub wants_typical: bool,
    /// Look only among the solutions with the hidden values of the last that this solver found, if any.
    pub keeps_witness: bool,
}

impl Query {
    /// A count with a higher limit does not stop to fill [`Found::digits_seen`].
    pub const MOST_GATHERED: u64 = 50_000;

    /// Looks for up to `limit` solutions, in the usual order and with no budget of its own.
    pub fn up_to(limit: u64) -> Self {
        Self { limit, max_nodes: None, overtime: 0, seed: None, wants_typical: false, keeps_witness: false }
    }
}

/// What one search found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// At most the query's limit.
    pub count: u64,
    /// The first two solutions: a digit for each position, and any digit at a hole.
    pub solutions: Vec<Vec<u8>>,
    /// For each of those, values of the hidden variables that go with it.
    pub witnesses: Vec<Vec<u8>>,
    /// For each position, digits that it holds in some solution: at least those of the solutions counted, unless the
    /// query's limit is above [`Query::MOST_GATHERED`]. It is empty if there is no solution.
    pub digits_seen: Vec<Digits>,
    /// Whether the watch or the query's `max_nodes` ran out first.
    pub stopped: bool,
    /// The guesses of the backtrackers and the conflicts of the learners.
    pub nodes: u64,
    /// In units of a nanosecond or two, and the same on any processor. A node's work varies a hundredfold by method.
    pub work: u64,
}

impl Found {
    /// Whether a search for up to `limit` solutions counted them all.
    pub fn is_whole(&self, limit: u64) -> bool {
        !self.stopped && self.count < limit
    }

    fn record(&mut self, solution: impl ExactSizeIterator<Item = Mask> + Clone, limit: u64) {
        self.count += 1;
        if limit <= Query::MOST_GATHERED {
            self.gather(solution.clone());
        }
        if self.solutions.len() < 2 {
            self.solutions.push(solution.map(|digit| bits::smallest(digit) as u8).collect());
        }
    }

    fn gather(&mut self, sets: impl ExactSizeIterator<Item = Mask>) {
        self.digits_seen.resize(self.digits_seen.len().max(sets.len()), Digits::NONE);
        self.digits_seen.iter_mut().zip(sets).for_each(|(seen, set)| seen.0 |= set);
    }

    /// Adds the solutions of another part of the same tree.
    fn absorb(&mut self, other: Self, limit: u64) {
        self.count = self.count.saturating_add(other.count).min(limit);
        self.gather(other.digits_seen.iter().map(|seen| seen.0));
        self.solutions.extend(other.solutions);
        self.solutions.truncate(self.count.min(2) as usize);
    }

    /// Takes the outcome of a fresh attempt, unless that was cut short and has less to show.
    fn supersede(&mut self, attempt: Self) {
        if attempt.count >= self.count {
            *self = attempt;
        }
    }
}

/// A model's constraints, compiled once and searched from any starting domains.
///
/// A solver remembers where its searches were hard, so *which* solutions it finds first depends on its
/// earlier calls. The same calls on a new solver give the same results.
#[derive(Clone)]
pub struct Solver {
    network: Arc<Network>,
    has_implied: bool,
    /// Built by the first search that needs it.
    portfolio: Option<Arc<Portfolio>>,
    tree: Backtracker,
    /// The number of the model's own hidden variables.
    hidden: usize,
    numberings: Vec<Numbering>,
    /// All the hidden values of the latest solution, those of presolve too.
    witness: Vec<Digits>,
}

impl Solver {
    /// Compiles the board and the constraints. The model's `domains` play no part.
    pub fn new(model: &Model, watch: &Watch) -> Result<Self, Stopped> {
        watch.spend(0)?;
        let meter = &mut Meter::new(watch, u64::MAX);
        let (hidden, Presolved { model, numberings }) = (model.hidden.len(), presolve(model, meter)?);
        Ok(Self { hidden, numberings, ..Self::of(compile::compile(&model, meter)?) })
    }

    fn of(network: Network) -> Self {
        Self {
            tree: Backtracker::new(&network),
            network: Arc::new(network),
            has_implied: false,
            portfolio: None,
            hidden: 0,
            numberings: Vec::new(),
            witness: Vec::new(),
        }
    }

    /// Looks for solutions within `domains`, which has an entry for each position.
    pub fn search(&mut self, domains: &[Digits], query: &Query, watch: &Watch) -> Found {
        let mut found = Found::default();
        let pinned = query.keeps_witness.then(|| [domains, &self.witness].concat());
        let domains = pinned.as_deref().unwrap_or(domains);
        let mut meter = Meter::new(watch, query.max_nodes.unwrap_or(u64::MAX));
        let is_cut_short = query.limit > 0 && self.explore(domains, query, &mut found, &mut meter).is_err();
        found.stopped = is_cut_short && found.count < query.limit;
        (found.nodes, found.work) = (meter.nodes, meter.work);
        found.digits_seen.truncate(self.network.positions);
        for values in &mut found.solutions {
            self.witness =
                values[self.network.positions..].iter().map(|&value| Digits::only(value)).collect();
            self.numberings.iter().for_each(|numbering| numbering.fill(values));
            values.truncate(self.network.positions + self.hidden);
            found.witnesses.push(values.split_off(self.network.positions));
        }
        // The answer stands even if booking its last nodes exhausts the watch.
        meter.poll().ok();
        found
    }

    /// Whether its solutions have witnesses to [keep](Query::keeps_witness).
    pub fn has_hidden(&self) -> bool {
        self.network.has_hidden()
    }

    /// Removes from `domains` what the constraints rule out without a guess, and returns whether a solution
    /// is still possible; if not, `domains` is left as it was. If one digit is left in every cell, that
    /// is a solution.
    pub fn propagate(&mut self, domains: &mut [Digits], watch: &Watch) -> Result<bool, Stopped> {
        if !self.tree.start(&self.network, domains, &mut Meter::new(watch, u64::MAX))? {
            return Ok(false);
        }
        let (cells, hidden) = self.tree.domains().split_at(self.network.positions);
        let are_fixed = |domains: &[Mask]| domains.iter().all(|&domain| bits::is_fixed(domain));
        if are_fixed(hidden) || !are_fixed(cells) {
            domains.iter_mut().zip(cells).for_each(|(domain, &left)| domain.0 &= left);
            return Ok(true);
        }
        // A full grid is a solution only if it has a witness.
        let found = self.search(domains, &Query::up_to(1), watch);
        let Some(grid) = found.solutions.first() else {
            return if found.stopped { Err(Stopped) } else { Ok(false) };
        };
        domains.iter_mut().zip(grid).for_each(|(domain, &digit)| *domain &= Digits::only(digit));
        Ok(true)
    }

    fn explore(
        &mut self,
        domains: &[Digits],
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.tree.scores.seed(query.seed);
        if !self.has_implied {
            let patience = if implied::has_sums(&self.network) { PATIENCE_WITH_SUMS } else { PATIENCE };
            if self.backtrack(domains, query.limit, patience, found, meter)? {
                return Ok(());
            }
            self.add_implied(meter)?;
        }
        let leaves =
            if simd::Program::covers(&self.network) { LEAVES_BEFORE_LANES } else { LEAVES_BEFORE_PORTFOLIO };
        if self.backtrack(domains, query.limit, leaves, found, meter)? {
            return Ok(());
        }
        if query.seed.is_none()
            && let Some(filled) = symmetry::with_a_house_filled(&self.network, domains)
        {
            let (mut attempt, limit) =
                (Found::default(), query.limit.div_ceil(symmetry::renamings(&self.network)));
            let result = self.explore(&filled, &Query { limit, ..*query }, &mut attempt, meter);
            found.supersede(symmetry::with_renamings(attempt, &self.network, query.limit));
            return result;
        }
        let portfolio = self.portfolio.get_or_insert_with(|| Arc::new(Portfolio::new(&self.network)));
        portfolio.search(&self.tree, domains, query, found, meter)
    }

    fn add_implied(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let own = self.network.propagators.len();
        implied::add_equations(&mut self.network, meter)?;
        self.tree.scores.add_priors(&self.network.propagators[own..]);
        self.has_implied = true;
        Ok(())
    }

    /// Searches from the top for about so many leaves, and returns whether that settled the question.
    fn backtrack(
        &mut self,
        domains: &[Digits],
        limit: u64,
        leaves: u64,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        if !self.tree.start(&self.network, domains, meter)? {
            return Ok(true);
        }
        let mut attempt = Found::default();
        let go_on = |tree: &Backtracker, _: &Meter| {
            tree.leaves < if tree.share_done < PROMISING_SHARE { leaves } else { 4 * leaves }
        };
        let finished = self.tree.advance(&self.network, limit, &mut attempt, meter, go_on);
        found.supersede(attempt);
        finished
    }
}
