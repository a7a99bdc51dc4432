//! `ninefold fingerprint`.

use clap::Args;
use serde::Serialize;

use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold fingerprint examples/killer.json
  ninefold fingerprint --essential puzzles.txt | sort | uniq -d";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Fingerprint {
    /// For classics: also ignore relabelling, transposition and swaps of rows, columns, bands and stacks
    #[arg(long)]
    essential: bool,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Fingerprint {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Fingerprint {
    type Answer = Hash;

    fn answer(&self, job: &Job) -> Result<Hash, Failure> {
        let puzzle = job.puzzle;
        Ok(Hash {
            fingerprint: if self.essential { puzzle.essential_fingerprint()? } else { puzzle.fingerprint() },
        })
    }
}

#[derive(Serialize)]
pub(super) struct Hash {
    fingerprint: String,
}

impl Answer for Hash {
    fn plain(&self, _: &Job) -> String {
        self.fingerprint.clone()
    }
}
