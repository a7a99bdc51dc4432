//! `ninefold scan`.

use clap::Args;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    image::Scanned,
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold scan photo.jpg
  ninefold scan --json screenshot.png
  ninefold hint photo.jpg

Every command that takes a puzzle takes an image too.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("inputs", |inputs| {
    inputs.value_name("IMAGE").help("A JPEG, PNG or WebP file, or `-` [default: standard input]")
}))]
pub(super) struct Scan {
    #[command(flatten)]
    batch: BatchOptions,
}

impl Scan {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Scan {
    type Answer = Read;

    fn answer(&self, job: &Job) -> Result<Read, Failure> {
        let scanned =
            job.scanned.ok_or_else(|| Failure::Message(ninefold_scan::Error::NotAnImage.to_string()))?;
        let puzzle = RawValue::from_string(job.puzzle.to_json_line()).expect("a document is JSON");
        Ok(Read { puzzle, scanned: scanned.clone() })
    }
}

#[derive(Serialize)]
pub(super) struct Read {
    puzzle: Box<RawValue>,
    #[serde(flatten)]
    scanned: Scanned,
}

impl Answer for Read {
    fn plain(&self, job: &Job) -> String {
        // A line of cells would lose the list of what was not read.
        if job.puzzle.unread().is_empty() { job.puzzle.to_line_or_json() } else { self.puzzle.to_string() }
    }

    fn terminal(&self, job: &Job) -> String {
        job.framed(self.scanned.progress.as_ref().unwrap_or(job.puzzle.givens()))
    }
}
