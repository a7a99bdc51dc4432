//! Times drawing in the library, and `ninefold book` as a whole process on one thread.
//!
//! ```text
//! cargo bench --bench draw -- [--puzzles FILE]
//! ```

use std::{
    error::Error,
    fs,
    hint::black_box,
    path::PathBuf,
    process::Command,
    time::{Duration, Instant},
};

use clap::Parser;
use ninefold::{
    DrawOptions, Puzzle,
    print::{Fonts, Format},
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const EXAMPLES: [&str; 4] = ["classic", "killer", "thermo-arrow-kropki", "samurai"];
const BOOK_SIZES: [usize; 2] = [500, 5_000];
const ROUNDS: usize = 25;

#[derive(Parser)]
struct Options {
    /// At least 5,000 different puzzles, a line each
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/puzzles/classic/easy.txt"))]
    puzzles: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    drawings()?;
    books(
        &fs::read_to_string(&options.puzzles)
            .map_err(|error| format!("{}: {error}", options.puzzles.display()))?,
    )
}

/// The median time of a drawing, in milliseconds.
fn milliseconds<T>(draw: impl Fn() -> T) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        black_box(draw());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..ROUNDS).map(timed).collect();
    times.sort_unstable();
    times[ROUNDS / 2].as_secs_f64() * 1e3
}

fn drawings() -> Result<()> {
    let (options, fonts) = (DrawOptions::new(), Fonts::new());
    println!("{:<22}{:>12}{:>12}{:>12}{:>12}", "milliseconds", "inline SVG", "SVG file", "PDF", "PNG");
    for name in EXAMPLES {
        let puzzle: Puzzle = fs::read_to_string(format!("{ROOT}/examples/{name}.json"))?.parse()?;
        print!("{name:<22}{:>12.3}", milliseconds(|| puzzle.to_svg(&options)));
        for format in [Format::Svg, Format::Pdf, Format::Png { dpi: 192 }] {
            puzzle.print(format, &options, &fonts)?;
            print!("{:>12.3}", milliseconds(|| puzzle.print(format, &options, &fonts)));
        }
        println!();
    }
    Ok(())
}

fn books(puzzles: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("puzzles.txt"), folder.path().join("book.pdf"));
    println!("\n{:<22}{:>12}{:>12}", "puzzles in the book", "seconds", "KiB");
    for size in BOOK_SIZES {
        let lines: Vec<_> = puzzles.lines().take(size).collect();
        fs::write(&input, lines.join("\n"))?;
        let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_ninefold")), Instant::now());
        let run = command.args(["book", "--threads", "1", "-o"]).args([&output, &input]).output()?;
        if !run.status.success() {
            return Err(String::from_utf8_lossy(&run.stderr).into());
        }
        let seconds = start.elapsed().as_secs_f64();
        println!("{:<22}{seconds:>12.2}{:>12}", lines.len(), fs::metadata(&output)?.len() >> 10);
    }
    Ok(())
}
