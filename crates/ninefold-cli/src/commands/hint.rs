//! `ninefold hint`.

use std::ffi::OsString;

use clap::{Args, ValueEnum, ValueHint};
use ninefold::{Grid, Outcome, Progress, Step, Technique, print::Format};
use serde::Serialize;

use super::{
    draw::{Kind, USUAL_DPI},
    outcome,
    reasoned::{IfUnique, paragraph, plain_steps, terminal_steps},
};
use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    image::Scanned,
    input::{GridArgument, Input},
    options::BatchOptions,
    printing::{FontOptions, PictureWriter, Written, help_with_number},
};

const EXAMPLES: &str = "\
Examples:
  ninefold hint examples/killer.json --degree where
  ninefold hint examples/killer.json --progress attempt.txt
  ninefold hint examples/killer.json -o hint.png
  ninefold hint --technique XWG pencil-marks.txt

In a JSON list, a list of digits in a cell's place is that cell's notes.
If -o's name ends in .svg, .png or .pdf, the hint is drawn; {n} in it stands for a puzzle's number.";

const SEQUEL: &str =
    "A digit is still some way off: take these out of the notes in --progress, and ask again.\n";

#[derive(Args)]
#[command(after_help = help_with_number(EXAMPLES))]
pub(super) struct Hint {
    /// Start from this position: a file, an image, a string of cells or a JSON list, which may hold notes
    #[arg(long, value_name = "GRID", value_hint = ValueHint::FilePath)]
    progress: Option<OsString>,
    /// How much to give away; --json holds all three
    #[arg(long, value_enum, default_value_t = Degree::Step, conflicts_with = "technique")]
    degree: Degree,
    /// List every instance of this technique instead; see `ninefold techniques`
    #[arg(long, value_name = "CODE")]
    technique: Option<Technique>,
    /// Trust that the givens allow one solution, so that uniqueness techniques run on pencil marks
    #[arg(long, requires = "technique")]
    assume_unique: bool,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Degree {
    /// Where to look
    #[value(alias = "1")]
    Where = 1,
    /// Also which technique to use
    #[value(alias = "2")]
    Technique,
    /// The steps up to the next digit
    #[value(alias = "3")]
    Step,
}

impl Hint {
    pub fn run(self) -> Result<Exit, Failure> {
        let read = |grid: &OsString| GridArgument::read(grid, &self.batch.inputs);
        let position = Position(self.progress.as_ref().map(read).transpose()?);
        // A page would show the puzzle's JSON beside the hint.
        let kind = self.batch.common.extension().and_then(|ending| Kind::from_str(&ending, true).ok());
        let kind = kind.filter(|kind| !matches!(kind, Kind::Html));
        if let Some(technique) = self.technique {
            if kind.is_some() {
                return Err(Failure::at(
                    "-o",
                    "a list of steps is not drawn; leave out --technique, or name a text file",
                ));
            }
            return batch::run(&self.batch, &List { position, technique, assume_unique: self.assume_unique });
        }
        let next = Next { position, degree: self.degree };
        let Some(kind) = kind else { return batch::run(&self.batch, &next) };
        let mut writer = PictureWriter::new(&self.batch, &self.fonts)?;
        writer.inputs.extend(next.position.input());
        let task = Illustrator { next, format: kind.format(USUAL_DPI), writer };
        let exit = batch::run_for_files(&self.batch, &task);
        task.writer.warn_of_missing_characters();
        exit
    }
}

pub(super) struct Position(pub Option<GridArgument>);

impl Position {
    pub fn of<'a>(&self, job: &Job<'a>) -> Result<(Grid, Progress<'a>), Failure> {
        let position = match (&self.0, job.scanned) {
            (Some(argument), _) => argument.position_for(job.puzzle)?,
            (None, Some(Scanned { noted: Some(text), .. })) => job.puzzle.parse_position(text)?,
            (None, Some(Scanned { progress: Some(pictured), .. })) => pictured.into(),
            (None, _) => {
                return Ok((job.puzzle.start().as_lit(job.limits)?.givens().clone(), job.puzzle.start()));
            }
        };
        let progress = job.puzzle.progress(&position).map_err(|error| Failure::at("--progress", error))?;
        Ok((position.grid().clone(), progress))
    }

    pub fn input(&self) -> Option<Input> {
        self.0.as_ref().map(|argument| argument.input.clone())
    }
}

struct Next {
    position: Position,
    degree: Degree,
}

impl Task for Next {
    type Answer = IfUnique<Hinted>;

    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure> {
        let (grid, progress) = self.position.of(job)?;
        Ok(IfUnique(progress.hint(job.limits).map(|hint| Hinted { hint, grid, degree: self.degree })))
    }

    fn writes_paragraphs(&self) -> bool {
        matches!(self.degree, Degree::Step)
    }

    fn other_input(&self) -> Option<Input> {
        self.position.input()
    }
}

struct Illustrator {
    next: Next,
    format: Format,
    writer: PictureWriter,
}

impl Task for Illustrator {
    type Answer = IfUnique<Written>;

    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure> {
        let path = self.writer.path_for(job, "put {n} in -o's name, as in 'hint-{n}.png'")?;
        let (_, progress) = self.next.position.of(job)?;
        let options = match progress.hint(job.limits) {
            Ok(hint) => progress.picture(&hint, self.next.degree as u8),
            Err(refusal) => return Ok(IfUnique(Err(refusal))),
        };
        let printed = job.puzzle.print(self.format, &options, &self.writer.fonts)?;
        Ok(IfUnique(Ok(self.writer.write(printed, path)?)))
    }

    fn writes_data(&self) -> bool {
        true
    }
}

#[derive(Serialize)]
struct Hinted {
    #[serde(flatten)]
    hint: ninefold::Hint,
    #[serde(skip)]
    grid: Grid,
    #[serde(skip)]
    degree: Degree,
}

impl Hinted {
    /// The words to show, unless it is the steps that are wanted.
    fn words(&self) -> Option<String> {
        let ninefold::Hint { look, nudge, steps, struck, .. } = &self.hint;
        match self.degree {
            Degree::Where => Some(look.clone()),
            Degree::Step if !struck.is_empty() => {
                let lacking = struck.iter().map(|lacking| format!(" {} is {}.", lacking.cell, lacking.digit));
                Some(nudge.clone() + &lacking.collect::<String>())
            }
            _ if steps.is_empty() => Some(nudge.clone()),
            Degree::Technique => Some(format!("{look} {nudge}")),
            Degree::Step => None,
        }
    }

    fn sequel(&self) -> &'static str {
        if self.hint.goal.is_some() { SEQUEL } else { "" }
    }
}

impl Answer for Hinted {
    fn plain(&self, _: &Job) -> String {
        self.words().unwrap_or_else(|| plain_steps(&self.hint.steps) + self.sequel())
    }

    fn terminal(&self, job: &Job) -> String {
        job.framed(&self.grid)
            + &self.words().map_or_else(
                || terminal_steps(&self.hint.steps) + self.sequel(),
                |words| paragraph(&words, ""),
            )
    }
}

struct List {
    position: Position,
    technique: Technique,
    assume_unique: bool,
}

impl Task for List {
    type Answer = Listed;

    fn answer(&self, job: &Job) -> Result<Listed, Failure> {
        let progress = self.position.of(job)?.1.assume_unique(self.assume_unique);
        let needs_trust = self.technique.assumes_uniqueness() && !self.assume_unique;
        let advice = if needs_trust {
            "; if the puzzle's candidates are pencil marks, add --assume-unique"
        } else {
            ""
        };
        let otherwise = format!("No {} was found{advice}.", self.technique);
        let steps = progress.instances(self.technique, job.limits);
        let is_unread = steps.is_empty()
            && !job.puzzle.unread().is_empty()
            && job.puzzle.solve(job.limits).solution().is_none();
        Ok(Listed { steps, otherwise, is_unread })
    }

    fn writes_paragraphs(&self) -> bool {
        true
    }

    fn other_input(&self) -> Option<Input> {
        self.position.input()
    }
}

#[derive(Serialize)]
struct Listed {
    steps: Vec<Step>,
    #[serde(skip)]
    otherwise: String,
    #[serde(skip)]
    is_unread: bool,
}

impl Answer for Listed {
    fn status(&self) -> &'static str {
        if self.is_unread { Outcome::Unread.status() } else { "ok" }
    }

    fn is_good(&self) -> bool {
        !self.is_unread
    }

    fn plain(&self, _: &Job) -> String {
        if self.is_unread {
            return self.status().to_owned();
        }
        if self.steps.is_empty() { self.otherwise.clone() } else { plain_steps(&self.steps) }
    }

    fn terminal(&self, _: &Job) -> String {
        if self.is_unread {
            return outcome::verdict(&Outcome::Unread);
        }
        if self.steps.is_empty() { self.otherwise.clone() } else { terminal_steps(&self.steps) }
    }
}
