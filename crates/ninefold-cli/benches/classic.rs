//! Times `ninefold solve` beside other solvers on five public sets of classics, as whole processes.
//!
//! ```text
//! cargo bench --bench classic -- [--data FOLDER] [--rounds N] ['PEER COMMAND' ...]
//! ```
//!
//! A peer reads a puzzle a line on standard input, proves it unique and writes a line for each. The
//! commands take turns and the best round of each counts, so that all meet the same machine.

use std::{
    error::Error,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each set is repeated or cut to enough lines that starting a process does not show.
const SETS: [(&str, usize); 5] = [
    ("easy", 1_000_000),
    ("17-clue", 400_000),
    ("top1465", 90_000),
    ("hardest-11plus", 16_000),
    ("hardest-1106", 9_000),
];
const START_UP_ROUNDS: usize = 200;

#[derive(Parser)]
struct Options {
    /// The command of another solver, with spaces between its words
    peers: Vec<String>,
    /// The folder that holds the sets
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/puzzles/classic"))]
    data: PathBuf,
    /// How often to run each command
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

/// A file of puzzles to run commands on.
struct Workload {
    folder: tempfile::TempDir,
    lines: usize,
}

impl Workload {
    fn new(data: &Path, set: &str, lines: usize) -> Result<Self> {
        let source = data.join(format!("{set}.txt"));
        let text = fs::read_to_string(&source).map_err(|error| format!("{}: {error}", source.display()))?;
        let folder = tempfile::tempdir()?;
        let repeated: String = text.lines().cycle().take(lines).flat_map(|line| [line, "\n"]).collect();
        fs::write(folder.path().join("puzzles"), repeated)?;
        Ok(Self { folder, lines })
    }

    /// The seconds from start to exit, and the number of lines written.
    fn time(&self, words: &[&str]) -> Result<(f64, usize)> {
        let answers = self.folder.path().join("answers");
        let (program, arguments) = words.split_first().ok_or("a peer's command is empty")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(File::open(self.folder.path().join("puzzles"))?);
        command.stdout(File::create(&answers)?);
        let start = Instant::now();
        let status = command.status().map_err(|error| format!("{program}: {error}"))?;
        let seconds = start.elapsed().as_secs_f64();
        if !status.success() {
            return Err(format!("{program}: {status}").into());
        }
        Ok((seconds, fs::read(answers)?.iter().filter(|&&byte| byte == b'\n').count()))
    }

    /// The best microseconds a puzzle of each command.
    fn race(&self, commands: &[Vec<&str>], rounds: usize) -> Result<Vec<f64>> {
        let mut best = vec![f64::INFINITY; commands.len()];
        for _ in 0..rounds {
            for (words, best) in commands.iter().zip(&mut best) {
                let (seconds, answers) = self.time(words)?;
                if answers < self.lines {
                    return Err(format!("{} answered {answers} of {} puzzles", words[0], self.lines).into());
                }
                *best = best.min(seconds * 1e6 / self.lines as f64);
            }
        }
        Ok(best)
    }
}

fn ninefold(threads: &str) -> Vec<&str> {
    vec![env!("CARGO_BIN_EXE_ninefold"), "solve", "--threads", threads]
}

fn against_peers(options: &Options) -> Result<()> {
    let mut commands = vec![ninefold("1")];
    commands.extend(options.peers.iter().map(|peer| peer.split_whitespace().collect()));
    println!("One thread, microseconds a puzzle (in brackets: how many times as fast ninefold is)");
    for (number, peer) in options.peers.iter().enumerate() {
        println!("  peer {}: {peer}", number + 1);
    }
    for (set, lines) in SETS {
        let times = Workload::new(&options.data, set, lines)?.race(&commands, options.rounds)?;
        print!("  {set:<16} ninefold {:8.3}", times[0]);
        for (number, time) in times.iter().enumerate().skip(1) {
            print!("   peer {number} {time:8.3} ({:.2})", time / times[0]);
        }
        println!();
    }
    Ok(())
}

fn scaling(options: &Options) -> Result<()> {
    println!("Two threads, times as fast as one");
    for (set, lines) in [("hardest-11plus", 16_000), ("hardest-11plus", 1_000), ("easy", 1_000_000)] {
        let workload = Workload::new(&options.data, set, lines)?;
        let times = workload.race(&[ninefold("1"), ninefold("2")], options.rounds)?;
        println!("  {set:<16} {lines:>9} lines {:6.2}", times[0] / times[1]);
    }
    Ok(())
}

fn start_up(options: &Options) -> Result<()> {
    let commands = [vec![env!("CARGO_BIN_EXE_ninefold"), "solve"], vec!["cat"]];
    let times = Workload::new(&options.data, "easy", 1)?.race(&commands, START_UP_ROUNDS)?;
    println!("One puzzle, start to exit: {:.0} microseconds; `cat` takes {:.0}", times[0], times[1]);
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    against_peers(&options)?;
    scaling(&options)?;
    start_up(&options)
}
