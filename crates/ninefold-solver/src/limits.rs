//! Bounds on a search, and the watch that enforces them while it runs.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

type ProgressCallback = Arc<dyn Fn(u64, f64) + Send + Sync>;
type FindingCallback = Arc<dyn Fn(&str) + Send + Sync>;

/// How much work one call may do. The default is no limit, on one thread.
#[derive(Clone, Default)]
pub struct Limits {
    timeout: Option<Duration>,
    max_nodes: Option<u64>,
    cancel: Option<Arc<AtomicBool>>,
    threads: usize,
    progress: Option<ProgressCallback>,
    finding: Option<FindingCallback>,
}

impl Limits {
    /// No limit, one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up this long after the call starts. Bare WebAssembly has no clock: use `max_nodes` there.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up after about this many search nodes. What a node is holds within a release only.
    #[must_use]
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Gives up soon after `flag` becomes true.
    #[must_use]
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Lets one long search use this many threads. The answer does not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Reports on a long count now and then: the solutions so far, and the share of the search that is
    /// done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(u64, f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// The same limits, with this much of the timeout already used.
    #[must_use]
    pub fn less(self, spent: Duration) -> Self {
        Self { timeout: self.timeout.map(|timeout| timeout.saturating_sub(spent)), ..self }
    }

    /// Starts the clock, for work that counts no nodes. The function tells whether to give up.
    #[doc(hidden)]
    pub fn alarm(&self) -> impl Fn() -> bool + use<> {
        let (deadline, cancel) = (self.start().deadline, self.cancel.clone());
        move || {
            cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
                || deadline.is_some_and(|deadline| Instant::now() >= deadline)
        }
    }

    /// Tells what an analysis knows so far, in a line of English that replaces the one before.
    #[must_use]
    pub fn on_finding(self, callback: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { finding: Some(Arc::new(callback)), ..self }
    }

    /// Starts the clock.
    #[doc(hidden)]
    pub fn start(&self) -> Watch<'_> {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Watch { limits: self, deadline, nodes: AtomicU64::new(0) }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("timeout", &self.timeout)
            .field("max_nodes", &self.max_nodes)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// The limits ran out. It never means that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// [`Limits`] in force, shared by all the threads of one call.
pub struct Watch<'a> {
    limits: &'a Limits,
    deadline: Option<Instant>,
    nodes: AtomicU64,
}

impl Watch<'_> {
    /// Books `nodes` more nodes. It may read the clock, so call it about once a millisecond.
    pub fn spend(&self, nodes: u64) -> Result<(), Stopped> {
        let spent = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let over = self.limits.max_nodes.is_some_and(|most| spent > most)
            || self.limits.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if over { Err(Stopped) } else { Ok(()) }
    }

    /// How many threads the call may use: at least one.
    pub fn threads(&self) -> usize {
        self.limits.threads.max(1)
    }

    /// Tells the callback for findings, if there is one, what is known so far.
    pub fn tell(&self, finding: impl FnOnce() -> String) {
        if let Some(callback) = &self.limits.finding {
            callback(&finding());
        }
    }

    /// Tells the progress callback, if there is one, how far a count has come.
    pub fn report(&self, solutions: u64, share_done: f64) {
        if let Some(callback) = &self.limits.progress {
            callback(solutions, share_done);
        }
    }
}
