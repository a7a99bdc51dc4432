//! CDCL for any model, in the manner of lazy clause generation. A literal says that a cell holds one of a set of digits
//! (a signed clause). The propagators run as they always do and are explained on demand, so no constraint needs an
//! encoding. What is learned holds for one search's starting domains only.
//!
//! The constants were set by hand; see "Tuned constants" in `docs/variant-solver.md`.

mod activity;
mod analysis;
mod clauses;
mod history;
mod hunches;
mod reasons;
mod simplify;
mod tabulate;

use std::sync::Arc;

use self::{
    activity::Activity,
    analysis::Analysis,
    clauses::{Clauses, Literal},
    hunches::Hunches,
    reasons::ImplicationGraph,
    simplify::simplify,
};
use crate::{
    limits::Stopped,
    propagate::{
        bits::{Mask, ones},
        domains::Domains,
        engine::Engine,
        meter::Meter,
        network::Network,
        store::Cause,
    },
    search::{Found, scores::Scores},
};

/// The conflicts between restarts are this many times a term of Luby's sequence. Fewer would leave bad early guesses
/// sooner, and repeat more propagation.
const RESTART_UNIT: u32 = 100;
/// At this many learned clauses, the next restart drops the worse half. More clauses prune more and propagate more
/// slowly.
const FIRST_MAX_CLAUSES: usize = 3000;
/// What that bound rises by after each reduction.
const MAX_CLAUSES_STEP: usize = 1000;
/// It also reduces once so many literals have been added, which bounds a learner's memory.
const MAX_NEW_LITERALS: usize = 400_000;

#[derive(Clone)]
pub(in crate::search) struct SetLearner {
    network: Arc<Network>,
    engine: Engine,
    clauses: Clauses,
    analysis: Analysis,
    activity: Activity,
    /// `None` if the query wants a typical solution.
    hunches: Option<Hunches>,
    conflicts: u64,
    restarts: u32,
    next_restart: u64,
    max_clauses: usize,
    max_literals: usize,
}

impl SetLearner {
    /// Takes over from an engine in which propagation has finished.
    pub fn new(network: &Network, engine: &Engine, scores: Scores, wants_typical: bool) -> Self {
        let mut engine = engine.clone();
        engine.forget_trail();
        let mut clauses = Clauses::new(engine.store.domains(), network.most_values);
        let network = Arc::new(simplify(network, &engine.store, &mut clauses));
        engine.wake_all(&network);
        Self {
            analysis: Analysis::new(engine.store.clone()),
            activity: Activity::new(scores, engine.store.domains()),
            hunches: (!wants_typical).then(Hunches::default),
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            max_clauses: clauses.len() + FIRST_MAX_CLAUSES,
            max_literals: clauses.literal_count() + MAX_NEW_LITERALS,
            clauses,
            engine,
            network,
        }
    }

    /// Searches until the meter shows this much work. Returns whether it has finished or reached the limit.
    pub fn advance(
        &mut self,
        limit: u64,
        found: &mut Found,
        meter: &mut Meter,
        until: u64,
    ) -> Result<bool, Stopped> {
        let network = &*Arc::clone(&self.network);
        while meter.work < until {
            let consistent = self.engine.propagate(network, &mut self.clauses, meter)?;
            let work =
                std::mem::take(&mut self.clauses.work) + std::mem::take(&mut self.analysis.replay.work);
            meter.add_work(work + network.cells())?;
            if !consistent {
                meter.add_node()?;
                if self.depth() == 0 || !self.learn_from_conflict(network) {
                    return Ok(true);
                }
                continue;
            }
            if self.conflicts >= self.next_restart || self.clauses.literal_count() > self.max_literals {
                self.restart();
            }
            if self.depth() == 0 {
                self.settle_root();
            }
            if !self.guess() {
                found.record(self.engine.store.domains().iter().copied(), limit);
                if found.count >= limit || !self.rule_out_solution() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Gives half the digits of the most active cell to a new learner, which keeps what this one knows.
    pub fn split(&mut self) -> Option<Self> {
        // With only hidden variables open it cannot split, and must not lose its guesses for trying.
        self.activity.most_active(&self.clauses.root[..self.network.positions])?;
        self.undo_to(0);
        let (cell, _) = self.activity.most_active(&self.engine.store.domains()[..self.network.positions])?;
        let half = ones(self.engine.store.get(cell)).step_by(2).map(|bit| 1 << bit).sum::<Mask>();
        let mut other = self.clone();
        self.assert(Literal { cell, digits: half }, Cause::Guess);
        other.assert(Literal { cell, digits: !half }, Cause::Guess);
        Some(other)
    }

    fn depth(&self) -> usize {
        self.clauses.history.guesses.len()
    }

    /// Takes what holds without a guess as given, so that no clause needs to mention it.
    fn settle_root(&mut self) {
        for change in self.engine.store.trail() {
            self.clauses.root[usize::from(change.cell)] = change.after;
            self.analysis.replay.settle(change.cell, change.after);
        }
        self.engine.forget_trail();
        self.clauses.history.clear();
        if self.clauses.len() >= self.max_clauses || self.clauses.literal_count() > self.max_literals {
            self.clauses.reduce(self.conflicts, &self.engine.store);
            self.max_clauses += MAX_CLAUSES_STEP;
            self.max_literals = self.clauses.literal_count() + MAX_NEW_LITERALS;
        }
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.conflicts + u64::from(RESTART_UNIT) * u64::from(luby(self.restarts));
        if let Some(hunches) = &mut self.hunches {
            *hunches = Hunches::for_restart(&self.network, self.restarts, self.conflicts);
        }
        self.undo_to(0);
    }

    /// Returns false if every cell is fixed.
    fn guess(&mut self) -> bool {
        let store = &self.engine.store;
        let most_active = || self.activity.guess(store.domains());
        let Some(guess) = self.hunches.as_ref().and_then(|hunches| hunches.next(store)).or_else(most_active)
        else {
            return false;
        };
        self.clauses.history.guesses.push(self.engine.store.trail().len());
        self.assert(guess, Cause::Guess);
        true
    }

    /// Makes a literal true that is not false.
    fn assert(&mut self, literal: Literal, cause: Cause) {
        self.engine.store.keep(literal.cell, literal.digits).expect("the literal is not false");
        self.clauses.history.record(cause, &self.engine.store);
    }

    fn undo_to(&mut self, depth: usize) {
        let Some(&changes) = self.clauses.history.guesses.get(depth) else { return };
        self.clauses.history.undo_to(depth);
        self.engine.undo_to(changes);
    }

    /// Returns false if no guess is to blame.
    fn learn_from_conflict(&mut self, network: &Network) -> bool {
        self.conflicts += 1;
        self.analysis.run(&ImplicationGraph { network, clauses: &self.clauses, store: &self.engine.store });
        for &clause in &self.analysis.used_clauses {
            self.clauses.mark_used(clause, self.conflicts);
        }
        self.activity.credit(self.analysis.involved(), self.analysis.clause.len(), &self.clauses.root);
        self.adopt(Some(self.analysis.lbd))
    }

    /// Adds a blocking clause: the guesses in force cannot all stand again. Returns false if there are none.
    fn rule_out_solution(&mut self) -> bool {
        if self.network.has_hidden() {
            return self.rule_out_grid();
        }
        let (trail, guesses) = (self.engine.store.trail(), &self.clauses.history.guesses);
        (self.analysis.clause, self.analysis.forcing_depth) = (Vec::new(), 0);
        for (depth, &at) in guesses.iter().enumerate().rev() {
            let (cell, clause) = (trail[at].cell, &mut self.analysis.clause);
            // The latest guess in a cell implies the earlier ones.
            if clause.iter().all(|denial| denial.cell != cell) {
                clause
                    .push(Literal { cell, digits: self.clauses.root[usize::from(cell)] & !trail[at].after });
                if clause.len() == 2 {
                    self.analysis.forcing_depth = depth + 1;
                }
            }
        }
        self.adopt(None)
    }

    /// Adds a blocking clause on the cells alone, since other guesses in hidden variables may lead to the same grid.
    /// Returns false if no cell could differ.
    fn rule_out_grid(&mut self) -> bool {
        let cells = (0..).zip(&self.engine.store.domains()[..self.network.positions]).zip(&self.clauses.root);
        let denials = cells.map(|((cell, digit), root)| Literal { cell, digits: root & !digit });
        let clause: Vec<_> = denials.filter(|denial| denial.digits != 0).collect();
        self.undo_to(0);
        match clause[..] {
            [] => return false,
            [only] => self.assert(only, Cause::Guess),
            _ => _ = self.clauses.add(&clause, None, self.conflicts, &self.engine.store),
        }
        true
    }

    /// Adds the analysis's clause, and backjumps to where it asserts its first literal. Without an LBD it stays for good.
    fn adopt(&mut self, lbd: Option<u8>) -> bool {
        let Some(&forced) = self.analysis.clause.first() else { return false };
        let depth = self.analysis.forcing_depth;
        self.undo_to(depth);
        let cause = match depth {
            0 => Cause::Guess,
            _ => Cause::Clause(self.clauses.add(
                &self.analysis.clause,
                lbd,
                self.conflicts,
                &self.engine.store,
            )),
        };
        self.assert(forced, cause);
        true
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, …, counted from 1.
fn luby(index: u32) -> u32 {
    let power = 1 << index.ilog2();
    if index == 2 * power - 1 { power } else { luby(index - power + 1) }
}
