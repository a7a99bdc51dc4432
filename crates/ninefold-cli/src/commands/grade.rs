//! `ninefold grade`.

use std::fmt::Write;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser},
};
use console::style;
use ninefold::{Band, GradeOptions, Quality, Severity, Usage};

use super::reasoned::{IfUnique, paragraph, terminal_steps};
use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
};

const EXAMPLES: &str = "\
Examples:
  ninefold grade examples/killer.json
  ninefold grade --json --fields time_p80,symmetry puzzles.txt
  ninefold grade --quality '{\"spike\": false}' puzzles.txt

Piped, each puzzle gives a line with tabs between its band, difficulty, minutes, techniques and issues,
and then the --fields asked for, apart from steps.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Grade {
    /// Add these to the card
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = field_names())]
    fields: Vec<String>,
    /// Tune the publishing checks: a number replaces a check's limit, false turns it off
    #[arg(long, value_name = "JSON")]
    quality: Option<Quality>,
    #[command(flatten)]
    batch: BatchOptions,
}

fn field_names() -> PossibleValuesParser {
    GradeOptions::FIELDS.iter().map(|&(name, meaning)| PossibleValue::new(name).help(meaning)).into()
}

impl Grade {
    pub fn run(self) -> Result<Exit, Failure> {
        let options = GradeOptions::new().quality(self.quality.unwrap_or_default());
        batch::run(&self.batch, &options.fields(&self.fields)?)
    }
}

impl Task for GradeOptions {
    type Answer = IfUnique<ninefold::Grade>;

    fn answer(&self, job: &Job) -> Result<Self::Answer, Failure> {
        Ok(IfUnique(job.puzzle.grade(self, job.limits)))
    }
}

impl Answer for ninefold::Grade {
    fn plain(&self, _: &Job) -> String {
        let mut columns = vec![
            self.band.to_string(),
            format!("{:.2}", self.difficulty),
            format!("{:.1}", self.time),
            listed(self.contains.iter().map(Usage::chip)),
            listed(self.issues.iter().map(|issue| issue.code)),
        ];
        columns.extend(extras(self).into_iter().map(|(_, value)| value));
        columns.join("\t")
    }

    fn terminal(&self, _: &Job) -> String {
        let mut text = format!(
            "{}: difficulty {:.1}, about {:.0} min\n",
            style(self.band).bold(),
            self.difficulty,
            self.time.max(1.0)
        );
        for usage in &self.contains {
            let uses = if usage.technique.band() > Band::VeryEasy {
                format!(" ×{}", usage.uses)
            } else {
                String::new()
            };
            let others: String = usage.alternatives.iter().map(|other| format!(", or {other}")).collect();
            let _ = writeln!(
                text,
                "  {}  {}{uses}{others}",
                style(usage.technique.code()).dim(),
                usage.technique
            );
        }
        for (label, value) in extras(self) {
            let _ = writeln!(text, "{label}: {value}");
        }
        for issue in &self.issues {
            let label = if issue.severity == Severity::Reject {
                style("Reject").red()
            } else {
                style("Warning").yellow()
            };
            text += &paragraph(&format!("{label} ({}): {}", issue.code, issue.text), "");
        }
        text + &terminal_steps(self.steps.as_deref().unwrap_or_default())
    }
}

/// The optional fields that fit on a line, each with its label.
fn extras(grade: &ninefold::Grade) -> Vec<(&'static str, String)> {
    let se = grade.se.map(|rating| ("Sudoku Explainer scale", rating.to_string()));
    let time = grade.time_p80.map(|minutes| ("Minutes for four players in five", format!("{minutes:.1}")));
    let symmetry = grade.symmetry.as_ref().map(|all| ("Symmetry", listed(all.iter().map(|one| one.name()))));
    se.into_iter().chain(time).chain(symmetry).collect()
}

fn listed(items: impl Iterator<Item: Into<String>>) -> String {
    let items: Vec<String> = items.map(Into::into).collect();
    if items.is_empty() { "-".to_owned() } else { items.join(",") }
}
