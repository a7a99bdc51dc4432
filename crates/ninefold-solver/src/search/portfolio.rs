//! The last stage of a hard search, an algorithm portfolio: backtracking and clause learning (CDCL) share the time, and
//! the first to finish gives the answer. Nothing tells in advance which of them suits a puzzle.
//!
//! Work is in the meter's units, of a nanosecond or two. The constants were set by hand; see "Tuned constants" in
//! `docs/variant-solver.md`.

use std::sync::{Arc, OnceLock};

use super::{
    Found, Query,
    arithmetic::Arithmetic,
    backtrack::Backtracker,
    cases::Split,
    cdcl::{boolean::BooleanLearner, sets::SetLearner},
    implied,
    parallel::{Pool, Worker, run_tasks},
    scout::Scout,
    simd::{Program, SimdBacktracker},
};
use crate::{
    digits::Digits,
    limits::Stopped,
    propagate::{meter::Meter, network::Network},
};

/// The work of the first round. A later one is an eighth of the work so far, which bounds what is wasted after one side
/// has finished.
const FIRST_ROUND: u64 = 100_000;
/// A learner is set up once its share comes to this much work.
const FIRST_LEARNING: u64 = 400_000;
/// The same on a small board with no hidden variables, where its conflicts save few nodes in a small tree.
const FIRST_LEARNING_ON_CELLS: u64 = 1_500_000;
/// The most work for one worker in a round. More would synchronise threads less often, and leave them idle for longer.
const LONGEST_TASK: u64 = 10_000_000;
/// A shorter round runs on one thread, since starting threads would cost too large a part of it.
const SHORTEST_SHARED_ROUND: u64 = 2_000_000;
/// The scalar backtracker's work after which it gives way to lanes that must run some propagators one at a time. By then
/// the learner has finished most of the puzzles that suit it.
const WORK_BEFORE_LANES: u64 = 400_000;
/// The work after which a search in lanes splits into the cases of a shared total. Sooner would slow the puzzles that are
/// nearly done. Elsewhere a learner does the work, and would have to start anew in each case.
const WORK_BEFORE_SHARED_TOTAL: u64 = 3_000_000;
/// The work of both sides after which any search splits into the cases of single clues. It then gives up on its learner.
const WORK_BEFORE_CLUE_CASES: u64 = 10_000_000;
/// The work after which a search with no solution looks for a contradiction by arithmetic, and again after each
/// doubling. Each method may use an eighth of the work so far, which bounds what that costs other puzzles.
const WORK_BEFORE_ARITHMETIC: u64 = 8_000_000;
/// The learners' work for each unit of the backtrackers', as (early, late), where the SIMD backtracker runs. Learning
/// seldom wins there, and mostly wins early if at all. Every share is overhead on the puzzles that the other side
/// solves.
const LEARNING_BESIDE_SIMD: (f64, f64) = (0.2, 0.005);
/// The same once cages cover half the board, where learning all but never wins.
const LEARNING_AMONG_CAGES: (f64, f64) = (0.02, 0.005);
/// Beside the scalar backtracker, whose nodes cost much more, it rises from 1 to this over the first rounds. A small
/// tree is finished before a learner has paid for its set-up.
const LEARNING_ELSEWHERE: f64 = 8.0;
/// The same above [`SMALL_BOARD`], where backtracking is the side that seldom wins.
const LEARNING_ON_LARGE_BOARDS: (f64, f64) = (8.0, 40.0);
/// The backtrackers' work at which the late shares take over.
const EARLY_WORK: u64 = 16_000_000;
/// Backtrackers that have covered less of their tree than this are lost in it, and learners get at least as much work.
const LOST_SHARE: f64 = 0.002;
/// They get only this much beside lanes where pair rules cover the board. Lanes then mostly find a solution first.
const LEARNING_LOST_AMONG_LINKS: f64 = 0.1;
/// Backtrackers that have covered more than this will soon finish, and learners get no more work than they.
const HOPEFUL_SHARE: f64 = 0.6;
/// In cells: up to a 12×12.
const SMALL_BOARD: usize = 150;
/// A learner keeps a blocking clause for each solution, which slows it, so it drops out of a count at this many.
const MOST_LEARNED_SOLUTIONS: u64 = 200;
/// A pool gains a worker for each so much work. Less would use threads sooner, but also splits a search on one thread.
const WORK_PER_BACKTRACKER: u64 = 300_000_000;
/// Learners split later, because they share no clauses afterwards.
const WORK_PER_LEARNER: u64 = 3_000_000_000;
/// The first split comes sooner, so that a second core has work.
const WORK_BEFORE_SECOND_LEARNER: u64 = 300_000_000;
/// A pool's boards have at most this many cells in all, which bounds its memory.
const CELLS_PER_POOL: usize = 5_000;
/// The caps on workers, and so on the threads that one search can use.
const MOST_BACKTRACKERS: usize = 64;
const MOST_LEARNERS: usize = 8;

/// The forms of a network that pay off only in a long search.
pub(super) struct Portfolio {
    pub network: Arc<Network>,
    program: OnceLock<Option<Program>>,
    /// The network with pointing, for the scalar backtracker and the learners. Lanes alone settle most searches.
    pointed: OnceLock<Arc<Network>>,
}

impl Portfolio {
    pub fn new(network: &Arc<Network>) -> Self {
        Self { network: Arc::clone(network), program: OnceLock::new(), pointed: OnceLock::new() }
    }

    pub fn program(&self, meter: &mut Meter) -> Result<Option<&Program>, Stopped> {
        let peers = self.network.peers(meter)?;
        Ok(self.program.get_or_init(|| Program::new(&self.network, peers)).as_ref())
    }

    pub fn pointed(&self, meter: &mut Meter) -> Result<&Arc<Network>, Stopped> {
        if let Some(pointed) = self.pointed.get() {
            return Ok(pointed);
        }
        let pointed = implied::with_pointing(&self.network, meter)?;
        Ok(self.pointed.get_or_init(|| pointed.map_or_else(|| Arc::clone(&self.network), Arc::new)))
    }

    /// Searches from the top. `warm_start` has the scores to start with.
    pub fn search(
        &self,
        warm_start: &Backtracker,
        domains: &[Digits],
        query: &Query,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let program = if Program::covers(&self.network) { self.program(meter)? } else { None };
        let network = if program.is_some() { &self.network } else { self.pointed(meter)? };
        let mut top = warm_start.clone();
        if !top.start(network, domains, meter)? {
            return Ok(());
        }
        let worker = program.map_or_else(|| Worker::Scalar(Box::new(top.clone())), |it| in_lanes(it, &top));
        let threads = if query.max_nodes.is_some() { 1 } else { meter.watch.threads() };
        let backtrackers = Pool::new(worker, query.limit);
        let mut schedule = Schedule {
            portfolio: self,
            program,
            network,
            top: &top,
            backtrackers,
            learners: None,
            earned: 0,
            threads,
        };
        let result = schedule.run(query, meter);
        found.supersede(schedule.backtrackers.found);
        schedule.learners.into_iter().for_each(|learners| found.supersede(learners.found));
        result
    }
}

fn in_lanes<'a>(program: &'a Program, top: &Backtracker) -> Worker<'a> {
    Worker::Simd(Box::new(SimdBacktracker::new(program, top.domains(), top.scores.clone())))
}

/// One search of the portfolio: its two pools of workers, which advance in rounds.
struct Schedule<'a> {
    portfolio: &'a Portfolio,
    /// What the backtrackers run, if they are in lanes.
    program: Option<&'a Program>,
    /// The one that the backtrackers search.
    network: &'a Network,
    /// The propagated root, from which learners begin.
    top: &'a Backtracker,
    backtrackers: Pool<'a>,
    /// They join once their share of the work is worth a round.
    learners: Option<Pool<'a>>,
    /// The learners' share of the work so far.
    earned: u64,
    threads: usize,
}

impl Schedule<'_> {
    fn run(&mut self, query: &Query, meter: &mut Meter) -> Result<(), Stopped> {
        let (limit, mut next_arithmetic) = (self.backtrackers.limit, WORK_BEFORE_ARITHMETIC);
        let (mut arithmetic, mut scout, mut may_move) = (None, Scout::default(), self.program.is_none());
        let (network, top) = (&self.portfolio.network, self.top.domains());
        let [mut may_share, mut may_split] = [meter.case.is_none(); 2];
        // Learners that stop at their own, lower limit have only dropped out.
        let has_won = |pool: &Pool| pool.is_done() && (pool.limit == limit || pool.found.count < pool.limit);
        while !self.backtrackers.is_done() && !self.learners.as_ref().is_some_and(has_won) {
            let pool = &mut self.backtrackers;
            let work = pool.spent + self.learners.as_ref().map_or(0, |learners| learners.spent);
            let split = if pool.spent >= WORK_BEFORE_SHARED_TOTAL
                && self.program.is_some()
                && std::mem::take(&mut may_share)
            {
                Split::on_shared_total(network, top)
            } else if work >= WORK_BEFORE_CLUE_CASES && std::mem::take(&mut may_split) {
                Split::on_clues(network, top, meter)?
            } else {
                None
            };
            if let Some(split) = split {
                let mut found = Found::default();
                let result = split.search(network, top, query, &mut found, meter);
                pool.found.supersede(found);
                return result;
            }
            if pool.spent >= next_arithmetic && pool.found.count == 0 {
                next_arithmetic = next_arithmetic.saturating_mul(2);
                let start = || Arithmetic::new(self.network, top, meter);
                let attempt = arithmetic.take().map_or_else(start, Ok)?;
                if arithmetic.insert(attempt).refutes(work / 8, meter)? {
                    break;
                }
            }
            if pool.spent >= WORK_BEFORE_LANES && std::mem::take(&mut may_move) {
                self.move_to_lanes(meter)?;
            }
            if let Some(program) = self.program.filter(|_| limit == 1)
                && let Some(found) = scout.catch_up(program, self.top, self.backtrackers.spent, meter)?
            {
                self.backtrackers.found = found;
                break;
            }
            self.round(query, meter)?;
            let (count, share) = (self.backtrackers.found.count, self.backtrackers.share_done.min(1.0));
            meter.report(count, share);
            if let Some(budget) = query.max_nodes {
                let is_near = meter.nodes as f64 <= share * query.overtime as f64
                    && (count as f64) < share * limit as f64;
                meter.max_nodes = budget.max(if is_near { query.overtime } else { 0 });
            }
        }
        Ok(())
    }

    /// The learners' work for each unit of the backtrackers'.
    fn learning(&self) -> f64 {
        let backtrackers = &self.backtrackers;
        let (early, late) = match self.program {
            _ if self.network.positions > SMALL_BOARD => LEARNING_ON_LARGE_BOARDS,
            Some(program) if program.is_mostly_cages() => LEARNING_AMONG_CAGES,
            Some(_) => LEARNING_BESIDE_SIMD,
            None => {
                let ramp = (1.0 + backtrackers.spent as f64 / FIRST_ROUND as f64).min(LEARNING_ELSEWHERE);
                (ramp, ramp)
            }
        };
        let usual = if backtrackers.spent < EARLY_WORK { early } else { late };
        match backtrackers.share_done {
            ..LOST_SHARE if self.program.is_some_and(|program| program.is_linked_throughout) => {
                usual.max(LEARNING_LOST_AMONG_LINKS)
            }
            ..LOST_SHARE if backtrackers.spent > FIRST_LEARNING * 2 => usual.max(1.0),
            HOPEFUL_SHARE.. => usual.min(1.0),
            _ => usual,
        }
    }

    /// Starts the backtrackers again in lanes, if those suit a large tree.
    fn move_to_lanes(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        if Program::mostly_covers(&self.portfolio.network)
            && let Some(program) = self.portfolio.program(meter)?
        {
            self.program = Some(program);
            self.backtrackers = Pool::new(in_lanes(program, self.top), self.backtrackers.limit);
        }
        Ok(())
    }

    fn round(&mut self, query: &Query, meter: &mut Meter) -> Result<(), Stopped> {
        let network = self.network;
        let size = |pool: &Pool, work_each: u64, most: usize| {
            (1 + pool.spent / work_each).min(most.min(CELLS_PER_POOL / network.cells()).max(2) as u64)
                as usize
        };
        let learning = self.learning();
        let pool = &mut self.backtrackers;
        pool.grow_to(size(pool, WORK_PER_BACKTRACKER, MOST_BACKTRACKERS));
        let least = (FIRST_ROUND as f64 / learning.max(1.0)) as u64;
        let work = (pool.spent / 8).clamp(least, LONGEST_TASK * pool.size() as u64);
        let mut tasks = Vec::from_iter(pool.tasks(work));
        self.earned += (work as f64 * learning) as u64;
        let owed = self.earned - self.learners.as_ref().map_or(0, |learners| learners.spent);
        let is_shared = work + owed >= SHORTEST_SHARED_ROUND;
        // One thread need not give the learners their turn once the backtrackers have won.
        if !is_shared {
            run_tasks(&mut tasks, network, 1, meter);
            pool.collect(tasks.drain(..))?;
            if pool.is_done() {
                return Ok(());
            }
        }
        let backtracking = tasks.len();
        let is_plain = !network.has_hidden() && network.positions <= SMALL_BOARD;
        let first_learning = if is_plain { FIRST_LEARNING_ON_CELLS } else { FIRST_LEARNING };
        if self.learners.is_none() && owed >= first_learning && network.is_modest() {
            let top = self.top;
            let learner = match BooleanLearner::new(network, top.domains(), &top.scores) {
                Some(learner) => Worker::Boolean(Box::new(learner)),
                None => {
                    let network = self.portfolio.pointed(meter)?;
                    Worker::Sets(Box::new(SetLearner::new(
                        network,
                        &top.engine,
                        top.scores.clone(),
                        query.wants_typical,
                    )))
                }
            };
            self.learners = Some(Pool::new(learner, pool.limit.min(MOST_LEARNED_SOLUTIONS)));
        }
        if let Some(learners) = self.learners.as_mut().filter(|learners| !learners.is_done()) {
            let least = 1 + usize::from(learners.spent >= WORK_BEFORE_SECOND_LEARNER);
            learners.grow_to(size(learners, WORK_PER_LEARNER, MOST_LEARNERS).max(least));
            tasks.extend(learners.tasks(owed));
        }
        // The learners' tasks are the longest, so they start first.
        tasks.rotate_left(backtracking);
        run_tasks(&mut tasks, network, if is_shared { self.threads } else { 1 }, meter);
        let result = pool.collect(tasks.drain(tasks.len() - backtracking..));
        self.learners.as_mut().map_or(Ok(()), |learners| learners.collect(tasks.into_iter())).and(result)
    }
}
