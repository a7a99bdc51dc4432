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
  ninefold convert puzzles.sdm -o puzzles.jsonl
  ninefold convert --to json --no-solution draft.json -o published.json
  ninefold convert --to link examples/killer.json
  ninefold convert --to sudokupad examples/samurai.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Convert {
    /// The format to write [default: by the name after -o, if it ends in .json, .jsonl, .csv or .ipuz]
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    to: Option<Format>,
    /// Leave out a stored solution (--to link does so anyway, unless something is unread)
    #[arg(long)]
    no_solution: bool,
    /// Write JSON on one line even if there is only one puzzle
    #[arg(long)]
    compact: bool,
    /// With --to link, the address of the web app [default: where `ninefold serve` listens]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// With --to sudokupad, write our own drawing of the puzzle even where the link could hold its rules
    #[arg(long)]
    play_only: bool,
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
    /// The rules and the cells of every clue, in words
    Prose,
    /// A spreadsheet row of puzzle, solution, title and author
    Csv,
    /// A link to ninefold's web app, which holds every puzzle
    Link,
    /// The JSON of f-puzzles
    Fpuzzles,
    /// A link to play in SudokuPad
    Sudokupad,
    /// The constraint text of the Interactive Sudoku Solver
    Iss,
    /// An ipuz file
    Ipuz,
    /// A pencilmark-puzzle document
    Pencilmark,
}

impl Convert {
    pub fn run(mut self) -> Result<Exit, Failure> {
        let to = self.format()?;
        if self.base_url.is_some() && to != Format::Link {
            return Err(Failure::at("--base-url", "it goes only with --to link"));
        } else if self.play_only && to != Format::Sudokupad {
            return Err(Failure::at("--play-only", "it goes only with --to sudokupad"));
        }
        self.compact |= self.batch.common.extension().as_deref() == Some("jsonl");
        batch::run(&self.batch, &self)
    }

    fn format(&self) -> Result<Format, Failure> {
        match (self.to, self.batch.common.extension().as_deref()) {
            (Some(format), _) => Ok(format),
            (None, Some("json" | "jsonl")) => Ok(Format::Json),
            (None, Some("csv")) => Ok(Format::Csv),
            (None, Some("ipuz")) => Ok(Format::Ipuz),
            (None, _) => Err(Failure::at("-o", "the name does not tell the format; give it with --to")),
        }
    }

    fn for_sudokupad(&self, puzzle: &Puzzle) -> Result<Converted, Failure> {
        let link = if self.play_only { puzzle.to_sudokupad_picture()? } else { puzzle.to_sudokupad()? };
        Ok(if link.contains(".app/scl") { Converted::Picture(link) } else { Converted::Text(link) })
    }
}

impl Task for Convert {
    type Answer = Converted;

    fn answer(&self, job: &Job) -> Result<Converted, Failure> {
        let puzzle = if self.no_solution { &job.puzzle.without_solution() } else { job.puzzle };
        Ok(Converted::Text(match self.format()? {
            Format::Json if self.batch.common.json => return Ok(Converted::Puzzle(Box::new(puzzle.clone()))),
            Format::Json if job.is_alone && !self.compact => puzzle.to_json(),
            Format::Json => puzzle.to_json_line(),
            Format::Line => puzzle.to_line()?,
            Format::Grid if job.is_alone => puzzle.to_grid()?,
            Format::Grid => puzzle.to_grid()? + "\n",
            Format::Prose if job.is_alone => puzzle.to_prose()?,
            Format::Prose => puzzle.to_prose()? + "\n",
            Format::Csv => puzzle.to_csv_row()?,
            Format::Link => puzzle.to_link(self.base_url.as_deref().unwrap_or(Puzzle::DEFAULT_LINK_BASE))?,
            Format::Fpuzzles => puzzle.to_fpuzzles()?,
            Format::Sudokupad => return self.for_sudokupad(puzzle),
            Format::Iss => puzzle.to_iss()?,
            Format::Ipuz => puzzle.to_ipuz()?,
            Format::Pencilmark => puzzle.to_pencilmark()?,
        }))
    }

    fn header(&self) -> Option<&str> {
        matches!(self.format(), Ok(Format::Csv)).then_some(Puzzle::CSV_HEADER)
    }

    fn writes_data(&self) -> bool {
        true
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Converted {
    Text(String),
    #[serde(rename = "text")]
    Picture(String),
    /// Under `--json` a document stays a document, so that the record can be read as a puzzle again.
    Puzzle(Box<Puzzle>),
}

impl Answer for Converted {
    fn plain(&self, _: &Job) -> String {
        match self {
            Self::Text(text) | Self::Picture(text) => text.clone(),
            Self::Puzzle(puzzle) => puzzle.to_json_line(),
        }
    }

    fn warning(&self) -> Option<&str> {
        matches!(self, Self::Picture(_))
            .then_some("this link is only a drawing: SudokuPad will not check its rules")
    }

    fn terminal(&self, job: &Job) -> String {
        self.plain(job).split('\n').map(crate::terminal::printable).collect::<Vec<_>>().join("\n")
    }
}
