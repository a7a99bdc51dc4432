//! The progress bar, which appears on a terminal once work has lasted long enough to need one.

use std::{
    io::IsTerminal,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

#[derive(Clone, Default)]
struct Report {
    message: String,
    share_done: Option<f64>,
    /// What is known so far. It is shown in place of the message.
    finding: Option<String>,
}

/// Clones report to the same bar.
#[derive(Clone, Default)]
pub(crate) struct Progress(Option<Arc<Shared>>);

#[derive(Default)]
struct Shared {
    latest: Mutex<Report>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// Runs `work`, with a bar if `wanted` and standard error is a terminal.
    pub fn during<T>(wanted: bool, work: impl FnOnce(&Self) -> T) -> T {
        if !wanted || !std::io::stderr().is_terminal() {
            return work(&Self(None));
        }
        let shared = Arc::new(Shared::default());
        let progress = Self(Some(Arc::clone(&shared)));
        let (working, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            // Without the thread there is merely no bar.
            let _ = thread::Builder::new().spawn_scoped(scope, move || shared.draw_until(&ended));
            let _working = working;
            work(&progress)
        })
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    /// Says how far the work is. `message` is called only where there is a bar to show it.
    pub fn report(&self, share_done: Option<f64>, message: impl FnOnce() -> String) {
        if let Some(shared) = &self.0 {
            let (message, mut latest) = (message(), shared.latest());
            (latest.message, latest.share_done) = (message, share_done);
        }
    }

    pub fn tell(&self, finding: &str) {
        if let Some(shared) = &self.0 {
            shared.latest().finding = Some(finding.to_owned());
        }
    }

    /// Takes the bar off the screen while `write` writes there.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.0.as_ref().and_then(|shared| shared.bar.get()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Shared {
    fn latest(&self) -> std::sync::MutexGuard<'_, Report> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw_until(&self, ended: &mpsc::Receiver<()>) {
        let mut pause = QUIET_START;
        while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let Report { message, share_done, finding } = self.latest().clone();
            let bar = self.bar.get_or_init(|| ProgressBar::new(STEPS).with_elapsed(QUIET_START));
            let template = match share_done {
                Some(_) => "{bar:30.cyan/blue} {percent:>3}% {elapsed} {wide_msg}",
                None => "{spinner:.cyan} {elapsed} {wide_msg}",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are well formed"));
            bar.update(|state| state.set_pos((share_done.unwrap_or(0.0) * STEPS as f64) as u64));
            bar.set_message(finding.unwrap_or(message));
            pause = FRAME;
        }
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
