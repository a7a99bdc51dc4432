//! Workers that share one tree between them.
//!
//! A team advances in rounds. Who holds which part of the tree, and how much work each does in a round,
//! follows from the work done so far and never from the threads, which only decide what runs side by side.

use std::{sync::Mutex, thread};

use super::{
    Found,
    backtrack::Backtracker,
    cdcl::{boolean::ApartLearner, sets::Learner},
    simd::Lanes,
};
use crate::{
    limits::Stopped,
    propagate::{bits::Mask, meter::Meter, network::Network},
};

pub(super) enum Worker<'a> {
    Tree(Box<Backtracker>),
    Lanes(Box<Lanes<'a>>),
    Learner(Box<Learner>),
    Apart(Box<ApartLearner>),
}

impl Worker<'_> {
    /// Does about so much work. Returns whether its part is finished or the limit reached.
    fn advance(
        &mut self,
        network: &Network,
        limit: u64,
        work: u64,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let until = meter.work + work;
        match self {
            Self::Tree(tree) => tree.advance(network, limit, found, meter, |_, meter| meter.work < until),
            Self::Lanes(lanes) => lanes.advance(limit, found, meter, until),
            Self::Learner(learner) => learner.advance(limit, found, meter, until),
            Self::Apart(learner) => learner.advance(limit, found, meter, until),
        }
    }

    fn split(&mut self) -> Option<Self> {
        match self {
            Self::Tree(tree) => tree.split().map(Box::new).map(Self::Tree),
            Self::Lanes(lanes) => lanes.split().map(Box::new).map(Self::Lanes),
            Self::Learner(learner) => learner.split().map(Box::new).map(Self::Learner),
            Self::Apart(learner) => learner.split().map(Box::new).map(Self::Apart),
        }
    }

    /// The share of the whole tree that it has finished since it was last asked. A learner cannot tell.
    fn take_share_done(&mut self) -> f64 {
        match self {
            Self::Tree(tree) => std::mem::take(&mut tree.share_done),
            Self::Lanes(lanes) => std::mem::take(&mut lanes.share_done),
            Self::Learner(_) | Self::Apart(_) => 0.0,
        }
    }
}

pub(super) struct Team<'a> {
    workers: Vec<Worker<'a>>,
    pub limit: u64,
    pub found: Found,
    pub share_done: f64,
    /// The work of all its rounds so far.
    pub spent: u64,
}

impl<'a> Team<'a> {
    pub fn new(worker: Worker<'a>, limit: u64) -> Self {
        Self { workers: vec![worker], limit, found: Found::default(), share_done: 0.0, spent: 0 }
    }

    pub fn size(&self) -> usize {
        self.workers.len()
    }

    pub fn is_done(&self) -> bool {
        self.workers.is_empty() || self.found.count >= self.limit
    }

    /// Splits the workers in turn until there are `size`, or none can split.
    pub fn grow_to(&mut self, size: usize) {
        for donor in 0..size {
            if self.workers.len() < size && donor < self.workers.len() {
                let newcomer = self.workers[donor].split();
                self.workers.extend(newcomer);
            }
        }
    }

    /// Sends a team of lanes back to the top of the tree, now to look ahead before its first guesses.
    pub fn restart_with_lookahead(&mut self, top: &[Mask]) {
        if let [Worker::Lanes(lanes)] = self.workers.as_mut_slice() {
            lanes.restart_with_lookahead(top);
            (self.found, self.share_done) = (Found::default(), 0.0);
        }
    }

    /// Plans a round in which the workers do so much work in all.
    pub fn shifts(&mut self, work: u64) -> impl Iterator<Item = Shift<'a>> + use<'a> {
        self.spent += work;
        let (limit, work) = (self.limit - self.found.count, work / self.workers.len().max(1) as u64);
        let plan = move |worker| Shift { worker, limit, work, found: Found::default(), finished: Ok(false) };
        std::mem::take(&mut self.workers).into_iter().map(plan)
    }

    /// Takes back its workers, in the order in which they left.
    pub fn collect(&mut self, shifts: impl Iterator<Item = Shift<'a>>) -> Result<(), Stopped> {
        let mut result = Ok(());
        for mut shift in shifts {
            self.found.absorb(shift.found, self.limit);
            self.share_done += shift.worker.take_share_done();
            result = result.and(shift.finished.map(drop));
            if shift.finished != Ok(true) {
                self.workers.push(shift.worker);
            }
        }
        result
    }
}

/// One worker's part in a round.
pub(super) struct Shift<'a> {
    worker: Worker<'a>,
    limit: u64,
    work: u64,
    found: Found,
    finished: Result<bool, Stopped>,
}

impl Shift<'_> {
    fn run(&mut self, network: &Network, meter: &mut Meter) {
        self.finished = self.worker.advance(network, self.limit, self.work, &mut self.found, meter);
    }
}

/// Runs all the shifts, or at least those up to one that is stopped.
pub(super) fn run_shifts(shifts: &mut [Shift], network: &Network, threads: usize, meter: &mut Meter) {
    let helpers = threads.min(shifts.len()).saturating_sub(1);
    if helpers == 0 {
        for shift in shifts {
            shift.run(network, meter);
            if shift.finished.is_err() {
                break;
            }
        }
        return;
    }
    let (queue, watch) = (Mutex::new(shifts.iter_mut()), meter.watch);
    let work = || {
        let mut meter = Meter::new(watch, u64::MAX);
        let next = || queue.lock().ok()?.next();
        std::iter::from_fn(next).for_each(|shift| shift.run(network, &mut meter));
        // Whoever polls next hears of it if this exhausts the watch.
        meter.poll().ok();
        meter.nodes
    };
    let nodes = thread::scope(|scope| {
        let helpers: Vec<_> =
            (0..helpers).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let join = |helper: thread::ScopedJoinHandle<u64>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        work() + helpers.into_iter().map(join).sum::<u64>()
    });
    meter.add_booked_nodes(nodes);
}
