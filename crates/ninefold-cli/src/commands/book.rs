//! `ninefold book`.

use std::{
    collections::{BTreeMap, HashMap, hash_map::Entry},
    sync::{Mutex, PoisonError},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use ninefold::{
    Symbols,
    print::{self, BookOptions, Gutter, Paper, Proved},
};
use serde::Serialize;

use super::outcome;
use crate::{
    batch::{self, Answer, Job, Task},
    exit::{Exit, Failure},
    interrupt::Interrupt,
    options::BatchOptions,
    printing::{FontOptions, PictureWriter},
    terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold book examples/*.json --title 'A sampler' -o sampler.pdf
  ninefold book puzzles.txt --paper 6x9in --per-page 2 -o book.pdf
  ninefold book puzzles.txt --heading solutions=Lösungen --heading easy=Leicht -o buch.pdf

Nothing is written if a puzzle cannot be read, has no solution or several, or repeats.";

/// Make a print-ready PDF, with sections by level and solutions at the back
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Book {
    /// The book's title
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// A line under the title
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
    /// The name on the title page
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
    /// Small print for the back of the title page, such as the copyright
    #[arg(long, value_name = "TEXT")]
    notice: Option<String>,
    /// Puzzles to a page; one with small cells gets more room [default: 4, or 1 in large print]
    #[arg(long, value_name = "N", value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<usize>()))]
    per_page: Option<usize>,
    /// a3, a4, a5, a6, b5, letter, digest, trade, pocket, or a size such as 7x10in or 170x240mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,
    /// The extra margin at the binding, such as 0.25in or 6mm [default: by the book's thickness]
    #[arg(long, value_name = "LENGTH")]
    gutter: Option<Gutter>,
    /// Set text in 16 points, and digits as large as the cells allow
    #[arg(long)]
    large_print: bool,
    /// Print in colour instead of black and greys
    #[arg(long, alias = "colour")]
    color: bool,
    /// What stands for the digits: digits, letters or colors
    #[arg(long, value_name = "KIND", default_value = "digits")]
    symbols: Symbols,
    /// Keep the input's order, with no sections by level
    #[arg(long)]
    keep_order: bool,
    /// Replace an English word, such as solutions, page, very-easy, killer or killer.rule; may be repeated
    #[arg(long = "heading", value_name = "KEY=TEXT", value_parser = key_and_text)]
    headings: Vec<(String, String)>,
    /// Leave out the puzzles that are not unique or that repeat, instead of stopping
    #[arg(long)]
    skip_bad: bool,
    #[command(flatten)]
    fonts: FontOptions,
    #[command(flatten)]
    batch: BatchOptions,
}

fn key_and_text(argument: &str) -> Result<(String, String), &'static str> {
    let (key, text) = argument.split_once('=').ok_or("write it like solutions=Lösungen")?;
    Ok((key.into(), text.into()))
}

impl Book {
    pub fn run(self) -> Result<Exit, Failure> {
        if self.batch.common.extension().is_some_and(|ending| ending != "pdf") {
            return Err(Failure::at("-o", "a book is a PDF; end the name in .pdf"));
        }
        let press = PictureWriter::new(&self.batch, &self.fonts)?;
        let output = press.open(self.batch.common.output.as_deref())?;
        let prover = Prover::default();
        let exit = batch::run_for_files(&self.batch, &prover)?;
        if exit == Exit::Interrupted {
            return Ok(exit);
        }
        let (puzzles, fault_count) = sift(prover.0.into_inner().unwrap_or_else(PoisonError::into_inner));
        let faults = terminal::counted(fault_count, "puzzle");
        if exit == Exit::BadInput {
            return Err(Failure::Message(
                "the book was not written, because some input could not be read".into(),
            ));
        } else if fault_count > 0 && !self.skip_bad {
            terminal::error(&format!("the book was not written; mend or remove {faults}, or use --skip-bad"));
            return Ok(Exit::BadAnswer);
        } else if fault_count > 0 {
            terminal::note(&format!("{faults} left out"));
        }
        let mut book = print::Book::new(self.options());
        puzzles.into_iter().for_each(|puzzle| book.add(puzzle));
        // Dying of Ctrl-C here would leave the staged file behind.
        let interrupt = Interrupt::catch();
        let printed = book.to_pdf(&press.fonts)?;
        if interrupt.was_pressed() {
            return Ok(Exit::Interrupted);
        }
        press.fill(output, printed)?;
        press.warn_of_missing_characters();
        Ok(Exit::Good)
    }

    fn options(&self) -> BookOptions {
        let mut options = BookOptions::new().title(&self.title).paper(self.paper).symbols(self.symbols);
        options = options.per_page(self.per_page.unwrap_or(if self.large_print { 1 } else { 4 }));
        options = options.large_print(self.large_print).keep_order(self.keep_order);
        options = options.color(self.color || self.symbols == Symbols::Colors);
        options = self.subtitle.iter().fold(options, |options, text| options.subtitle(text));
        options = self.author.iter().fold(options, |options, text| options.author(text));
        options = self.notice.iter().fold(options, |options, text| options.notice(text));
        options = self.gutter.into_iter().fold(options, BookOptions::gutter);
        self.headings.iter().fold(options, |options, (key, text)| options.heading(key, text))
    }
}

/// A puzzle of the input after its proof.
struct Examined {
    /// Its number, input and line.
    place: String,
    /// Or why it is not unique.
    proved: Result<Proved, String>,
    fingerprint: String,
    essential_fingerprint: Option<String>,
}

/// Gathers the puzzles by their numbers.
#[derive(Default)]
struct Prover(Mutex<BTreeMap<u64, Examined>>);

impl Task for Prover {
    type Answer = Verdict;

    fn answer(&self, job: &Job) -> Result<Verdict, Failure> {
        let proved = job.puzzle.prove(job.limits);
        let verdict = Verdict {
            status: proved.as_ref().map_or_else(|refusal| refusal.outcome().status(), |_| "unique"),
        };
        let examined = Examined {
            place: format!("puzzle {} ({}, line {})", job.number, job.input, job.line),
            proved: proved.map_err(|refusal| outcome::why(refusal.outcome(), job.puzzle).unwrap_or_default()),
            fingerprint: job.puzzle.fingerprint(),
            essential_fingerprint: job.puzzle.essential_fingerprint().ok(),
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(job.number, examined);
        Ok(verdict)
    }
}

/// It counts as good whatever its status, since a batch explains only its first few faults and a book names all.
#[derive(Serialize)]
struct Verdict {
    #[serde(skip)]
    status: &'static str,
}

impl Answer for Verdict {
    fn status(&self) -> &'static str {
        self.status
    }

    fn plain(&self, _: &Job) -> String {
        self.status.into()
    }
}

/// Names each puzzle that is unfit, and returns the others and the number of those.
fn sift(examined: BTreeMap<u64, Examined>) -> (Vec<Proved>, u64) {
    let (mut puzzles, mut fault_count) = (Vec::new(), 0);
    let (mut exact, mut essential) = (HashMap::new(), HashMap::new());
    for Examined { place, proved, fingerprint, essential_fingerprint } in examined.into_values() {
        let first_place = |places: &mut HashMap<String, String>, key| match places.entry(key) {
            Entry::Occupied(first) => Some(first.get().clone()),
            Entry::Vacant(free) => {
                free.insert(place.clone());
                None
            }
        };
        let fit = proved.and_then(|proved| {
            first_place(&mut exact, fingerprint)
                .map_or(Ok(proved), |first| Err(format!("it repeats {first}")))
        });
        match fit {
            Ok(proved) => {
                if let Some(first) = essential_fingerprint.and_then(|key| first_place(&mut essential, key)) {
                    terminal::warning(&format!(
                        "{place}: it repeats {first} in disguise, turned, shuffled or relabelled"
                    ));
                }
                puzzles.push(proved);
            }
            Err(fault) => {
                terminal::note(&format!("{place}: {fault}"));
                fault_count += 1;
            }
        }
    }
    (puzzles, fault_count)
}
