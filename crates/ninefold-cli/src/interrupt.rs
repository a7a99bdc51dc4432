//! Ctrl-C as a flag that searches and readers watch, so that a run can keep what it has.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use signal_hook::{SigId, consts::SIGINT, flag, low_level::unregister};

/// Catches Ctrl-C for as long as it lives. A second Ctrl-C ends the process outright.
pub(crate) struct Interrupt {
    pressed: Arc<AtomicBool>,
    stop: Arc<AtomicBool>,
    hooks: Vec<SigId>,
}

impl Interrupt {
    pub fn catch() -> Self {
        let (pressed, stop) = (Arc::default(), Arc::default());
        // Hooks run in this order. Where they cannot be set, Ctrl-C still ends the process.
        let hooks = [
            flag::register_conditional_default(SIGINT, Arc::clone(&pressed)),
            flag::register(SIGINT, Arc::clone(&pressed)),
            flag::register(SIGINT, Arc::clone(&stop)),
        ];
        Self { pressed, stop, hooks: hooks.into_iter().flatten().collect() }
    }

    pub fn was_pressed(&self) -> bool {
        self.pressed.load(Relaxed)
    }

    /// The flag that Ctrl-C and [`stop`](Self::stop) raise.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        for &hook in &self.hooks {
            unregister(hook);
        }
    }
}
