//! Deterministic parallel search: a pool of workers that split one tree between them.
//!
//! A pool advances in rounds, with one task for each worker. Who holds which part of the tree, and how much work each
//! does in a round, follows from the work done so far and never from the threads, which only decide what runs side by
//! side.

use std::{sync::Mutex, thread};

use super::{
    Found,
    backtrack::Backtracker,
    cdcl::{boolean::BooleanLearner, sets::SetLearner},
    simd::SimdBacktracker,
};
use crate::{
    limits::Stopped,
    propagate::{meter::Meter, network::Network},
};

pub(super) enum Worker<'a> {
    Scalar(Box<Backtracker>),
    Simd(Box<SimdBacktracker<'a>>),
    Sets(Box<SetLearner>),
    Boolean(Box<BooleanLearner>),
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
            Self::Scalar(tree) => tree.advance(network, limit, found, meter, |_, meter| meter.work < until),
            Self::Simd(lanes) => lanes.advance(limit, found, meter, until),
            Self::Sets(learner) => learner.advance(limit, found, meter, until),
            Self::Boolean(learner) => learner.advance(limit, found, meter, until),
        }
    }

    fn split(&mut self) -> Option<Self> {
        match self {
            Self::Scalar(tree) => tree.split().map(Box::new).map(Self::Scalar),
            Self::Simd(lanes) => lanes.split().map(Box::new).map(Self::Simd),
            Self::Sets(learner) => learner.split().map(Box::new).map(Self::Sets),
            Self::Boolean(learner) => learner.split().map(Box::new).map(Self::Boolean),
        }
    }

    /// The share of the whole tree that it has finished since it was last asked. A learner cannot tell.
    fn take_share_done(&mut self) -> f64 {
        match self {
            Self::Scalar(tree) => std::mem::take(&mut tree.share_done),
            Self::Simd(lanes) => std::mem::take(&mut lanes.share_done),
            Self::Sets(_) | Self::Boolean(_) => 0.0,
        }
    }
}

pub(super) struct Pool<'a> {
    workers: Vec<Worker<'a>>,
    pub limit: u64,
    pub found: Found,
    pub share_done: f64,
    /// The work of all its rounds so far.
    pub spent: u64,
}

impl<'a> Pool<'a> {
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

    /// Plans a round in which the workers do so much work in all.
    pub fn tasks(&mut self, work: u64) -> impl Iterator<Item = Task<'a>> + use<'a> {
        self.spent += work;
        let (limit, work) = (self.limit - self.found.count, work / self.workers.len().max(1) as u64);
        let plan = move |worker| Task { worker, limit, work, found: Found::default(), finished: Ok(false) };
        std::mem::take(&mut self.workers).into_iter().map(plan)
    }

    /// Takes back its workers and merges their results, in the order of [`Self::tasks`].
    pub fn collect(&mut self, tasks: impl Iterator<Item = Task<'a>>) -> Result<(), Stopped> {
        let mut result = Ok(());
        for mut task in tasks {
            self.found.absorb(task.found, self.limit);
            self.share_done += task.worker.take_share_done();
            result = result.and(task.finished.map(drop));
            if task.finished != Ok(true) {
                self.workers.push(task.worker);
            }
        }
        result
    }
}

/// One worker's part in a round.
pub(super) struct Task<'a> {
    worker: Worker<'a>,
    limit: u64,
    work: u64,
    found: Found,
    finished: Result<bool, Stopped>,
}

impl Task<'_> {
    fn run(&mut self, network: &Network, meter: &mut Meter) {
        self.finished = self.worker.advance(network, self.limit, self.work, &mut self.found, meter);
    }
}

/// Runs all the tasks, or at least those up to one that is stopped.
pub(super) fn run_tasks(tasks: &mut [Task], network: &Network, threads: usize, meter: &mut Meter) {
    let helpers = threads.min(tasks.len()).saturating_sub(1);
    if helpers == 0 {
        for task in tasks {
            task.run(network, meter);
            if task.finished.is_err() {
                break;
            }
        }
        return;
    }
    let (queue, watch) = (Mutex::new(tasks.iter_mut()), meter.watch);
    let work = || {
        let mut meter = Meter::new(watch, u64::MAX);
        let next = || queue.lock().ok()?.next();
        std::iter::from_fn(next).for_each(|task| task.run(network, &mut meter));
        // Whoever polls next hears of it if this exhausts the watch.
        meter.poll().ok();
        (meter.nodes, meter.work)
    };
    let spent: Vec<_> = thread::scope(|scope| {
        let helpers: Vec<_> =
            (0..helpers).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let join = |helper: thread::ScopedJoinHandle<_>| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        std::iter::once(work()).chain(helpers.into_iter().map(join)).collect()
    });
    spent.into_iter().for_each(|(nodes, work)| meter.add_booked(nodes, work));
}
