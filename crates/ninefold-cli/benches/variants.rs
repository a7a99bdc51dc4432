//! Times the general solver on published variant puzzles, beside Interactive Sudoku Solver (ISS).
//!
//! ```text
//! cargo bench --bench variants -- [--data FOLDER] [--set NAME] [--timer SCRIPT] [ISS_CHECKOUT]
//! ```
//!
//! Both run on one thread, set-up included, to "one solution and no second", and the best of a few runs
//! counts. A puzzle that is published only as ISS text is read from that within its time. ISS needs Node. Without a checkout, only ninefold's times are shown.

mod corpus;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use clap::Parser;
use corpus::Result;
use ninefold::{Limits, Outcome};
use serde_json::Value;

const TIME_LIMIT: Duration = Duration::from_secs(10);
const RUNS: usize = 3;
/// A puzzle that takes longer than this many milliseconds is run once.
const LONG_RUN_MS: f64 = 200.0;
const WORST_SHOWN: usize = 5;

#[derive(Parser)]
struct Options {
    /// A checkout of sigh/Interactive-Sudoku-Solver
    iss: Option<PathBuf>,
    /// The folder that holds the sets of puzzles
    #[arg(long, default_value = corpus::FOLDER)]
    data: PathBuf,
    /// The sets to time
    #[arg(long = "set", default_values = corpus::SETS)]
    sets: Vec<String>,
    /// The script that times ISS
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/accept/time_iss.mjs"))]
    timer: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

/// The milliseconds that one puzzle took.
struct Timing {
    name: String,
    ours: f64,
    timed_out: bool,
    iss: Option<f64>,
}

/// Solves one record of the corpus, and checks the answer.
fn time_record(record: &Value, iss: &HashMap<String, f64>) -> Result<Timing> {
    let name = record["name"].as_str().ok_or("a record has no name")?;
    let puzzle = corpus::read(record)?;
    let (mut ours, mut outcome) = (f64::INFINITY, Outcome::Timeout);
    for _ in 0..RUNS {
        let start = Instant::now();
        let reread = record.get("puzzle").is_none().then(|| corpus::read(record)).transpose()?;
        outcome = reread.as_ref().unwrap_or(&puzzle).solve(&Limits::new().timeout(TIME_LIMIT));
        ours = ours.min(start.elapsed().as_secs_f64() * 1e3);
        if ours > LONG_RUN_MS {
            break;
        }
    }
    let is_right = match &outcome {
        Outcome::Unique(grid) => serde_json::to_value(grid)? == record["solution"],
        Outcome::Multiple(..) => record["count"] == 2,
        Outcome::None => record["count"] == 0,
        _ => true,
    };
    if !is_right {
        return Err(format!("{name}: wrong answer").into());
    }
    Ok(Timing {
        name: name.into(),
        ours,
        timed_out: outcome == Outcome::Timeout,
        iss: iss.get(name).copied(),
    })
}

/// ISS's milliseconds by name. A time-out counts as the time limit.
fn time_iss(options: &Options, file: &Path) -> Result<HashMap<String, f64>> {
    let Some(checkout) = &options.iss else { return Ok(HashMap::new()) };
    let mut node = Command::new("node");
    node.arg(&options.timer).arg(checkout).arg(file);
    node.args(["--cap-s", &TIME_LIMIT.as_secs().to_string(), "--runs", &RUNS.to_string()]);
    node.args(["--once-s", &(LONG_RUN_MS / 1e3).to_string()]);
    let output = node.output().map_err(|error| format!("node: {error}"))?;
    if !output.status.success() {
        return Err(format!("ISS: {}: {}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    }
    let read_row = |row: &str| {
        let mut fields = row.split('\t');
        Some((fields.next()?.to_owned(), fields.next()?.trim_start_matches('>').parse().ok()?))
    };
    let table = String::from_utf8(output.stdout)?;
    table
        .lines()
        .skip(1)
        .map(|row| read_row(row).ok_or_else(|| format!("ISS wrote {row:?}").into()))
        .collect()
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

/// The timings that ISS has too, with its time; the worst ratio first.
fn compared(timings: &[Timing]) -> Vec<(&Timing, f64)> {
    let mut pairs: Vec<_> = timings.iter().filter_map(|timing| Some((timing, timing.iss?))).collect();
    pairs.sort_by(|a, b| (a.1 / a.0.ours).total_cmp(&(b.1 / b.0.ours)));
    pairs
}

fn summarise(title: &str, timings: &[Timing]) {
    let times = || timings.iter().map(|timing| timing.ours);
    let (mean, total, slowest) = (geometric_mean(times()), times().sum::<f64>(), times().fold(0.0, f64::max));
    print!("{title:<14}{:>8}{mean:>10.3}{total:>10.1}{slowest:>10.1}", timings.len());
    let pairs = compared(timings);
    if !pairs.is_empty() {
        let mean = geometric_mean(pairs.iter().map(|(timing, iss)| iss / timing.ours));
        let (ours, iss) =
            pairs.iter().fold((0.0, 0.0), |sums, (timing, iss)| (sums.0 + timing.ours, sums.1 + iss));
        print!("{mean:>10.1}{:>10.1}", iss / ours);
    }
    println!();
}

fn main() -> Result<()> {
    let options = Options::parse();
    options.sets.iter().try_for_each(|set| time_set(&options, set))
}

fn time_set(options: &Options, set: &str) -> Result<()> {
    println!("{set:26}{:^26}{:^20}", "ninefold, ms", "times as fast as ISS");
    println!(
        "{:14}{:>8}{:>10}{:>10}{:>10}{:>10}{:>10}",
        "set", "puzzles", "geo. mean", "total", "slowest", "geo. mean", "total"
    );
    let mut all = Vec::new();
    for file in &corpus::files(&options.data.join(set))? {
        let iss = time_iss(options, file)?;
        let timings = corpus::records(file)?
            .iter()
            .map(|record| time_record(record, &iss))
            .collect::<Result<Vec<_>>>()?;
        summarise(&file.file_stem().unwrap_or_default().to_string_lossy(), &timings);
        all.extend(timings);
    }
    summarise("all", &all);
    for (timing, iss) in compared(&all).into_iter().take(WORST_SHOWN) {
        println!(
            "worst: {:.2} times, {:.2} ms against {iss:.2}: {}",
            iss / timing.ours,
            timing.ours,
            timing.name
        );
    }
    all.iter().filter(|timing| timing.timed_out).for_each(|timing| println!("timed out: {}", timing.name));
    Ok(())
}
