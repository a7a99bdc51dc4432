//! `ninefold explain`.

use std::ffi::OsString;

use clap::{Args, ValueHint};
use ninefold::print::Paper;

use super::{
    hint::Position,
    reasoned::{IfUnique, Steps},
};
use crate::{
    batch::{self, Job, Task},
    exit::{Exit, Failure},
    input::{GridArgument, Input},
    options::BatchOptions,
    printing::{FontOptions, PictureWriter, Written, help_with_number},
};

const EXAMPLES: &str = "\
Examples:
  ninefold explain examples/killer.json
  ninefold explain examples/killer.json --progress attempt.txt
  ninefold explain --json puzzles.txt
  ninefold explain examples/killer.json -o walkthrough.html

If -o's name ends in .html or .pdf, each step is illustrated; {n} in it stands for a puzzle's number.

r2c8=3 places a digit in row 2, column 8; r4c5#7 removes a candidate.
A cell sees the cells that cannot hold the same digit.";

#[derive(Args)]
#[command(after_help = help_with_number(EXAMPLES))]
pub(super) struct Explain {
    /// Start from this position: a file, an image, a string of cells or a JSON list
    #[arg(long, value_name = "GRID", value_hint = ValueHint::FilePath)]
    progress: Option<OsString>,
    /// The size of a PDF's pages: a4, letter, or a size such as 6x9in
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

impl Explain {
    pub fn run(self) -> Result<Exit, Failure> {
        let paper = match self.batch.common.extension().as_deref() {
            Some("html" | "htm") => None,
            Some("pdf") => Some(self.paper),
            _ => {
                let read = |grid: &OsString| GridArgument::read(grid, &self.batch.inputs);
                return batch::run(
                    &self.batch,
                    &Teller(Position(self.progress.as_ref().map(read).transpose()?)),
                );
            }
        };
        if self.progress.is_some() {
            return Err(Failure::Message(
                "a walkthrough starts from the givens; leave out --progress, or write text or JSON"
                    .to_owned(),
            ));
        }
        let task = Illustrator { paper, writer: PictureWriter::new(&self.batch, &self.fonts)? };
        let exit = batch::run_for_files(&self.batch, &task);
        task.writer.warn_of_missing_characters();
        exit
    }
}

struct Teller(Position);

impl Task for Teller {
    type Answer = IfUnique<Steps>;

    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure> {
        let (grid, progress) = self.0.of(job)?;
        Ok(IfUnique(progress.explain(job.limits).map(|explanation| Steps { explanation, grid })))
    }

    fn other_input(&self) -> Option<Input> {
        self.0.input()
    }

    fn writes_paragraphs(&self) -> bool {
        true
    }
}

struct Illustrator {
    /// A web page has none.
    paper: Option<Paper>,
    writer: PictureWriter,
}

impl Task for Illustrator {
    type Answer = IfUnique<Written>;

    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure> {
        let path = self.writer.path_for(job, "put {n} in -o's name, as in 'solve-{n}.html'")?;
        let walkthrough = match job.puzzle.walkthrough(job.limits) {
            Ok(walkthrough) => walkthrough,
            Err(refusal) => return Ok(IfUnique(Err(refusal))),
        };
        let printed = match self.paper {
            Some(paper) => walkthrough.to_pdf(paper, &self.writer.fonts)?,
            None => walkthrough.to_html(&self.writer.fonts),
        };
        Ok(IfUnique(Ok(self.writer.write(printed, path)?)))
    }

    fn writes_data(&self) -> bool {
        true
    }
}
