//! Times grading and hints on one thread, and measures how well `difficulty` follows people's solving times.
//!
//! ```text
//! cargo bench --bench grade -- [--data FOLDER] [--python PROGRAM] [--films]
//! ```
//!
//! With `--python`, a Python that has pencilmark grades the same classics in the same run.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use clap::Parser;
use ninefold::{Grade, GradeOptions, Limits, Puzzle};
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HUMAN_TIMES: &str = "grading/human-times.tsv";
const ARCHIVE: &str = "puzzles/archive/archive.jsonl";

/// Each file, and the step between the lines that are taken from it.
const SETS: [(&str, usize); 5] = [
    (HUMAN_TIMES, 1),
    ("puzzles/classic/17-clue.txt", 25),
    ("puzzles/classic/top1465.txt", 5),
    ("puzzles/classic/hardest-1106.txt", 25),
    ("grading/killer-levels.jsonl", 1),
];

/// Prints the seconds that pencilmark takes to grade its arguments.
const PEER: &str = "import pencilmark, sys, time
start = time.perf_counter()
for line in sys.argv[1:]: pencilmark.rate(line)
print(time.perf_counter() - start)";
const PEER_EVERY: usize = 9;

#[derive(Parser)]
struct Options {
    /// The folder that holds `grading` and `puzzles`
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared"))]
    data: PathBuf,
    /// A Python that can import pencilmark
    #[arg(long)]
    python: Option<PathBuf>,
    /// Also grade the filmed variants, which takes some minutes
    #[arg(long)]
    films: bool,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

/// One column of a file, without the header of a table.
fn column(path: &Path, column: usize, every: usize) -> Result<Vec<String>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let rows = text.lines().filter(|line| !line.starts_with("puzzle\t")).step_by(every);
    Ok(rows.filter_map(|row| row.split('\t').nth(column)).map(str::to_owned).collect())
}

fn puzzles(lines: &[String]) -> Result<Vec<Puzzle>> {
    lines.iter().map(|line| Ok(line.parse()?)).collect()
}

fn grade(puzzle: &Puzzle) -> Result<Grade> {
    Ok(puzzle.grade(&GradeOptions::new(), &Limits::new())?)
}

/// Each answer, and the mean and the longest time in milliseconds.
fn timed<T>(puzzles: &[Puzzle], work: impl Fn(&Puzzle) -> Result<T>) -> Result<(Vec<T>, f64, f64)> {
    let (mut answers, mut total, mut longest) = (Vec::new(), 0.0, 0.0f64);
    for puzzle in puzzles {
        let start = Instant::now();
        answers.push(work(puzzle)?);
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        (total, longest) = (total + milliseconds, longest.max(milliseconds));
    }
    Ok((answers, total / puzzles.len() as f64, longest))
}

/// The milliseconds that each hint takes while a player follows them to the end.
fn hint_times(puzzle: &Puzzle) -> Result<Vec<f64>> {
    let (mut entries, mut times) = (puzzle.givens().entries().to_vec(), Vec::new());
    while entries.contains(&Some(0)) {
        let progress = puzzle.progress(&puzzle.parse_grid(&serde_json::to_string(&entries)?)?)?;
        let start = Instant::now();
        let hint = progress.hint(&Limits::new())?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
        let placed =
            hint.steps.last().and_then(|step| step.placements.first()).ok_or("a hint gave no digit")?;
        let (row, col) = (usize::from(placed.cell.row() - 1), usize::from(placed.cell.col() - 1));
        entries[row * usize::from(puzzle.givens().cols()) + col] = Some(placed.digit);
    }
    Ok(times)
}

fn speed(data: &Path) -> Result<()> {
    println!("Milliseconds a puzzle, mean and longest");
    for (set, every) in SETS {
        let mut puzzles = puzzles(&column(&data.join(set), 0, every)?)?;
        // Some published killers have several solutions as transcribed.
        puzzles.retain(|puzzle| puzzle.solve(&Limits::new()).solution().is_some());
        let (grades, mean, longest) = timed(&puzzles, grade)?;
        let hints = puzzles.iter().map(hint_times).collect::<Result<Vec<_>>>()?.concat();
        let hint_mean = hints.iter().sum::<f64>() / hints.len() as f64;
        let hint_longest = hints.into_iter().fold(0.0, f64::max);
        let is_by_logic = |grade: &&Grade| grade.contains.iter().all(|used| used.technique.code() != "TRL");
        println!(
            "  {set:<34} grade {mean:8.2} {longest:8.1}   hint {hint_mean:8.2} {hint_longest:8.1}   without trial {} of {}",
            grades.iter().filter(is_by_logic).count(),
            grades.len()
        );
    }
    Ok(())
}

fn against_pencilmark(data: &Path, python: &Path) -> Result<()> {
    let lines = column(&data.join(HUMAN_TIMES), 0, PEER_EVERY)?;
    let output = Command::new(python).args(["-c", PEER]).args(&lines).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let theirs = String::from_utf8(output.stdout)?.trim().parse::<f64>()? * 1e3 / lines.len() as f64;
    let (_, ours, _) = timed(&puzzles(&lines)?, grade)?;
    println!(
        "pencilmark takes {theirs:.1} ms a grade and ninefold {ours:.2}: {:.0} times as fast",
        theirs / ours
    );
    Ok(())
}

/// Each value's rank less the mean rank. Equal values share the middle of their ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |value| values.iter().map(|other| f64::from(f64::total_cmp(value, other) as i8) / 2.0).sum();
    values.iter().map(rank).collect()
}

fn spearman(one: &[f64], other: &[f64]) -> f64 {
    let (one, other) = (centred_ranks(one), centred_ranks(other));
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}

/// Compares `time` with the length of the film, on the variants from 2021 on that are read and solved.
fn accuracy_on_films(data: &Path) -> Result<()> {
    let (mut minutes, mut films) = (Vec::new(), Vec::new());
    for line in fs::read_to_string(data.join(ARCHIVE))?.lines() {
        let case: Value = serde_json::from_str(line)?;
        let is_classic = case["tags"].as_array().is_some_and(|tags| tags.contains(&"Classic".into()));
        let puzzle = || case["input"].as_str()?.parse::<Puzzle>().ok();
        if !is_classic
            && case["video"]["year"].as_u64() >= Some(2021)
            && let Some(Ok(grade)) = puzzle().as_ref().map(grade)
        {
            minutes.push(grade.time);
            films.push(case["video"]["seconds"].as_f64().ok_or("a film has no length")?);
        }
    }
    println!(
        "Spearman correlation of time with film length: {:.3} on {}",
        spearman(&minutes, &films),
        films.len()
    );
    Ok(())
}

fn accuracy(data: &Path) -> Result<()> {
    let path = data.join(HUMAN_TIMES);
    let seconds =
        column(&path, 1, 1)?.into_iter().map(|text| Ok(text.parse()?)).collect::<Result<Vec<f64>>>()?;
    let (difficulties, ..) = timed(&puzzles(&column(&path, 0, 1)?)?, |puzzle| Ok(grade(puzzle)?.difficulty))?;
    let correlation = spearman(&difficulties, &seconds);
    println!("Spearman correlation of difficulty with solving time: {correlation:.3} on {}", seconds.len());
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    accuracy(&options.data)?;
    if options.films {
        accuracy_on_films(&options.data)?;
    }
    if let Some(python) = &options.python {
        against_pencilmark(&options.data, python)?;
    }
    speed(&options.data)
}
