//! What a command supplies to the pipeline: the work on one puzzle, and the ways to show its answer.

use ninefold::{Alphabet, Grid, Limits, Puzzle, classic::Goal};
use serde::Serialize;

use crate::{exit::Failure, image::Scanned, input::Input};

/// One puzzle to work on.
pub(crate) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    /// What else its image shows, if it came from one.
    pub scanned: Option<&'a Scanned>,
    /// Its number in the batch, from 1, and the input and line where it starts.
    pub number: u64,
    pub input: &'a Input,
    pub line: u64,
    /// How the input wrote digits above 9.
    pub alphabet: Option<Alphabet>,
    /// The time limit, the threads that this puzzle may use, Ctrl-C and the progress bar.
    pub limits: &'a Limits,
    /// Whether the input is known to hold no other puzzle; see [`Task::writes_data`].
    pub is_alone: bool,
}

impl Job<'_> {
    /// A grid of this puzzle, framed for a terminal.
    pub fn framed(&self, grid: &Grid) -> String {
        let alphabet = self.alphabet.unwrap_or(Alphabet::Numbers);
        self.puzzle.framed(grid).alphabet(alphabet).color(console::colors_enabled()).to_string()
    }
}

pub(crate) trait Task: Sync {
    type Answer: Answer;

    /// A failure takes the record's place in the output, and the batch goes on.
    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure>;

    /// `Some` if the classic solver alone can give the plain answer to a classic line.
    fn fast_path(&self) -> Option<ClassicFastPath> {
        None
    }

    /// A line to write before the answers, except under `--json`.
    fn header(&self) -> Option<&str> {
        None
    }

    /// Whether the output is puzzles to be read again. They get no headings on a terminal, and the first
    /// waits until [`Job::is_alone`] is certain, even on a slow pipe.
    fn writes_data(&self) -> bool {
        false
    }

    /// Whether a plain answer may take several lines, so that an empty line must come between two.
    fn writes_paragraphs(&self) -> bool {
        false
    }

    /// An input that a flag names, which `-o` must not overwrite either.
    fn other_input(&self) -> Option<Input> {
        None
    }
}

/// How to answer runs of classic lines without making a [`Puzzle`] of each.
#[derive(Clone, Copy)]
pub(crate) struct ClassicFastPath {
    pub goal: Goal,
    /// Whether a good answer is written as its solution. If not, a stated solution must equal it.
    pub shows_solution: bool,
}

/// Its fields are the command's keys under `--json`. Texts need no final line end.
pub(crate) trait Answer: Serialize {
    /// The status `timeout` says that the limits ran out.
    fn status(&self) -> &'static str {
        "ok"
    }

    /// Whether the exit code may stay 0.
    fn is_good(&self) -> bool {
        true
    }

    /// For a pipe or a file.
    fn plain(&self, job: &Job) -> String;

    /// For a person at a terminal. `console::style` adds colour only where it is wanted.
    fn terminal(&self, job: &Job) -> String {
        self.plain(job)
    }

    /// What the user should know about the answer, for standard error.
    fn warning(&self) -> Option<&str> {
        None
    }

    /// Why the answer is not good, for standard error. Only the first few of a batch are asked.
    fn why(&self, _job: &Job) -> Option<String> {
        None
    }
}
