//! SIGTERM, which would end the process with its temporary files still there.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
};

use signal_hook::{consts::SIGTERM, iterator::Signals, low_level::emulate_default_handler};

/// `None` until the first file, so that a run without one starts no thread.
static TEMPORARY: Mutex<Option<Vec<PathBuf>>> = Mutex::new(None);

fn temporary() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Creates a file that SIGTERM removes, unless it has been renamed by then.
pub(crate) fn create_new(path: &Path) -> io::Result<File> {
    let mut paths = temporary();
    if paths.is_none() {
        let signals = Signals::new([SIGTERM])?;
        thread::Builder::new().spawn(move || clean_up_at(signals))?;
    }
    let paths = paths.get_or_insert_default();
    let file = File::create_new(path)?;
    paths.retain(|earlier| earlier.exists());
    paths.push(path.to_owned());
    Ok(file)
}

fn clean_up_at(mut signals: Signals) {
    if let Some(signal) = signals.forever().next() {
        // The lock is held to the end, so that no other file is begun.
        let paths = temporary();
        for path in paths.iter().flatten() {
            let _ = fs::remove_file(path);
        }
        let _ = emulate_default_handler(signal);
    }
}
