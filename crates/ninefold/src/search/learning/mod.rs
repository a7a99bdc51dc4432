//! Search that learns a clause from each conflict, for puzzles that outlast plain backtracking.
//!
//! Clauses speak of cells and sets of digits directly, and the kernels run as they always do, so no rule
//! needs an encoding. What is learned holds for one search's starting domains only.

mod analysis;
mod clauses;
mod history;
mod reasons;

use self::{
    analysis::Analysis,
    clauses::{Claim, Clauses},
    reasons::Past,
};
use super::{
    Found,
    bits::{Mask, is_fixed, lowest, ones},
    engine::Engine,
    meter::Meter,
    network::Network,
    scores::{Scores, best_cell},
    store::Cause,
};
use crate::{limits::Stopped, model::Position};

/// The conflicts between restarts are this many times a term of Luby's sequence.
const RESTART_UNIT: u32 = 50;
/// What each conflict leaves of the weight of those before it.
const DECAY: f32 = 0.95;
/// The worse half of the clauses goes whenever there are too many, and the bound then rises a little.
const FIRST_MAX_CLAUSES: usize = 2000;
const MAX_CLAUSES_STEP: usize = 150;
/// It bounds a learner's memory.
const MAX_CLAIMS: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Learner {
    engine: Engine,
    clauses: Clauses,
    analysis: Analysis,
    /// For each cell, how much it has had to do with recent conflicts.
    activity: Vec<f32>,
    bump: f32,
    /// For each cell, the digit that it held last.
    phases: Vec<Mask>,
    conflicts: u64,
    restarts: u32,
    next_restart: u64,
    max_clauses: usize,
}

impl Learner {
    /// Takes over from an engine in which propagation has finished.
    pub fn new(network: &Network, engine: &Engine, mut scores: Scores) -> Self {
        let mut engine = engine.clone();
        engine.forget_trail();
        let highest = scores.cells.iter().copied().fold(1.0, f32::max);
        Self {
            clauses: Clauses::new(engine.store.domains(), network.digits),
            analysis: Analysis::new(engine.store.clone()),
            activity: scores.cells.iter().map(|score| score / highest).collect(),
            bump: 1.0,
            phases: engine.store.domains().iter().map(|&domain| scores.pick(domain)).collect(),
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            max_clauses: FIRST_MAX_CLAUSES,
            engine,
        }
    }

    /// Searches until the meter shows this much work. Returns whether it has finished or reached the limit.
    pub fn advance(
        &mut self,
        network: &Network,
        limit: u64,
        found: &mut Found,
        meter: &mut Meter,
        until: u64,
    ) -> Result<bool, Stopped> {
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
            if self.conflicts >= self.next_restart || self.clauses.claim_count() > MAX_CLAIMS {
                self.restart();
            }
            if self.depth() == 0 {
                self.settle_root();
            }
            if !self.guess() {
                found.record(self.engine.store.domains().iter().copied());
                if found.count >= limit || !self.rule_out_solution() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Gives half the digits of the most active cell to a new learner, which keeps what this one knows.
    pub fn split(&mut self) -> Option<Self> {
        self.undo_to(0);
        let cell = self.most_active_cell()?;
        let half = ones(self.engine.store.get(cell)).step_by(2).map(|bit| 1 << bit).sum::<Mask>();
        let mut other = self.clone();
        self.assert(Claim { cell, digits: half }, Cause::Guess);
        other.assert(Claim { cell, digits: !half }, Cause::Guess);
        Some(other)
    }

    fn most_active_cell(&self) -> Option<Position> {
        best_cell(self.engine.scratch.level, self.engine.store.domains(), &self.activity, 0, 0.0)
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
        if self.clauses.len() >= self.max_clauses || self.clauses.claim_count() > MAX_CLAIMS {
            self.clauses.reduce(self.conflicts, &self.engine.store);
            self.max_clauses += MAX_CLAUSES_STEP;
        }
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.conflicts + u64::from(RESTART_UNIT) * u64::from(luby(self.restarts));
        self.undo_to(0);
    }

    /// Returns false if every cell is fixed.
    fn guess(&mut self) -> bool {
        let Some(cell) = self.most_active_cell() else { return false };
        let domain = self.engine.store.get(cell);
        let saved = domain & self.phases[usize::from(cell)];
        self.clauses.history.guesses.push(self.engine.store.trail().len());
        self.assert(Claim { cell, digits: lowest(if saved == 0 { domain } else { saved }) }, Cause::Guess);
        true
    }

    /// Makes a claim true that is not false.
    fn assert(&mut self, claim: Claim, cause: Cause) {
        self.engine.store.keep(claim.cell, claim.digits).expect("the claim is not false");
        self.clauses.history.record(cause, &self.engine.store);
    }

    fn undo_to(&mut self, depth: usize) {
        let Some(&changes) = self.clauses.history.guesses.get(depth) else { return };
        for change in &self.engine.store.trail()[changes..] {
            let phase = &mut self.phases[usize::from(change.cell)];
            *phase = if is_fixed(change.after) { change.after } else { *phase };
        }
        self.clauses.history.undo_to(depth);
        self.engine.undo_to(changes);
    }

    /// Returns false if no guess is to blame.
    fn learn_from_conflict(&mut self, network: &Network) -> bool {
        self.conflicts += 1;
        self.analysis.run(&Past { network, clauses: &self.clauses, store: &self.engine.store });
        for &clause in &self.analysis.used_clauses {
            self.clauses.mark_used(clause, self.conflicts);
        }
        for &cell in &self.analysis.involved {
            self.activity[usize::from(cell)] += self.bump;
        }
        self.bump /= DECAY;
        if self.bump > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity = *activity / self.bump + 1e-10);
            self.bump = 1.0;
        }
        self.adopt(self.analysis.depths.chunk_by(|a, b| a == b).count() as u16)
    }

    /// Learns that the guesses in force cannot all stand again. Returns false if there are none.
    fn rule_out_solution(&mut self) -> bool {
        let (trail, guesses) = (self.engine.store.trail(), &self.clauses.history.guesses);
        let denial = |&at: &usize| Claim {
            cell: trail[at].cell,
            digits: self.clauses.root[usize::from(trail[at].cell)] & !trail[at].after,
        };
        self.analysis.clause = guesses.iter().rev().map(denial).collect();
        self.analysis.depths = (1..=guesses.len() as u16).rev().collect();
        self.adopt(0)
    }

    /// Adds the analysis's clause, and jumps back to where it forces its first claim.
    fn adopt(&mut self, glue: u16) -> bool {
        let Some(&forced) = self.analysis.clause.first() else { return false };
        let depth = self.analysis.depths.get(1).map_or(0, |&depth| usize::from(depth));
        self.undo_to(depth);
        let cause = match depth {
            0 => Cause::Guess,
            _ => Cause::Clause(self.clauses.add(
                &self.analysis.clause,
                glue,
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
