//! `ninefold techniques`.

use std::path::PathBuf;

use clap::Args;
use console::style;
use ninefold::{Example, Puzzle, Technique};
use serde::Serialize;

use super::reasoned::{paragraph, terminal_steps};
use crate::{
    exit::{Exit, Failure},
    output::Output,
};

const EXAMPLES: &str = "\
Examples:
  ninefold techniques
  ninefold techniques XWG
  ninefold techniques 'naked pair' --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Techniques {
    /// A technique's code or name
    #[arg(value_name = "CODE")]
    technique: Option<Technique>,
    /// Write one JSON object for each technique, a line each
    #[arg(long)]
    json: bool,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Lesson {
    #[serde(flatten)]
    technique: Technique,
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<Worked>,
}

#[derive(Serialize)]
struct Worked {
    puzzle: Puzzle,
    #[serde(flatten)]
    position: Example,
}

impl Techniques {
    pub fn run(self) -> Result<Exit, Failure> {
        let mut output = Output::open_for_text(self.output.as_deref(), &[])?;
        let text = match self.technique.map(Lesson::of) {
            Some(lesson) if self.json => json_line(&lesson),
            Some(lesson) => lesson.text(),
            None if self.json => Technique::all().map(|technique| json_line(&technique)).collect(),
            None => Technique::all()
                .map(|each| format!("{}  {:<9}  {each}\n", each.code(), each.band()))
                .collect(),
        };
        let text = if output.is_terminal() { text.into() } else { console::strip_ansi_codes(&text) };
        output.write(text.as_bytes())?;
        output.finish().map(|()| Exit::Good)
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("techniques are objects with text for keys") + "\n"
}

impl Lesson {
    fn of(technique: Technique) -> Self {
        Self {
            technique,
            example: Puzzle::example(technique).map(|(puzzle, position)| Worked { puzzle, position }),
        }
    }

    fn text(&self) -> String {
        let technique = self.technique;
        let mut text = format!("{} ({}, {})\n", style(technique).bold(), technique.code(), technique.band());
        text += &paragraph(technique.description(), "");
        if let Some(Worked { puzzle, position }) = &self.example {
            let rules = puzzle.describe();
            for (heading, rule) in rules.rules().skip(1) {
                text += &paragraph(&format!("{heading}: {rule}"), "");
            }
            text += &format!(
                "\n{}\n{}",
                pencil_marks(position),
                terminal_steps(std::slice::from_ref(&position.step))
            );
        }
        text
    }
}

/// The position with its rows and columns numbered, and placed digits in brackets. A star marks the pattern.
fn pencil_marks(Example { grid, candidates, step, .. }: &Example) -> String {
    let cols = usize::from(grid.cols());
    let entry = |at: usize| {
        let cell = ninefold::Cell::new((at / cols) as u16 + 1, (at % cols) as u16 + 1);
        let candidate = |&digit: &u8| {
            let is_removed =
                step.eliminations.iter().any(|removed| (removed.cell, removed.digit) == (cell, digit));
            if is_removed { style(digit).red().bold().to_string() } else { digit.to_string() }
        };
        let digits = match grid.digit(cell) {
            Some(digit) => style(format!("[{digit}]")).dim().to_string(),
            None => candidates[at].iter().map(candidate).collect(),
        };
        if step.cells.contains(&cell) {
            format!("{}{digits}", style('*').green().bold())
        } else {
            format!(" {digits}")
        }
    };
    let headings = (1..=cols).map(|col| format!(" c{col}"));
    let entries: Vec<_> = headings.chain((0..candidates.len()).map(entry)).collect();
    let width = |col: usize| {
        entries[col..].iter().step_by(cols).map(|entry| console::measure_text_width(entry)).max()
    };
    let line = |(row, entries): (usize, &[String])| {
        let padded = entries.iter().enumerate().map(|(col, entry)| {
            console::pad_str(entry, width(col).unwrap_or(0) + 1, console::Alignment::Left, None)
        });
        let label = if row == 0 { String::new() } else { format!("r{row}") };
        format!("{label:<3}{}", padded.collect::<String>()).trim_end().to_owned() + "\n"
    };
    entries.chunks(cols).enumerate().map(line).collect()
}
