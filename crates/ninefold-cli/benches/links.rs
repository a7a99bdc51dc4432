//! Times the reading of published links through the JSON API: without the search among readings, and with it.
//!
//! ```text
//! cargo bench --bench links -- [--links FILE]
//! ```

use std::{error::Error, fs, hint::black_box, path::PathBuf, time::Instant};

use clap::Parser;
use serde_json::{Value, json};

#[derive(Parser)]
struct Options {
    /// A JSON object on each line, with a link under "input"
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/puzzles/archive/archive.jsonl"))]
    links: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = Options::parse().links;
    let text = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let cases: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    println!("{:<22}{:>12}{:>12}{:>12}", "milliseconds", "median", "99%", "worst");
    for (name, search) in [("without the search", false), ("with the search", true)] {
        let timed = |case: &Value| {
            let request = json!({"op": "read", "text": case["input"], "search": search}).to_string();
            let start = Instant::now();
            black_box(ninefold::api::call(&request));
            start.elapsed().as_secs_f64() * 1e3
        };
        let mut times: Vec<f64> = cases.iter().map(timed).collect();
        times.sort_by(f64::total_cmp);
        let last = times.len().checked_sub(1).ok_or("the file has no links")?;
        println!("{name:<22}{:>12.1}{:>12.1}{:>12.1}", times[last / 2], times[last * 99 / 100], times[last]);
    }
    Ok(())
}
