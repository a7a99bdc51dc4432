//! `ninefold draw`.

use clap::{Args, ValueEnum};
use ninefold::{Captions, DrawOptions, Outcome, Symbols, print::Format};
use serde::Serialize;

use super::outcome;
use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
    printing::{FontOptions, PictureWriter, Written, help_with_number},
};

pub(super) const USUAL_DPI: u32 = 192;

const EXAMPLES: &str = "\
Examples:
  ninefold draw examples/killer.json -o killer.svg
  ninefold draw examples/samurai.json --solution --dpi 300 -o solution.png
  ninefold draw examples/thermo-arrow-kropki.json -o inspect.html
  ninefold draw puzzles.txt -o 'puzzle-{n}.pdf'

For many puzzles, {n} in the name stands for the number. Without -o, the picture goes to standard output.";

#[derive(Args)]
#[command(after_help = help_with_number(EXAMPLES))]
pub(super) struct Draw {
    /// Fill in the solution
    #[arg(long)]
    solution: bool,
    /// What stands for the digits: digits, letters or colors
    #[arg(long, value_name = "KIND", default_value = "digits")]
    symbols: Symbols,
    /// The rules to write under the grid: needed, all, or none (and no title)
    #[arg(long, value_name = "WHICH", default_value = "needed")]
    captions: Captions,
    /// Number the rows and columns
    #[arg(long)]
    coordinates: bool,
    /// Use black, white and greys alone
    #[arg(long, alias = "grayscale")]
    greyscale: bool,
    /// Make digits and clues as large as the cells allow
    #[arg(long)]
    large_print: bool,
    /// Pixels to the inch for PNG; a cell is 5/8 of an inch wide
    #[arg(long, value_name = "N", default_value_t = USUAL_DPI, value_parser = clap::value_parser!(u32).range(10..=4800))]
    dpi: u32,
    /// The kind of file [default: by the ending of -o's name, or svg without one]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Kind>,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Kind {
    Svg,
    Png,
    Pdf,
    #[value(alias = "htm")]
    Html,
}

impl Kind {
    pub fn format(self, dpi: u32) -> Format {
        match self {
            Self::Svg => Format::Svg,
            Self::Png => Format::Png { dpi },
            Self::Pdf => Format::Pdf,
            Self::Html => Format::Html,
        }
    }
}

impl Draw {
    pub fn run(self) -> Result<Exit, Failure> {
        let options =
            DrawOptions::new().symbols(self.symbols).captions(self.captions).coordinates(self.coordinates);
        let task = Drawer {
            format: self.format()?,
            options: options.greyscale(self.greyscale).large_print(self.large_print),
            shows_solution: self.solution,
            writer: PictureWriter::new(&self.batch, &self.fonts)?,
        };
        let exit = batch::run_for_files(&self.batch, &task);
        task.writer.warn_of_missing_characters();
        exit
    }

    fn format(&self) -> Result<Format, Failure> {
        let kind = match (self.to, self.batch.common.extension()) {
            (Some(kind), _) => kind,
            (None, None) => Kind::Svg,
            (None, Some(ending)) => Kind::from_str(&ending, true).map_err(|_| {
                Failure::at(
                    "-o",
                    format!(
                        "ninefold cannot draw .{ending} files; end the name in .svg, .png, .pdf or .html"
                    ),
                )
            })?,
        };
        Ok(kind.format(self.dpi))
    }
}

struct Drawer {
    format: Format,
    options: DrawOptions,
    shows_solution: bool,
    writer: PictureWriter,
}

impl Task for Drawer {
    type Answer = Drawn;

    fn answer(&self, job: &Job) -> Result<Drawn, Failure> {
        let advice = "put {n} in -o's name, as in 'puzzle-{n}.png', or gather them with `ninefold book`";
        let (path, mut options) = (self.writer.path_for(job, advice)?, self.options.clone());
        let outcome = self.shows_solution.then(|| job.puzzle.solve(job.limits));
        match &outcome {
            Some(Outcome::Unique(solution) | Outcome::Multiple(solution, _)) => {
                options = options.entries(solution.clone());
                options =
                    options.hidden_values(job.puzzle.hidden_values(solution, job.limits).unwrap_or_default());
            }
            Some(_) => return Ok(Drawn { written: None, outcome }),
            None => {}
        }
        let printed = job.puzzle.print(self.format, &options, &self.writer.fonts)?;
        Ok(Drawn { written: Some(self.writer.write(printed, path)?), outcome })
    }

    fn writes_data(&self) -> bool {
        true
    }
}

#[derive(Serialize)]
struct Drawn {
    #[serde(flatten)]
    written: Option<Written>,
    /// Of the search for `--solution`.
    #[serde(skip)]
    outcome: Option<Outcome>,
}

impl Answer for Drawn {
    fn status(&self) -> &'static str {
        self.outcome.as_ref().map_or("ok", Outcome::status)
    }

    fn is_good(&self) -> bool {
        matches!(self.outcome, None | Some(Outcome::Unique(_)))
    }

    fn plain(&self, job: &Job) -> String {
        self.written.as_ref().map_or_else(|| self.status().into(), |written| written.plain(job))
    }

    fn why(&self, job: &Job) -> Option<String> {
        let drawn = if self.written.is_some() { "one of them is drawn" } else { "nothing is drawn" };
        Some(format!("{}; {drawn}", outcome::why(self.outcome.as_ref()?, job.puzzle)?))
    }
}
