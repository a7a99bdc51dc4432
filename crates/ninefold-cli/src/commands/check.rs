//! `ninefold check`.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use ninefold::{AnswerCheck, AnswerStatus, Conflict, Grid, PuzzleCheck, classic::Goal};
use serde::Serialize;

use super::outcome;
use crate::{
    batch::{self, Answer, ClassicFastPath, Job, Task},
    exit::{Exit, Failure},
    input::{GridArgument, Input},
    options::BatchOptions,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold check examples/*.json
  ninefold check examples/killer.json --answer attempt.txt
  ninefold check 1234............ --answer 1234341221434321";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Check {
    /// Check this grid against the rules: a file, a string of cells or a JSON list
    #[arg(long, value_name = "GRID", value_hint = ValueHint::FilePath)]
    answer: Option<OsString>,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Check {
    pub fn run(self) -> Result<Exit, Failure> {
        match &self.answer {
            Some(answer) => {
                batch::run(&self.batch, &CheckAnswer(GridArgument::read(answer, &self.batch.inputs)?))
            }
            None => batch::run(&self.batch, &CheckPuzzle),
        }
    }
}

struct CheckPuzzle;

impl Task for CheckPuzzle {
    type Answer = PuzzleCheck;

    fn answer(&self, job: &Job) -> Result<PuzzleCheck, Failure> {
        Ok(job.puzzle.check(job.limits))
    }

    fn fast_path(&self) -> Option<ClassicFastPath> {
        Some(ClassicFastPath { goal: Goal::Unique, shows_solution: false })
    }
}

impl Answer for PuzzleCheck {
    fn status(&self) -> &'static str {
        PuzzleCheck::status(self)
    }

    fn is_good(&self) -> bool {
        self.status() == "unique"
    }

    fn plain(&self, _: &Job) -> String {
        self.status().to_owned()
    }

    fn terminal(&self, _: &Job) -> String {
        if self.differences.is_empty() {
            outcome::verdict(&self.outcome)
        } else {
            terminal::verdict("The stored solution is wrong", false)
        }
    }

    fn why(&self, job: &Job) -> Option<String> {
        outcome::why(&self.outcome, job.puzzle).or_else(|| {
            let cells = terminal::abridged(&self.differences, 8, ", ");
            Some(format!("the stored solution differs from the only solution in {cells}"))
        })
    }
}

struct CheckAnswer(GridArgument);

impl Task for CheckAnswer {
    type Answer = AnswerChecked;

    fn answer(&self, job: &Job) -> Result<AnswerChecked, Failure> {
        let grid = self.0.grid_for(job.puzzle)?;
        let AnswerCheck { status, conflicts, .. } = job.puzzle.check_answer_within(&grid, job.limits);
        Ok(AnswerChecked { grid, status, conflicts })
    }

    fn other_input(&self) -> Option<Input> {
        Some(self.0.input.clone())
    }
}

#[derive(Serialize)]
struct AnswerChecked {
    #[serde(skip)]
    grid: Grid,
    #[serde(skip)]
    status: AnswerStatus,
    conflicts: Vec<Conflict>,
}

impl AnswerChecked {
    fn blanks(&self) -> String {
        let blanks = self.grid.entries().iter().filter(|&&entry| entry == Some(0)).count();
        terminal::counted(blanks as u64, "empty cell")
    }
}

impl Answer for AnswerChecked {
    fn status(&self) -> &'static str {
        self.status.name()
    }

    fn is_good(&self) -> bool {
        self.status == AnswerStatus::Solved
    }

    fn plain(&self, _: &Job) -> String {
        self.status().to_owned()
    }

    fn terminal(&self, job: &Job) -> String {
        let verdict = match self.status {
            AnswerStatus::Solved => "Solved",
            AnswerStatus::Incomplete => "Not finished",
            AnswerStatus::Unread => "No verdict: some rules are unread",
            AnswerStatus::Timeout => "Out of time",
            _ => "Wrong",
        };
        job.framed(&self.grid) + &terminal::verdict(verdict, self.is_good())
    }

    fn why(&self, _: &Job) -> Option<String> {
        Some(match self.conflicts.as_slice() {
            [] if self.status == AnswerStatus::Timeout => {
                "the search for hidden values stopped unfinished".into()
            }
            [] => format!("the answer breaks no rule so far, but has {}", self.blanks()),
            conflicts => format!("the answer is wrong: {}", terminal::abridged(conflicts, 20, "; ")),
        })
    }
}
