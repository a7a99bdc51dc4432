//! `ninefold analyze`.

use clap::Args;
use ninefold::{Analysis, Clues, Outcome, Puzzle};

use super::outcome;
use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    options::BatchOptions,
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold analyze examples/thermo-arrow-kropki.json
  ninefold analyze --rule antiknight draft.txt
  ninefold analyze --json --timeout 1 draft.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Analyze {
    #[command(flatten)]
    batch: BatchOptions,
}

impl Analyze {
    pub fn run(self) -> Result<Exit, Failure> {
        batch::run(&self.batch, &self)
    }
}

impl Task for Analyze {
    type Answer = Analysis;

    fn answer(&self, job: &Job) -> Result<Analysis, Failure> {
        Ok(job.puzzle.analyze(job.limits))
    }
}

impl Answer for Analysis {
    fn status(&self) -> &'static str {
        if self.complete { self.outcome.status() } else { "timeout" }
    }

    fn is_good(&self) -> bool {
        self.status() == "unique"
    }

    fn plain(&self, job: &Job) -> String {
        let details = match self.redundant.as_ref().or(self.conflict.as_ref()) {
            _ if !self.complete || self.candidates.is_empty() => return self.status().to_owned(),
            Some(clues) => {
                let rules = clues.rules.iter().map(|index| format!("rules[{index}]"));
                clues.givens.iter().map(ToString::to_string).chain(rules).collect::<Vec<_>>()
            }
            None => {
                let comma = if job.puzzle.lowest_digit() + job.puzzle.digits() > 10 { "," } else { "" };
                self.candidates
                    .iter()
                    .flatten()
                    .map(|digits| terminal::abridged(digits, usize::MAX, comma))
                    .collect()
            }
        };
        format!("{}\t{}", self.status(), details.join(" "))
    }

    fn terminal(&self, job: &Job) -> String {
        let grid = job.puzzle.pencil_marks(self, console::colors_enabled());
        let mut text = format!("{grid}{}\n", outcome::verdict(&self.outcome));
        if let Some(spare) = &self.redundant {
            text += &spare_in_words(spare, self.complete, job.puzzle);
        } else if !self.differences.is_empty() {
            let open = self.candidates.iter().flatten().filter(|digits| digits.len() > 1).count();
            let at_least = if self.complete { "" } else { "At least " };
            text += &format!("{at_least}{open} cells are open.");
        }
        text
    }

    fn why(&self, job: &Job) -> Option<String> {
        let reason = match &self.conflict {
            Some(conflict) => {
                let narrowed =
                    self.suspects.as_ref().and_then(|few| suspects_in_words(few, conflict, job.puzzle));
                Some(conflict_in_words(conflict, job.puzzle) + &narrowed.unwrap_or_default())
            }
            None => outcome::why(&self.outcome, job.puzzle),
        };
        let is_partial = !self.complete && self.outcome != Outcome::Timeout;
        let warning = is_partial.then(|| "the analysis stopped unfinished".to_owned());
        Some(warning.into_iter().chain(reason).collect::<Vec<_>>().join("; "))
    }
}

fn spare_in_words(spare: &Clues, is_complete: bool, puzzle: &Puzzle) -> String {
    let names = puzzle.name_clues(spare);
    let rules = names[spare.givens.len()..].iter().zip(&spare.rules);
    let mut lines: Vec<_> = rules.map(|(name, index)| format!("  rules[{index}], {name}")).collect();
    if !spare.givens.is_empty() {
        let givens = terminal::counted(spare.givens.len() as u64, "given");
        lines.insert(0, format!("  {givens}, shown in round brackets"));
    }
    match (lines.is_empty(), is_complete) {
        (true, true) => "Every given and every rule is needed.".to_owned(),
        (true, false) => "No spare clue has been found so far.".to_owned(),
        (false, _) => format!("Any one of these can go:\n{}", lines.join("\n")),
    }
}

fn conflict_in_words(conflict: &Clues, puzzle: &Puzzle) -> String {
    let words = match puzzle.name_clues(conflict).as_slice() {
        [] => "the puzzle's pencil marks leave a cell with no digit".to_owned(),
        [only] => format!("{only} cannot hold"),
        [others @ .., last] => format!("{} and {last} cannot hold together", others.join(", ")),
    };
    format!("no solution: {words}")
}

/// `None` unless the suspects are at least two fewer than the conflict's clues, one of which is usually just the
/// grid.
fn suspects_in_words(suspects: &Clues, conflict: &Clues, puzzle: &Puzzle) -> Option<String> {
    let names = puzzle.name_clues(suspects);
    (names.len() + 1 < conflict.givens.len() + conflict.rules.len()).then(|| match names.as_slice() {
        [] => "; taking away any one clue is not enough".to_owned(),
        _ => format!("; if only one clue is wrong, it is {}", names.join(" or ")),
    })
}
