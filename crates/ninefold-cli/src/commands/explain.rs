//! `ninefold explain`.

use clap::Args;

use super::reasoned::{IfUnique, Steps};
use crate::{
    batch::{self, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold explain examples/killer.json
  ninefold explain --json puzzles.txt

r2c8=3 places a digit in row 2, column 8; r4c5#7 removes a candidate.
A cell sees the cells that cannot hold the same digit.";

/// Solve by logic, and say why each step holds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Explain {
    #[command(flatten)]
    batch: BatchOptions,
}

impl Explain {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Explain {
    type Answer = IfUnique<Steps>;

    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure> {
        Ok(IfUnique(job.puzzle.explain(job.limits).map(|steps| Steps { steps })))
    }
}
