//! Counts the work of one thread and consults the limits often enough.

use crate::limits::{Stopped, Watch};

/// Work is counted in visits to a cell or a word, a nanosecond or two each, so this reads the clock a few times in a
/// millisecond. Both were set by hand.
const WORK_BETWEEN_POLLS: u64 = 200_000;
const NODES_BETWEEN_POLLS: u64 = 32;

/// Where a search stands among the cases of a split.
#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub index: usize,
    pub among: usize,
    pub solutions_before: u64,
}

pub(crate) struct Meter<'a> {
    pub watch: &'a Watch<'a>,
    pub nodes: u64,
    pub work: u64,
    pub max_nodes: u64,
    pub case: Option<Case>,
    /// The nodes already reported to the shared watch.
    booked_nodes: u64,
    next_poll: u64,
}

impl<'a> Meter<'a> {
    pub fn new(watch: &'a Watch<'a>, max_nodes: u64) -> Self {
        Self {
            watch,
            nodes: 0,
            work: 0,
            max_nodes,
            case: None,
            booked_nodes: 0,
            next_poll: WORK_BETWEEN_POLLS,
        }
    }

    #[inline(always)]
    pub fn add_work(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work as u64;
        if self.work >= self.next_poll { self.poll() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn add_node(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.max_nodes {
            return Err(Stopped);
        }
        self.nodes += 1;
        // The first nodes are booked one by one, so that a tiny budget is kept to.
        if self.nodes < NODES_BETWEEN_POLLS / 8 || self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.poll()?;
        }
        Ok(())
    }

    /// Counts what another thread has booked already.
    pub fn add_booked(&mut self, nodes: u64, work: u64) {
        self.work += work;
        self.nodes += nodes;
        self.booked_nodes += nodes;
    }

    /// Tells the watch how far the whole search has come, given how far its present case has.
    pub fn report(&self, solutions: u64, share_done: f64) {
        let case = self.case.unwrap_or(Case { index: 0, among: 1, solutions_before: 0 });
        let share_done = (case.index as f64 + share_done) / case.among as f64;
        self.watch.report(case.solutions_before.saturating_add(solutions), share_done);
    }

    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.next_poll = self.work + WORK_BETWEEN_POLLS;
        let fresh = self.nodes - std::mem::replace(&mut self.booked_nodes, self.nodes);
        self.watch.spend(fresh)
    }
}
