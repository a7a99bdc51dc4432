//! A CDCL SAT solver for models of all-different and not-equal alone, such as a large classic, a jigsaw or a samurai.
//!
//! Each open candidate is a Boolean variable. That packs the search into the processor's nearest caches, and makes a
//! conflict cost about a third of what it does in the [set learner](super::sets).
//!
//! The constants were set by hand, and no trial of other values is on record; see "Tuned constants" in
//! `docs/variant-solver.md`.

mod analysis;
mod clauses;
mod formula;
mod trail;

use std::sync::Arc;

use self::{
    analysis::{Analysis, Conflict},
    clauses::Clauses,
    formula::Formula,
    trail::{Literal, Reason, Trail, variable},
};
use super::bump::Bump;
use crate::{
    limits::Stopped,
    propagate::{bits::Mask, meter::Meter, network::Network},
    search::{Found, scores::Scores},
};

/// At this many learned clauses, the search restarts and reduces them. More clauses prune more and propagate more
/// slowly.
const FIRST_MAX_CLAUSES: usize = 2000;
/// What that bound rises by after each reduction.
const MAX_CLAUSES_STEP: usize = 60;
/// It also reduces once the clauses have grown by so many literals, which bounds its memory.
const MAX_LEARNED_LITERALS: usize = 2_000_000;
/// The unit of a clause's age, coarse enough to fit 16 bits.
const CONFLICTS_PER_TICK: u64 = 32;

#[derive(Clone)]
pub(in crate::search) struct BooleanLearner {
    formula: Arc<Formula>,
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    /// Each variable's VSIDS activity.
    weights: Vec<f32>,
    bump: Bump,
    conflicts: u64,
    max_clauses: usize,
    max_size: usize,
}

impl BooleanLearner {
    /// `top` holds the domains after propagation at the root. Returns `None` if the model does not suit this learner.
    pub fn new(network: &Network, top: &[Mask], scores: &Scores) -> Option<Self> {
        let formula = Formula::new(network, top)?;
        let (variables, clauses) = (formula.candidates.len(), formula.clauses(network));
        let mut scores = scores.clone();
        let highest = scores.cells.iter().copied().fold(1.0, f32::max);
        let firsts: Vec<Mask> = top.iter().map(|&domain| scores.pick(domain)).collect();
        let weigh = |&(cell, digit): &(u16, Mask)| {
            let cell = usize::from(cell);
            let divisor = top[cell].count_ones() * if firsts[cell] == digit { 1 } else { 2 };
            scores.cells[cell] / highest / divisor as f32
        };
        Some(Self {
            weights: formula.candidates.iter().map(weigh).collect(),
            formula: Arc::new(formula),
            trail: Trail::new(variables),
            analysis: Analysis::new(variables),
            bump: Bump::new(),
            conflicts: 0,
            max_clauses: FIRST_MAX_CLAUSES,
            max_size: clauses.size() + MAX_LEARNED_LITERALS,
            clauses,
        })
    }

    /// Starts to drop clauses at once, which otherwise only a long search does.
    #[cfg(test)]
    pub fn forgetful(self) -> Self {
        Self { max_clauses: 0, ..self }
    }

    /// Searches until the meter shows this much work. Returns whether it has finished or reached the limit.
    pub fn advance(
        &mut self,
        limit: u64,
        found: &mut Found,
        meter: &mut Meter,
        until: u64,
    ) -> Result<bool, Stopped> {
        while meter.work < until {
            let result = self.propagate();
            meter.add_work(std::mem::take(&mut self.clauses.work) + self.weights.len() / 4)?;
            if let Err(conflict) = result {
                meter.add_node()?;
                if self.trail.depth() == 0 {
                    return Ok(true);
                }
                self.learn(conflict);
                continue;
            }
            if self.clauses.learned() > self.max_clauses || self.clauses.size() > self.max_size {
                self.trail.undo_to(0);
                self.clauses.reduce(&self.trail);
                self.max_clauses += MAX_CLAUSES_STEP;
            }
            if let Some(literal) = self.most_active() {
                self.trail.guess(literal);
                continue;
            }
            found.record(self.solution().into_iter(), limit);
            if found.count >= limit || self.trail.depth() == 0 {
                return Ok(true);
            }
            self.rule_out_solution();
        }
        Ok(false)
    }

    /// Leaves the boards with the most active candidate to a new learner, which keeps what this one knows.
    pub fn split(&mut self) -> Option<Self> {
        self.trail.undo_to(0);
        let (literal, mut other) = (self.most_active()?, self.clone());
        other.trail.set(literal, Reason::Guess);
        self.trail.set(literal ^ 1, Reason::Guess);
        Some(other)
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(literal) = self.trail.announce() {
            if literal % 2 == 0 {
                let negations = &self.formula.negations[variable(literal)];
                self.clauses.work += negations.len();
                self.trail
                    .deny(negations, literal)
                    .map_err(|negation| Conflict::Exclusion([literal ^ 1, negation]))?;
            }
            self.clauses.falsify(literal ^ 1, &mut self.trail).map_err(Conflict::Clause)?;
        }
        Ok(())
    }

    /// The open candidate with the most weight.
    fn most_active(&self) -> Option<Literal> {
        let (mut best, mut choice) = (-1.0, None);
        for (variable, &weight) in (0..).zip(&self.weights) {
            if weight > best && self.trail.is_open(2 * variable) {
                (best, choice) = (weight, Some(2 * variable));
            }
        }
        choice
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        self.clauses.clock = (self.conflicts / CONFLICTS_PER_TICK) as u16;
        self.analysis.run(conflict, &self.trail, &mut self.clauses);
        // A conflict that gives a short clause is the kind to look for again.
        let bump = self.bump.size * 30.0 / (self.analysis.clause.len() + 2) as f32;
        self.analysis.involved().iter().for_each(|&variable| self.weights[variable] += bump);
        self.bump.raise(&mut self.weights);
        self.adopt(Clauses::add_learned);
    }

    /// Adds a blocking clause: the guesses in force cannot all stand again.
    fn rule_out_solution(&mut self) {
        self.analysis.clause = self.trail.guesses().map(|guess| guess ^ 1).collect();
        self.max_size += 2 * self.analysis.clause.len();
        self.adopt(Clauses::add_lasting);
    }

    /// Adds the analysis's clause, and backjumps to where it asserts its first literal.
    fn adopt(&mut self, add: fn(&mut Clauses, &[Literal]) -> u32) {
        let clause = &self.analysis.clause;
        self.trail.undo_to(clause.get(1).map_or(0, |&second| self.trail.depths[variable(second)]));
        let reason =
            if clause.len() > 1 { Reason::Clause(add(&mut self.clauses, clause)) } else { Reason::Guess };
        self.trail.set(clause[0], reason);
    }

    fn solution(&self) -> Vec<Mask> {
        let mut grid = self.formula.top.clone();
        for &literal in self.trail.literals().iter().filter(|&&literal| literal % 2 == 0) {
            let (cell, digit) = self.formula.candidates[variable(literal)];
            grid[usize::from(cell)] = digit;
        }
        grid
    }
}
