//! The last stage of a hard search: backtracking and clause learning take turns, and the first to finish
//! gives the answer. Neither can tell in advance whether a puzzle suits it.

use std::sync::Arc;

use super::{
    Found, Query,
    backtrack::Backtracker,
    cdcl::{boolean::ApartLearner, sets::Learner},
    implied,
    parallel::{Team, Worker, run_shifts},
    simd::{Lanes, Program},
};
use crate::{
    digits::Digits,
    limits::Stopped,
    propagate::{meter::Meter, network::Network},
};

/// The work of the first round. Rounds grow with the work done, up to a most for each worker.
const FIRST_ROUND: u64 = 400_000;
const LONGEST_SHIFT: u64 = 10_000_000;
/// A shorter round is not worth starting threads for.
const SHORTEST_SHARED_ROUND: u64 = 2_000_000;
/// The work after which the lanes start again and look ahead, unless they are listing solutions.
const WORK_BEFORE_LOOKAHEAD: u64 = 15_000_000;
/// The learners' work for each unit of the backtrackers', early in a race and late. The side that is unlikely to
/// win mostly does so soon or never.
const LEARNING_BESIDE_LANES: (f64, f64) = (0.04, 0.005);
const LEARNING_ELSEWHERE: (f64, f64) = (2.0, 2.0);
const LEARNING_ON_LARGE_BOARDS: (f64, f64) = (8.0, 40.0);
const EARLY_WORK: f64 = 100_000_000.0;
const SMALL_BOARD: usize = 150;
/// A learner keeps a clause for each solution, so it drops out of a count at this many.
const MOST_LEARNED_SOLUTIONS: u64 = 200;
/// A team gains a worker for each so much work. Learners lose by being apart, so they split late.
const WORK_PER_BACKTRACKER: u64 = 300_000_000;
const WORK_PER_LEARNER: u64 = 3_000_000_000;
/// A team's boards have at most this many cells in all, which bounds its memory.
const CELLS_PER_TEAM: usize = 5_000;
const MOST_BACKTRACKERS: usize = 64;
const MOST_LEARNERS: usize = 8;

/// The rules in the forms that pay off only in a long search.
pub(super) struct Arena {
    pub network: Arc<Network>,
    pub program: Option<Program>,
}

impl Arena {
    pub fn new(network: &Arc<Network>, meter: &mut Meter) -> Result<Self, Stopped> {
        let network = implied::with_shadows(network, meter)?.map_or_else(|| Arc::clone(network), Arc::new);
        Ok(Self { program: Program::new(&network), network })
    }

    /// Searches from the top. `scout` has the scores to start with.
    pub fn race(
        &self,
        scout: &Backtracker,
        domains: &[Digits],
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut top = scout.clone();
        if !top.start(&self.network, domains, meter)? {
            return Ok(());
        }
        let worker = match &self.program {
            Some(program) => Worker::Lanes(Box::new(Lanes::new(program, top.domains(), top.scores.clone()))),
            None => Worker::Tree(Box::new(top.clone())),
        };
        let threads = if query.max_nodes.is_some() { 1 } else { meter.watch.threads() };
        let backtrackers = Team::new(worker, query.limit);
        let mut race = Race { arena: self, top, backtrackers, learners: None, threads };
        let result = race.run(meter);
        found.supersede(race.backtrackers.found);
        race.learners.into_iter().for_each(|learners| found.supersede(learners.found));
        result
    }

    /// The work that the learners have earned once the backtrackers have done so much.
    fn learners_due(&self, spent: u64) -> u64 {
        let (early, late) = match self.program {
            _ if self.network.cells() > SMALL_BOARD => LEARNING_ON_LARGE_BOARDS,
            Some(_) => LEARNING_BESIDE_LANES,
            None => LEARNING_ELSEWHERE,
        };
        let early_work = (spent as f64).min(EARLY_WORK / (1.0 + early));
        (early * early_work + late * (spent as f64 - early_work)) as u64
    }
}

struct Race<'a> {
    arena: &'a Arena,
    /// Stays at the top of the tree.
    top: Backtracker,
    backtrackers: Team<'a>,
    /// They join once their share of the work is worth a round.
    learners: Option<Team<'a>>,
    threads: usize,
}

impl Race<'_> {
    fn run(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let mut may_restart = self.arena.program.as_ref().is_some_and(Program::suits_lookahead);
        let limit = self.backtrackers.limit;
        // Learners that stop at their own, lower limit have only dropped out.
        let has_won = |team: &Team| team.is_done() && (team.limit == limit || team.found.count < team.limit);
        while !self.backtrackers.is_done() && !self.learners.as_ref().is_some_and(has_won) {
            let team = &mut self.backtrackers;
            let is_stuck = team.found.count < 2;
            if team.spent >= WORK_BEFORE_LOOKAHEAD && std::mem::take(&mut may_restart) && is_stuck {
                team.restart_with_lookahead(self.top.domains());
            }
            self.round(meter)?;
            meter.watch.report(self.backtrackers.found.count, self.backtrackers.share_done.min(1.0));
        }
        Ok(())
    }

    fn round(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        let network = &*self.arena.network;
        let size = |team: &Team, work_each: u64, most: usize| {
            (1 + team.spent / work_each).min(most.min(CELLS_PER_TEAM / network.cells()).max(2) as u64)
                as usize
        };
        let team = &mut self.backtrackers;
        team.grow_to(size(team, WORK_PER_BACKTRACKER, MOST_BACKTRACKERS));
        let work = (team.spent / 8).clamp(FIRST_ROUND, LONGEST_SHIFT * team.size() as u64);
        let (backtracking, mut shifts) = (team.size(), Vec::from_iter(team.shifts(work)));
        let earned = self.arena.learners_due(team.spent);
        if self.learners.is_none() && earned >= FIRST_ROUND && network.is_modest() {
            let top = &self.top;
            let learner = match ApartLearner::new(network, top.domains(), &top.scores) {
                Some(learner) => Worker::Apart(Box::new(learner)),
                None => Worker::Learner(Box::new(Learner::new(network, &top.engine, top.scores.clone()))),
            };
            let limit = team.limit.min(MOST_LEARNED_SOLUTIONS);
            self.learners = Some(Team::new(learner, limit));
        }
        if let Some(learners) = self.learners.as_mut().filter(|learners| !learners.is_done()) {
            learners.grow_to(size(learners, WORK_PER_LEARNER, MOST_LEARNERS));
            shifts.extend(learners.shifts(earned - learners.spent));
        }
        // The learners' shifts are the longest, so they start first.
        shifts.rotate_left(backtracking);
        run_shifts(&mut shifts, network, if work < SHORTEST_SHARED_ROUND { 1 } else { self.threads }, meter);
        let result = team.collect(shifts.drain(shifts.len() - backtracking..));
        self.learners.as_mut().map_or(Ok(()), |learners| learners.collect(shifts.into_iter())).and(result)
    }
}
