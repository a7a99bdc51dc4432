//! The flags that commands share.

use std::{ffi::OsString, num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{Args, ValueEnum, ValueHint};
use ninefold::{ExtraRule, Limits};

const MOST_THREADS: i64 = 1024;
/// More would gain nothing, and under a cap on memory their stacks would end the program.
const MOST_THREADS_A_CORE: usize = 4;

// The arguments of every command that reads puzzles. A doc comment would replace their summaries.
#[derive(Args)]
pub(crate) struct BatchOptions {
    /// A file, `-`, or a puzzle typed in place [default: standard input]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    /// Add a rule to every puzzle; repeat the flag, or use commas, for several
    #[arg(long = "rule", value_name = "NAME", value_delimiter = ',', ignore_case = true, display_order = 99)]
    rules: Vec<RuleName>,
    /// Give a group of a link's drawings a rule, as in "green lines: renban"; repeat the flag for several
    #[arg(long, value_name = "GROUP: RULE", display_order = 99)]
    pub assume: Vec<String>,
    /// Judge by the rules that were read, though the file has drawings or words that were not
    #[arg(long, display_order = 99)]
    pub as_read: bool,
    #[command(flatten)]
    pub common: CommonOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum RuleName {
    #[value(aliases = ["x", "diagonal"])]
    Diagonals,
    #[value(alias = "windoku")]
    Hyper,
    #[value(alias = "disjoint-groups")]
    Disjoint,
    #[value(alias = "anti-knight")]
    Antiknight,
    #[value(alias = "anti-king")]
    Antiking,
    #[value(alias = "non-consecutive")]
    Nonconsecutive,
}

impl RuleName {
    fn rule(self) -> ExtraRule {
        match self {
            Self::Diagonals => ExtraRule::Diagonals,
            Self::Hyper => ExtraRule::Hyper,
            Self::Disjoint => ExtraRule::DisjointGroups,
            Self::Antiknight => ExtraRule::AntiKnight,
            Self::Antiking => ExtraRule::AntiKing,
            Self::Nonconsecutive => ExtraRule::NonConsecutive,
        }
    }
}

/// The rule that `--rule` adds for a name.
pub fn extra_rule(name: &str) -> Result<ExtraRule, String> {
    RuleName::from_str(name, true).map(RuleName::rule).map_err(|_| {
        let known = RuleName::value_variants().iter().filter_map(ValueEnum::to_possible_value);
        let known = Vec::from_iter(known.map(|value| value.get_name().to_owned()));
        format!("unknown rule {name:?}; use one of {}", known.join(", "))
    })
}

impl BatchOptions {
    pub fn extra_rules(&self) -> Vec<ExtraRule> {
        self.rules.iter().copied().map(RuleName::rule).collect()
    }
}

// The flags of every command that works and writes.
#[derive(Args)]
pub(crate) struct CommonOptions {
    /// Write one JSON object for each puzzle, a line each
    #[arg(long, display_order = 100)]
    pub json: bool,
    /// Write to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE", display_order = 101)]
    pub output: Option<PathBuf>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, display_order = 102)]
    pub timeout: Option<Duration>,
    /// Use N threads; results never depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS), display_order = 103)]
    threads: Option<u16>,
}

impl CommonOptions {
    pub fn threads(&self) -> usize {
        threads_for(self.threads.map(usize::from))
    }

    /// The ending of `-o`'s name, in lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    /// The limits for one puzzle on one thread.
    pub fn limits(&self) -> Limits {
        self.timeout.map_or_else(Limits::new, |timeout| Limits::new().timeout(timeout))
    }
}

/// The number of threads to start, by default one for each core.
pub fn threads_for(wanted: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    match wanted {
        None => cores(),
        // Counting the cores takes longer than solving a puzzle.
        Some(few @ ..=MOST_THREADS_A_CORE) => few,
        Some(many) => many.min(MOST_THREADS_A_CORE * cores()),
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("give a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
