//! `ninefold describe`.

use clap::Args;
use console::style;
use ninefold::Description;

use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold describe examples/killer.json
  ninefold describe --json collection.jsonl";

/// Name the variant and put its rules in words
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Describe {
    #[command(flatten)]
    batch: BatchOptions,
}

impl Describe {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Describe {
    type Answer = Description;

    fn answer(&self, job: &Job) -> Result<Description, Failure> {
        Ok(job.puzzle.describe())
    }
}

impl Answer for Description {
    fn plain(&self, _: &Job) -> String {
        format!("{}\t{}", self.name(), self.rules_text().replace('\n', " "))
    }

    fn terminal(&self, _: &Job) -> String {
        let rules = self.rules().map(|(heading, text)| format!("  {}: {text}\n", style(heading).cyan()));
        format!("{}\n{}", self.name(), rules.collect::<String>())
    }
}
