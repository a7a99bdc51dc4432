//! `ninefold solve`.

use std::time::Instant;

use clap::Args;
use ninefold::{Grid, HiddenValues, Outcome, classic::Goal};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::outcome;
use crate::{
    batch::{self, Answer, ClassicFastPath, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold solve examples/killer.json
  ninefold solve ...6...97.7....48.6...7.2..31....6..96.1.3.48..8....35..1.2...4.36....7.45...8...
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve --rule antiknight --json grid.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Solve {
    /// Stop at the first solution, without looking for a second
    #[arg(long)]
    first: bool,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Solve {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Solve {
    type Answer = Solved;

    fn answer(&self, job: &Job) -> Result<Solved, Failure> {
        let start = Instant::now();
        let (outcome, hidden) = job.puzzle.solve_with_hidden_values(self.first, job.limits);
        let ms = start.elapsed().as_nanos() as f64 / 1e6;
        Ok(Solved { outcome, hidden, ms })
    }

    fn fast_path(&self) -> Option<ClassicFastPath> {
        Some(ClassicFastPath {
            goal: if self.first { Goal::First } else { Goal::Unique },
            shows_solution: true,
        })
    }
}

pub(super) struct Solved {
    outcome: Outcome,
    hidden: Option<HiddenValues>,
    ms: f64,
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        if let Some(solution) = self.outcome.solution() {
            keys.serialize_entry("solution", solution)?;
        } else if let Outcome::Multiple(first, second) = &self.outcome {
            keys.serialize_entry("solutions", &[first, second])?;
        }
        if let Some(hidden) = &self.hidden {
            keys.serialize_entry("hidden", hidden)?;
        }
        keys.serialize_entry("ms", &self.ms)?;
        keys.end()
    }
}

impl Answer for Solved {
    fn status(&self) -> &'static str {
        self.outcome.status()
    }

    fn is_good(&self) -> bool {
        self.outcome.solution().is_some()
    }

    fn plain(&self, job: &Job) -> String {
        let line = |solution: &Grid| solution.to_line(job.alphabet.unwrap_or(ninefold::Alphabet::Numbers));
        self.outcome.solution().map_or_else(|| self.status().to_owned(), line)
    }

    fn terminal(&self, job: &Job) -> String {
        let grids = match &self.outcome {
            Outcome::Multiple(first, second) => job.framed(first) + &job.framed(second),
            other => job.framed(other.solution().unwrap_or(job.puzzle.givens())),
        };
        format!("{grids}{} ({:.2} ms)", outcome::verdict(&self.outcome), self.ms)
    }

    fn why(&self, job: &Job) -> Option<String> {
        outcome::why(&self.outcome, job.puzzle)
    }
}
