//! `ninefold convert`.

use clap::{Args, ValueEnum};
use ninefold::Puzzle;
use serde::Serialize;

use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold convert --to grid examples/classic.json
  ninefold convert --to json puzzles.sdm -o puzzles.jsonl
  ninefold convert --to json --no-solution draft.json -o published.json";

/// Write puzzles in another format; a rule that it cannot hold is refused, never dropped
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Convert {
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// Leave out a stored solution
    #[arg(long)]
    no_solution: bool,
    /// Write JSON on one line even if there is only one puzzle
    #[arg(long)]
    compact: bool,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The canonical sudoku-puzzle document; a line each if there are several
    Json,
    /// The cells on one line
    Line,
    /// Rows in a frame
    Grid,
    /// A spreadsheet row of puzzle, solution, title and author
    Csv,
}

impl Convert {
    pub fn run(mut self) -> Result<Exit, Failure> {
        let extension = self.batch.common.output.as_ref().and_then(|path| path.extension());
        self.compact |= extension.is_some_and(|extension| extension == "jsonl");
        batch::run(&self.batch, &self)
    }
}

impl Task for Convert {
    type Answer = Converted;

    fn answer(&self, job: &Job) -> Result<Converted, Failure> {
        let puzzle = if self.no_solution { &job.puzzle.without_solution() } else { job.puzzle };
        Ok(Converted::Text(match self.to {
            Format::Json if self.batch.common.json => return Ok(Converted::Puzzle(Box::new(puzzle.clone()))),
            Format::Json if job.is_alone && !self.compact => puzzle.to_json(),
            Format::Json => puzzle.to_json_line(),
            Format::Line => puzzle.to_line()?,
            Format::Grid if job.is_alone => puzzle.to_grid()?,
            Format::Grid => puzzle.to_grid()? + "\n",
            Format::Csv => puzzle.to_csv_row()?,
        }))
    }

    fn header(&self) -> Option<&str> {
        (self.to == Format::Csv).then_some(Puzzle::CSV_HEADER)
    }

    fn writes_data(&self) -> bool {
        true
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Converted {
    Text(String),
    /// Under `--json` a document stays a document, so that the record can be read as a puzzle again.
    Puzzle(Box<Puzzle>),
}

impl Answer for Converted {
    fn plain(&self, _: &Job) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Puzzle(puzzle) => puzzle.to_json_line(),
        }
    }

    fn terminal(&self, job: &Job) -> String {
        self.plain(job).split('\n').map(crate::terminal::printable).collect::<Vec<_>>().join("\n")
    }
}
