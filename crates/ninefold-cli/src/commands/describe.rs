//! `ninefold describe`.

use clap::Args;
use console::style;
use ninefold::Description;

use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
    terminal,
};

const SETTER: &str = "The setter's words";

const EXAMPLES: &str = "\
Examples:
  ninefold describe examples/killer.json
  ninefold describe --json collection.jsonl";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Describe {
    #[command(flatten)]
    batch: BatchOptions,
}

impl Describe {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Describe {
    type Answer = Description;

    fn answer(&self, job: &Job) -> Result<Description, Failure> {
        Ok(job.puzzle.describe())
    }
}

fn setter_line(description: &Description) -> Option<String> {
    let words: Vec<_> = description.setter_rules()?.split_whitespace().collect();
    Some(terminal::printable(&words.join(" ")))
}

impl Answer for Description {
    fn plain(&self, _: &Job) -> String {
        let setter = setter_line(self).map(|words| format!(" {SETTER}: {words}")).unwrap_or_default();
        format!("{}\t{}{setter}", self.name(), self.rules_text().replace('\n', " "))
    }

    fn terminal(&self, _: &Job) -> String {
        let setter = setter_line(self);
        let sections = self.rules().chain(setter.as_deref().map(|words| (SETTER, words)));
        let rules = sections.map(|(heading, text)| format!("  {}: {text}\n", style(heading).cyan()));
        format!("{}\n{}", self.name(), rules.collect::<String>())
    }
}
