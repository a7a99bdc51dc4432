//! A new puzzle as it is written.

use chrono::NaiveDate;
use ninefold::{Grade, Grid, Limits, NotUnique, Puzzle, Seen};
use serde::Serialize;

use super::{Run, Series};
use crate::terminal;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PuzzleForm {
    Record,
    Terminal,
    /// One document, laid out for reading.
    Document,
    DocumentLine,
    LineOrDocument,
}

pub(super) struct Rendered {
    pub key: u64,
    /// A JSON record lacks its `{"index":N,`, since the index is known only once duplicates are dropped.
    pub text: String,
}

#[derive(Serialize)]
struct Record<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    /// A string, because JavaScript would round a large number.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    puzzle: &'a Puzzle,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a Grid>,
    grade: Grade,
}

impl Run<'_> {
    pub(super) fn form(&self, is_terminal: bool) -> PuzzleForm {
        match self.options.common.extension().as_deref() {
            _ if self.options.common.json => PuzzleForm::Record,
            _ if is_terminal => PuzzleForm::Terminal,
            Some("json") if self.count == 1 => PuzzleForm::Document,
            Some("json" | "jsonl") => PuzzleForm::DocumentLine,
            _ => PuzzleForm::LineOrDocument,
        }
    }

    /// A seed gives away its whole series, so records that are meant for players have none.
    fn seed_to_record(&self) -> Option<String> {
        match self.series {
            Series::Numbered { seed, .. } if !self.options.no_solution => Some(seed.to_string()),
            _ => None,
        }
    }

    pub(super) fn render(
        &self,
        puzzle: Puzzle,
        date: Option<NaiveDate>,
        form: PuzzleForm,
        limits: &Limits,
    ) -> Result<Rendered, NotUnique> {
        let key = Seen::key(&puzzle, !self.excluded.is_empty());
        let puzzle = if self.options.no_solution { puzzle.without_solution() } else { puzzle };
        let grade = || puzzle.grade(self.generator.grade_options(), limits);
        let text = match form {
            PuzzleForm::Record => {
                let date = date.map(|date| date.to_string());
                let record = Record {
                    status: "unique",
                    date,
                    seed: self.seed_to_record(),
                    puzzle: &puzzle,
                    solution: puzzle.stored_solution(),
                    grade: grade()?,
                };
                serde_json::to_string(&record).expect("a record has only string keys").split_off(1)
            }
            PuzzleForm::Terminal => for_terminal(&puzzle, date, &grade()?),
            PuzzleForm::Document => puzzle.to_json().trim_end().to_owned(),
            PuzzleForm::DocumentLine => puzzle.to_json_line(),
            PuzzleForm::LineOrDocument => puzzle.to_line_or_json(),
        };
        Ok(Rendered { key, text })
    }
}

fn for_terminal(puzzle: &Puzzle, date: Option<NaiveDate>, grade: &Grade) -> String {
    let givens = puzzle.givens().entries().iter().flatten().filter(|&&digit| digit != 0).count();
    let title =
        date.iter().map(ToString::to_string).chain([puzzle.describe().name().to_owned()]).collect::<Vec<_>>();
    // The framed grid shows no variant clues, so the puzzle's line or document follows it.
    let source = terminal::printable(&puzzle.without_solution().to_line_or_json());
    format!(
        "{}: {}, {}, about {:.0} minutes\n{}\n{source}\n",
        console::style(title.join(" ")).bold(),
        grade.band,
        terminal::counted(givens as u64, "given"),
        grade.time.max(2.0),
        puzzle.framed(puzzle.givens()).to_string().trim_end(),
    )
}
