//! `ninefold man`.

use std::{fs, path::PathBuf};

use clap::{Args, CommandFactory, ValueHint};

use super::Cli;
use crate::exit::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  ninefold man ~/.local/share/man/man1
  man ninefold-solve";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Man {
    /// Where the pages go; it is made if need be
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

impl Man {
    pub fn run(self) -> Result<Exit, Failure> {
        let written = fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &self.folder));
        written.map(|()| Exit::Good).map_err(|error| Failure::at(self.folder.display(), error))
    }
}
