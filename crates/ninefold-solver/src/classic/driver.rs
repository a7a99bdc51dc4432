//! Keeps the lanes busy: each runs its own depth-first search and takes the next puzzle when that ends.

use std::collections::VecDeque;

use fearless_simd::Level;

use super::{
    Candidates, kernel,
    lanes::{LANES, LaneSet, Lanes, Solved, members},
};

/// Puzzles to search, by number, and the place where their solutions go.
pub(super) trait Jobs {
    fn len(&self) -> usize;

    fn load(&self, job: usize, lanes: &mut Lanes, lane: usize);

    /// Takes a solution, and says whether more are wanted for this job.
    fn accept(&mut self, job: usize, solution: Solved<'_>) -> bool;

    /// Called every so often with the branches taken since the last call. False abandons the search.
    fn go_on(&mut self, _branches: u64) -> bool {
        true
    }
}

/// What a lane does when no puzzle is left for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Idle {
    /// Takes an open branch from another lane. The order of solutions then depends on the other puzzles.
    Help,
    Wait,
}

/// How often [`Jobs::go_on`] is asked. Set by hand: it trades reads of the clock against overrunning a time limit.
const STEPS_BETWEEN_CALLS: u32 = 128;

struct Driver {
    lanes: Lanes,
    busy: LaneSet,
    job_of: [usize; LANES],
    /// For each lane, the branches that it has yet to search, the largest first.
    open: [VecDeque<Candidates>; LANES],
    /// Whether some job may be in several lanes.
    shared: bool,
}

/// Searches every job to its end, and returns true, unless [`Jobs::go_on`] says to stop.
pub(super) fn run(level: Level, jobs: &mut impl Jobs, idle: Idle) -> bool {
    let mut driver =
        Driver { lanes: Lanes::new(), busy: 0, job_of: [0; LANES], open: Default::default(), shared: false };
    let mut waiting = 0..jobs.len();
    loop {
        let mut branches = 0;
        for _ in 0..STEPS_BETWEEN_CALLS {
            for (lane, job) in members(!driver.busy).zip(&mut waiting) {
                jobs.load(job, &mut driver.lanes, lane);
                driver.job_of[lane] = job;
                driver.busy |= 1 << lane;
            }
            if driver.busy == 0 {
                return true;
            }
            if driver.busy != LaneSet::MAX && idle == Idle::Help {
                driver.share_branches();
            }
            branches += u64::from(driver.step(level, jobs));
        }
        if !jobs.go_on(branches) {
            return false;
        }
    }
}

impl Driver {
    /// Returns the number of branches taken.
    fn step(&mut self, level: Level, jobs: &mut impl Jobs) -> u32 {
        let verdicts = kernel::step(level, &mut self.lanes, self.busy);
        for lane in members(verdicts.solved) {
            let solution = Solved { lanes: &self.lanes, lane };
            if self.busy & 1 << lane != 0 && !jobs.accept(self.job_of[lane], solution) {
                self.drop_job_of(lane);
            }
        }
        for lane in members(verdicts.stalled & self.busy) {
            let open = &mut self.open[lane];
            open.push_back([0; 81]);
            if let Some(otherwise) = open.back_mut() {
                self.lanes.branch(lane, otherwise);
            }
        }
        for lane in members(verdicts.solved | verdicts.dead) {
            match self.open[lane].back() {
                Some(branch) => self.lanes.load(lane, branch),
                None => self.busy &= !(1 << lane),
            }
            self.open[lane].pop_back();
        }
        verdicts.stalled.count_ones()
    }

    fn drop_job_of(&mut self, lane: usize) {
        let job = self.job_of[lane];
        for other in members(if self.shared { self.busy } else { 1 << lane }) {
            if self.job_of[other] == job {
                self.open[other].clear();
                self.busy &= !(1 << other);
            }
        }
    }

    fn share_branches(&mut self) {
        let mut idle = members(!self.busy).peekable();
        for donor in members(self.busy) {
            let Some(&lane) = idle.peek() else { return };
            if let Some(branch) = self.open[donor].pop_front() {
                self.lanes.load(lane, &branch);
                self.job_of[lane] = self.job_of[donor];
                self.busy |= 1 << lane;
                self.shared = true;
                idle.next();
            }
        }
    }
}
