//! One puzzle on all lanes and, for a long count, on all threads.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use fearless_simd::Level;

use super::{
    Candidates,
    driver::{self, Idle, Jobs},
    kernel,
    lanes::{Lanes, Solved},
};
use crate::limits::Watch;

/// What the search of one puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// At most the limit.
    pub count: u64,
    /// Whether the watch ended the search.
    pub stopped: bool,
    /// The first two solutions, as digits from 1 to 9.
    pub solutions: Vec<[u8; 81]>,
}

/// A count that outlasts this many calls from the driver, a few milliseconds, starts again in pieces.
const CALLS_BEFORE_SPLITTING: u64 = 32;
/// Spaces the progress reports.
const CALLS_BETWEEN_REPORTS: u64 = 256;
/// The subproblems that threads share out. More would balance the threads better and take longer to set up. Like the
/// two above, it was set by hand, and no trial of other values is on record.
const PIECES: usize = 1024;

/// Looks for up to `limit` solutions.
pub fn search(candidates: &Candidates, limit: u64, watch: &Watch) -> Found {
    let mut count = Count::new(limit, watch);
    let mut solutions = Vec::new();
    if limit > 0 {
        let most_calls = if limit <= 2 { u64::MAX } else { CALLS_BEFORE_SPLITTING };
        // Alone in a lane, the search meets the same first solution as it does in a batch.
        let idle = if limit == 1 { Idle::Wait } else { Idle::Help };
        let finished = count.search_piece(candidates, idle, most_calls, &mut solutions);
        if !finished && !count.is_over() {
            count = Count::new(limit, watch);
            count.search_pieces(&split(candidates));
        }
    }
    let found = count.solutions.into_inner().min(limit);
    Found { count: found, stopped: count.stopped.into_inner() && found < limit, solutions }
}

/// What the threads of one search share.
struct Count<'a> {
    limit: u64,
    watch: &'a Watch<'a>,
    solutions: AtomicU64,
    stopped: AtomicBool,
    pieces_done: AtomicUsize,
}

impl<'a> Count<'a> {
    fn new(limit: u64, watch: &'a Watch<'a>) -> Self {
        Self { limit, watch, solutions: 0.into(), stopped: false.into(), pieces_done: 0.into() }
    }

    fn is_over(&self) -> bool {
        self.stopped.load(Relaxed) || self.solutions.load(Relaxed) >= self.limit
    }

    fn report(&self) {
        let share_done = self.pieces_done.load(Relaxed) as f64 / PIECES as f64;
        self.watch.report(self.solutions.load(Relaxed).min(self.limit), share_done);
    }

    fn search_piece(
        &self,
        start: &Candidates,
        idle: Idle,
        most_calls: u64,
        kept: &mut Vec<[u8; 81]>,
    ) -> bool {
        let mut piece = Piece { count: self, start, kept, unbooked: 0, calls: 0, most_calls };
        let finished = driver::run(Level::new(), &mut piece, idle);
        self.solutions.fetch_add(piece.unbooked, Relaxed);
        finished
    }

    fn search_pieces(&self, pieces: &[Candidates]) {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut kept = Vec::new();
            while let Some(piece) = pieces.get(next.fetch_add(1, Relaxed)).filter(|_| !self.is_over()) {
                if self.search_piece(piece, Idle::Help, u64::MAX, &mut kept) {
                    self.pieces_done.fetch_add(1, Relaxed);
                }
                self.stopped.fetch_or(self.watch.spend(1).is_err(), Relaxed);
                self.report();
            }
        };
        if self.watch.threads() == 1 {
            return work();
        }
        std::thread::scope(|scope| {
            for _ in 1..self.watch.threads().min(pieces.len()) {
                // If the system has no thread to give, those that started do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}

/// One thread's search below one set of candidates.
struct Piece<'a> {
    count: &'a Count<'a>,
    start: &'a Candidates,
    kept: &'a mut Vec<[u8; 81]>,
    /// Solutions not yet added to the shared count.
    unbooked: u64,
    calls: u64,
    most_calls: u64,
}

impl Jobs for Piece<'_> {
    fn len(&self) -> usize {
        1
    }

    fn load(&self, _job: usize, lanes: &mut Lanes, lane: usize) {
        lanes.load(lane, self.start);
    }

    fn accept(&mut self, _job: usize, solution: Solved<'_>) -> bool {
        if self.kept.len() < 2 {
            let mut digits = [0; 81];
            solution.write(1, &mut digits);
            self.kept.push(digits);
        }
        self.unbooked += 1;
        self.unbooked < self.count.limit
    }

    fn go_on(&mut self, branches: u64) -> bool {
        let count = self.count;
        count.stopped.fetch_or(count.watch.spend(branches).is_err(), Relaxed);
        self.calls += 1;
        if self.calls.is_multiple_of(CALLS_BETWEEN_REPORTS) {
            count.solutions.fetch_add(std::mem::take(&mut self.unbooked), Relaxed);
            count.report();
        }
        self.calls < self.most_calls && !count.is_over()
    }
}

/// Up to [`PIECES`] sets of candidates that between them hold each solution once.
fn split(candidates: &Candidates) -> Vec<Candidates> {
    let mut lanes = Lanes::new();
    let mut pieces = Vec::new();
    let mut queue = VecDeque::from([*candidates]);
    while pieces.len() + queue.len() < PIECES
        && let Some(mut piece) = queue.pop_front()
    {
        lanes.load(0, &piece);
        let verdicts = loop {
            let verdicts = kernel::step(Level::new(), &mut lanes, 1);
            if verdicts != kernel::Verdicts::default() {
                break verdicts;
            }
        };
        if verdicts.solved != 0 {
            pieces.push(piece);
        } else if verdicts.stalled != 0 {
            let mut otherwise = [0; 81];
            lanes.branch(0, &mut otherwise);
            lanes.save(0, &mut piece);
            queue.extend([piece, otherwise]);
        }
    }
    pieces.extend(queue);
    pieces
}
