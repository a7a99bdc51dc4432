//! The `ninefold` command line, as a library so that other packages can offer the same program.

mod batch;
mod commands;
mod exit;
mod image;
mod input;
mod interrupt;
mod options;
mod output;
mod printing;
mod production;
mod progress;
mod serve;
mod terminal;
#[cfg(unix)]
mod termination;

use std::ffi::OsString;

use clap::Parser;
use exit::Exit;
// For the Python package alone, so that it works as the command does.
#[doc(hidden)]
pub use {
    commands::book_options,
    image::{Sniffed, scan},
    options::{extra_rule, threads_for},
};

/// The exit code of a run that Ctrl-C ended.
pub const INTERRUPTED: u8 = Exit::Interrupted as u8;

/// Runs the command line on this process's standard streams and returns its exit code. The first of
/// `args` is the program's name.
///
/// ```
/// assert_eq!(ninefold_cli::run(["ninefold", "count", "1234............"]), 0);
/// assert_eq!(ninefold_cli::run(["ninefold", "solve", "1234............"]), 1);
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let exit = match commands::Cli::try_parse_from(args.into_iter().map(Into::<OsString>::into)) {
        Ok(cli) => cli.run().unwrap_or_else(exit::Failure::report),
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr() { Exit::BadInput } else { Exit::Good }
        }
    };
    exit as u8
}
