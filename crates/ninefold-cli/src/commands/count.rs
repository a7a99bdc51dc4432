//! `ninefold count`.

use clap::Args;
use ninefold::{Estimate, Outcome, Sampling};
use serde::Serialize;

use super::outcome;
use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold count ................
  ninefold count --limit 1000 --json drafts.jsonl
  ninefold count --estimate --rule antiknight draft.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Count {
    /// Stop at N solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Where there are too many to list, give an estimate and an approximate 95% interval
    #[arg(long, conflicts_with = "limit")]
    estimate: bool,
    /// Base the estimate on N samples; four times as many halve the interval [default: 200]
    #[arg(long, value_name = "N", requires = "estimate", value_parser = clap::value_parser!(u32).range(2..))]
    samples: Option<u32>,
    /// Draw the samples from this seed
    #[arg(long, value_name = "S", requires = "estimate", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Count {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Count {
    type Answer = Counted;

    fn answer(&self, job: &Job) -> Result<Counted, Failure> {
        if !job.puzzle.unread().is_empty() {
            return Ok(Counted::Unread {});
        }
        if !self.estimate {
            let found = job.puzzle.count(self.limit.unwrap_or(u64::MAX), job.limits);
            return Ok(Counted::Listed {
                count: found.solutions,
                exact: found.exact,
                timed_out: found.timed_out,
            });
        }
        let sampling = Sampling::new().seed(self.seed);
        let sampling = self.samples.map_or(sampling, |samples| sampling.samples(samples));
        let estimate = job.puzzle.estimate(sampling, job.limits);
        Ok(match estimate.exact {
            Some(count) => Counted::Listed { count, exact: true, timed_out: false },
            None => Counted::Estimated(estimate),
        })
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Counted {
    Listed {
        count: u64,
        exact: bool,
        #[serde(skip)]
        timed_out: bool,
    },
    Estimated(Estimate),
    // With braces it serialises as an object without keys.
    Unread {},
}

fn in_words(estimate: &Estimate) -> String {
    let samples = terminal::counted(estimate.samples.into(), "sample");
    match estimate.interval {
        Some((low, high)) => {
            format!("about {} solutions (95% interval {low} to {high}, from {samples})", estimate.solutions)
        }
        None => format!("too few samples carry the estimate, out of {}", estimate.samples),
    }
}

impl Answer for Counted {
    fn status(&self) -> &'static str {
        match *self {
            Self::Listed { timed_out: true, .. } | Self::Estimated(Estimate { timed_out: true, .. }) => {
                "timeout"
            }
            Self::Listed { count: 0, .. } => "none",
            Self::Listed { count: 1, exact: true, .. } => "unique",
            Self::Listed { count: 1, .. } => "solved",
            Self::Listed { .. } => "multiple",
            Self::Estimated(Estimate { interval: Some(_), .. }) => "estimated",
            Self::Estimated(_) => "unknown",
            Self::Unread {} => Outcome::Unread.status(),
        }
    }

    fn is_good(&self) -> bool {
        !matches!(self.status(), "timeout" | "unknown" | "unread")
    }

    fn plain(&self, _: &Job) -> String {
        match self {
            Self::Listed { count, timed_out: false, .. } => count.to_string(),
            Self::Estimated(Estimate {
                solutions, interval: Some((low, high)), timed_out: false, ..
            }) => {
                format!("{solutions} {low} {high}")
            }
            _ => self.status().to_owned(),
        }
    }

    fn terminal(&self, _: &Job) -> String {
        match self {
            Self::Listed { count, exact: true, .. } => terminal::counted(*count, "solution"),
            Self::Listed { count, .. } => format!("at least {}", terminal::counted(*count, "solution")),
            Self::Estimated(estimate) => in_words(estimate),
            Self::Unread {} => outcome::verdict(&Outcome::Unread),
        }
    }

    fn why(&self, _: &Job) -> Option<String> {
        Some(match self {
            Self::Unread {} => return None,
            Self::Listed { count, .. } => format!(
                "the count stopped unfinished at {}; --estimate is quicker",
                terminal::counted(*count, "solution")
            ),
            Self::Estimated(estimate) if estimate.timed_out => {
                format!("stopped early: {}", in_words(estimate))
            }
            Self::Estimated(estimate) => format!("{}; raise --samples, or count exactly", in_words(estimate)),
        })
    }
}
