//! Times `ninefold generate` on one thread beside qqwing and pencilmark, as whole processes.
//!
//! ```text
//! cargo bench --bench generate -- [--puzzles N] [--peer-seconds S] [--no-peers]
//! ```
//!
//! The peers are the program `qqwing` and the Python package `pencilmark`. One that is missing is skipped.

use std::{
    error::Error,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use clap::Parser;
use ninefold::{Puzzle, Variant};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// qqwing's difficulty, how many it makes, and our flags for the same job.
const CLASSICS: [(&str, usize, &[&str]); 2] = [("any", 400, &[]), ("expert", 150, &["--level", "medium"])];
/// We make this many times more classics, so that starting the process does not show.
const MORE_CLASSICS: usize = 50;
const MIXES: [&str; 5] =
    ["killer,samurai", "thermo,arrow,kropki", "whisper,renban", "killer,thermo", "region-sum,arrow"];
const NEVER_EASY: [&str; 2] = ["chaos", "yin-yang"];
const PENCILMARK: &str =
    "import json, sys; from pencilmark.gen import generate; generate(json.loads(sys.argv[1]))";

#[derive(Parser)]
struct Options {
    /// Puzzles of each variant and level
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    puzzles: u16,
    /// Stop pencilmark after this long on its one puzzle of each variant and level
    #[arg(long, default_value_t = 60)]
    peer_seconds: u64,
    /// Time ninefold alone
    #[arg(long)]
    no_peers: bool,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

/// The seconds from start to exit.
fn time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).status()?;
    if !status.success() {
        return Err(format!("{command:?}: {status}").into());
    }
    Ok(start.elapsed().as_secs_f64())
}

fn ninefold(flags: &[&str], count: usize, seed: u16) -> Result<f64> {
    let run = ["generate", "--threads", "1", "--count", &count.to_string(), "--seed", &seed.to_string()];
    time(Command::new(env!("CARGO_BIN_EXE_ninefold")).args(run).args(flags))
}

fn classics(options: &Options) -> Result<()> {
    println!("Minimal classics, microseconds a puzzle (in brackets: how many times as fast ninefold is)");
    for (difficulty, count, flags) in CLASSICS {
        let flags = [flags, &["--minimal"]].concat();
        let ours = ninefold(&flags, MORE_CLASSICS * count, 1)? * 1e6 / (MORE_CLASSICS * count) as f64;
        print!("  {:<26} ninefold {ours:8.1}", flags.join(" "));
        let qqwing = ["--generate", &count.to_string(), "--difficulty", difficulty, "--one-line"];
        match (!options.no_peers).then(|| time(Command::new("qqwing").args(qqwing))) {
            Some(Ok(seconds)) => {
                let theirs = seconds * 1e6 / count as f64;
                println!("   qqwing {difficulty:<6} {theirs:8.0} ({:.0})", theirs / ours);
            }
            Some(Err(error)) => println!("   qqwing did not run: {error}"),
            None => println!(),
        }
    }
    Ok(())
}

/// pencilmark's nearest request, for the variants that it makes.
fn pencilmark_request(variant: &str, band: &str) -> Option<Value> {
    let (key, clues) = match variant {
        "classic" => ("kinds", json!([])),
        "killer" => ("elements", json!({"cage": "partition"})),
        "negative-kropki" => ("elements", json!({"kropki": "full"})),
        "odd-even" => ("kinds", json!(["parity"])),
        "thermo" | "whisper" | "renban" | "between" | "arrow" | "kropki" | "xv" => {
            ("kinds", json!([variant]))
        }
        _ => return None,
    };
    Some(json!({"size": 9, "target_band": band, "seed": 1, key: clues}))
}

/// The seconds that pencilmark took and how it ended.
fn pencilmark(request: &Value, most: Duration) -> Result<(f64, &'static str)> {
    let start = Instant::now();
    let mut python = Command::new("python3");
    let mut child = python.args(["-c", PENCILMARK, &request.to_string()]).stderr(Stdio::null()).spawn()?;
    let ending = loop {
        match child.try_wait()? {
            Some(status) => break if status.success() { "" } else { ", gave up" },
            None if start.elapsed() < most => std::thread::sleep(Duration::from_millis(5)),
            None => break child.kill().and_then(|()| child.wait()).map(|_| ", stopped")?,
        }
    };
    Ok((start.elapsed().as_secs_f64(), ending))
}

/// The seconds that one puzzle took, and its number of givens.
fn variant_puzzle(variant: &str, band: &str, seed: u16) -> Result<(f64, usize)> {
    let flags =
        ["generate", "--threads", "1", "--variant", variant, "--level", band, "--seed", &seed.to_string()];
    let start = Instant::now();
    let output =
        Command::new(env!("CARGO_BIN_EXE_ninefold")).args(flags).stderr(Stdio::inherit()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    let puzzle: Puzzle = str::from_utf8(&output.stdout)?.parse()?;
    Ok((seconds, puzzle.givens().entries().iter().flatten().filter(|&&digit| digit != 0).count()))
}

fn variants(options: &Options) -> Result<()> {
    let import = || time(Command::new("python3").args(["-c", "import pencilmark.gen"]).stderr(Stdio::null()));
    let has_peer = !options.no_peers && import().is_ok();
    println!("Variants, seconds a puzzle{}", if has_peer { "" } else { " (without pencilmark)" });
    for variant in Variant::all().map(Variant::name).chain(MIXES) {
        for band in [if NEVER_EASY.contains(&variant) { "Medium" } else { "Easy" }, "Hard"] {
            let made = (0..options.puzzles).map(|seed| variant_puzzle(variant, band, seed));
            let made = made.collect::<Result<Vec<_>>>()?;
            let mut times: Vec<f64> = made.iter().map(|(seconds, _)| *seconds).collect();
            times.sort_by(f64::total_cmp);
            let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
            let mean = times.iter().sum::<f64>() / times.len() as f64;
            let bare = made.iter().filter(|(_, givens)| *givens == 0).count();
            print!(
                "  {variant:<20} {band:<6}   mean {mean:6.3}   median {median:6.3}   slowest {slowest:6.3}"
            );
            print!("   no givens {bare}/{}", made.len());
            if let Some(request) = pencilmark_request(variant, band).filter(|_| has_peer) {
                let (seconds, ending) = pencilmark(&request, Duration::from_secs(options.peer_seconds))?;
                print!("   pencilmark {seconds:6.1} ({:.0}{ending})", seconds / median);
            }
            println!();
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    classics(&options)?;
    variants(&options)
}
