//! What the commands that solve by logic share: the answer for a puzzle without one solution, and steps as text.

use console::style;
use ninefold::{Explanation, Grid, NotUnique, Step};
use serde::{Serialize, Serializer};

use super::outcome;
use crate::batch::{Answer, Job};

/// The widest line of a step's text on a terminal.
const MOST_COLUMNS: usize = 100;
const INDENT: &str = "     ";

/// An answer that only a puzzle with exactly one solution has.
pub(crate) struct IfUnique<A>(pub Result<A, NotUnique>);

impl<A: Serialize> Serialize for IfUnique<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Ok(answer) => answer.serialize(serializer),
            Err(refusal) => serializer.collect_map([("reason", refusal.to_string())]),
        }
    }
}

impl<A: Answer> Answer for IfUnique<A> {
    fn status(&self) -> &'static str {
        self.0.as_ref().map_or_else(|refusal| refusal.outcome().status(), |_| "unique")
    }

    fn is_good(&self) -> bool {
        self.0.is_ok()
    }

    fn plain(&self, job: &Job) -> String {
        self.0.as_ref().map_or_else(|_| self.status().to_owned(), |answer| answer.plain(job))
    }

    fn terminal(&self, job: &Job) -> String {
        self.0
            .as_ref()
            .map_or_else(|refusal| outcome::verdict(refusal.outcome()), |answer| answer.terminal(job))
    }

    fn why(&self, job: &Job) -> Option<String> {
        outcome::why(self.0.as_ref().err()?.outcome(), job.puzzle)
    }
}

#[derive(Serialize)]
pub(super) struct Steps {
    #[serde(flatten)]
    pub explanation: Explanation,
    /// The digits that the steps start from.
    #[serde(skip)]
    pub grid: Grid,
}

impl Answer for Steps {
    fn plain(&self, _: &Job) -> String {
        format!("{}\n{}", self.explanation.summary.text, plain_steps(&self.explanation.steps))
    }

    fn terminal(&self, job: &Job) -> String {
        let Explanation { summary, steps, .. } = &self.explanation;
        job.framed(&self.grid) + &paragraph(&summary.text, "") + "\n" + &terminal_steps(steps)
    }
}

/// A line for each step.
pub(super) fn plain_steps(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let effects =
            Some(effects(step)).filter(|effects| !effects.is_empty()).map(|effects| format!(" [{effects}]"));
        format!("{}. {}: {}{}\n", step.n, step.technique, step.text, effects.unwrap_or_default())
    };
    steps.iter().map(line).collect()
}

pub(super) fn terminal_steps(steps: &[Step]) -> String {
    let block = |step: &Step| {
        let effects = if step.placements.is_empty() {
            style(effects(step)).red()
        } else {
            style(effects(step)).green()
        };
        format!(
            "{:>3}. {}  {effects}\n{}",
            step.n,
            style(step.technique).bold(),
            paragraph(&step.text, INDENT)
        )
    };
    steps.iter().map(block).collect()
}

/// The text, wrapped to the terminal's width.
pub(super) fn paragraph(text: &str, indent: &str) -> String {
    let width = console::Term::stdout().size_checked().map_or(MOST_COLUMNS, |(_, columns)| columns.into());
    textwrap::fill(
        text,
        textwrap::Options::new(width.min(MOST_COLUMNS)).initial_indent(indent).subsequent_indent(indent),
    ) + "\n"
}

fn effects(step: &Step) -> String {
    step.placements.iter().chain(&step.eliminations).map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
