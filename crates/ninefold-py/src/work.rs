//! Work without the GIL, on threads of its own, so that the calling thread can watch for Ctrl-C.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use ninefold::Limits;
use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
};
use rayon::prelude::*;

use crate::errors::Refusal;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(20);

/// The `timeout` for each puzzle and the `threads` that a caller asked for.
#[derive(Clone, Copy, Default, FromPyObject)]
pub(crate) struct RunOptions(Option<f64>, Option<i64>);

pub(crate) struct Work {
    timeout: Option<Duration>,
    threads: Option<usize>,
    interrupted: Arc<AtomicBool>,
}

impl RunOptions {
    /// A signal's exception stops the job, and a panic in it becomes an ordinary exception.
    pub fn run<T: Send>(self, py: Python<'_>, job: impl FnOnce(&Work) -> T + Send) -> PyResult<T> {
        let work = &self.checked()?;
        py.detach(|| {
            thread::scope(|scope| {
                let (alive, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _alive = alive;
                    job(work)
                })?;
                let mut signals = Ok(());
                while signals.is_ok()
                    && ended.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout)
                {
                    signals = Python::attach(|py| py.check_signals());
                }
                work.interrupted.store(signals.is_err(), Relaxed);
                let result = worker.join();
                signals?;
                result
                    .map_err(|_| PyRuntimeError::new_err("ninefold met a fault of its own; please report it"))
            })
        })
    }

    /// As [`run`](Self::run), for a job that may refuse.
    pub fn attempt<T: Send>(
        self,
        py: Python<'_>,
        job: impl FnOnce(&Work) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        self.run(py, job)?.map_err(|refusal| refusal.raised(py))
    }

    /// Cuts `0..count` into runs of at most `longest`, and returns what `each` makes of them, in order.
    pub fn run_in_parts<T: Send>(
        self,
        py: Python<'_>,
        count: usize,
        longest: usize,
        each: impl Fn(Range<usize>, &Limits) -> T + Send + Sync,
    ) -> PyResult<Vec<T>> {
        let parts = self.run(py, |work| {
            let threads = work.threads().min(count).max(1);
            let length = longest.min(count.div_ceil(threads)).max(1);
            let limits = work.limits();
            let part = |index: usize| {
                let range = index * length..count.min((index + 1) * length);
                (!work.interrupted.load(Relaxed)).then(|| each(range, &limits))
            };
            // A pool that outlived the call would hang in the child of a fork.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let indexes = (0..count.div_ceil(length)).into_par_iter().with_max_len(1);
            pool.map(|pool| pool.install(|| indexes.map(part).while_some().collect()))
        })?;
        parts.map_err(|error| PyRuntimeError::new_err(error.to_string()))
    }

    fn checked(self) -> PyResult<Work> {
        let Self(timeout, threads) = self;
        if timeout.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0) {
            return Err(PyValueError::new_err(
                "timeout: give a number of seconds above 0, such as 10 or 0.5",
            ));
        }
        if threads.is_some_and(|threads| !(1..=1024).contains(&threads)) {
            return Err(PyValueError::new_err("threads: give a number from 1 to 1024"));
        }
        Ok(Work {
            timeout: timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            threads: threads.map(|threads| threads as usize),
            interrupted: Arc::default(),
        })
    }
}

impl Work {
    pub fn threads(&self) -> usize {
        ninefold_cli::threads_for(self.threads)
    }

    /// The limits of one puzzle on one thread.
    pub fn limits(&self) -> Limits {
        let limits = Limits::new().cancel_flag(Arc::clone(&self.interrupted));
        self.timeout.into_iter().fold(limits, Limits::timeout)
    }
}
