//! Times `solve` and `analyze` on grids as a setter has them halfway: no givens, a few clues of one kind, and perhaps
//! a rule of the whole grid.
//!
//! ```text
//! cargo bench --bench half_built -- [--data FOLDER] [--seed N] [--every N]
//! ```
//!
//! The clues are drawn by the seed from published 9×9 puzzles, for every kind of rule that those have.

mod corpus;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Parser;
use corpus::Result;
use ninefold::{Limits, Puzzle};
use rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

const MOST_CLUES: usize = 4;
/// The rules that make the board, and that a puzzle's clues may depend on.
const BOARD_RULES: [&str; 7] = ["box_grid", "grid", "box", "row", "column", "chaos", "yin_yang"];
const WORST_SHOWN: usize = 8;

#[derive(Parser)]
struct Options {
    /// The folder that holds the sets of puzzles
    #[arg(long, default_value = corpus::FOLDER)]
    data: PathBuf,
    /// Chooses the clues
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Time only one grid in so many
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    every: u16,
    /// Give up on a call after so many seconds
    #[arg(long, default_value_t = 5)]
    timeout: u64,
    /// Passed by `cargo bench`
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn kind_of(rule: &Value) -> String {
    ["type", "kind", "of"].iter().filter_map(|key| rule[key].as_str()).collect::<Vec<_>>().join(" ")
}

fn rules_of(document: &Value) -> impl Iterator<Item = &Value> {
    document["rules"].as_array().into_iter().flatten()
}

fn makes_board(rule: &Value) -> bool {
    BOARD_RULES.iter().any(|&name| rule["type"] == name)
}

/// For each kind of clue, the 9×9 documents that have it.
fn sources(options: &Options) -> Result<BTreeMap<String, Vec<Value>>> {
    let mut sources = BTreeMap::<_, Vec<_>>::new();
    for set in corpus::SETS {
        for file in corpus::files(&options.data.join(set))? {
            for record in corpus::records(&file)? {
                let puzzle = corpus::read(&record)?;
                if puzzle.digits() != 9 || puzzle.givens().entries().len() != 81 {
                    continue;
                }
                let document: Value = serde_json::from_str(&puzzle.to_json_line())?;
                let clues = rules_of(&document).filter(|rule| !makes_board(rule));
                for kind in clues.map(kind_of).collect::<BTreeSet<_>>() {
                    sources.entry(kind).or_default().push(document.clone());
                }
            }
        }
    }
    Ok(sources)
}

/// Returns `None` where the rules cannot stand together in a document.
fn half_built(
    source: &Value,
    kind: &str,
    whole_grid: Option<&Value>,
    random: &mut impl Rng,
) -> Option<Puzzle> {
    let mut clues: Vec<_> = rules_of(source).filter(|rule| kind_of(rule) == kind).collect();
    clues.sort_by_cached_key(|_| random.next_u32());
    clues.truncate(MOST_CLUES);
    let mut document = source.clone();
    document["rules"] =
        rules_of(source).filter(|rule| makes_board(rule)).chain(clues).chain(whole_grid).cloned().collect();
    document["givens"] = json!(vec![if source["lowest_digit"] == 0 { -1 } else { 0 }; 81]);
    document.as_object_mut()?.retain(|key, _| !["solution", "candidates"].contains(&key.as_str()));
    Puzzle::from_json(&document.to_string()).ok()
}

fn report(command: &str, mut times: Vec<(f64, &str)>) {
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let at = |share: usize| times.get(times.len() * share / 100).map_or(0.0, |time| time.0);
    println!("{command} on {} grids: median {:.3} s, 95th percentile {:.3} s", times.len(), at(50), at(5));
    times.iter().take(WORST_SHOWN).for_each(|(seconds, name)| println!("{seconds:9.3} s  {name}"));
}

fn main() -> Result<()> {
    let options = Options::parse();
    let whole_grid = [
        None,
        Some(json!({"type": "neighbours", "kind": "nonconsecutive"})),
        Some(json!({"type": "neighbours", "kind": "antiknight"})),
        Some(json!({"type": "negative", "of": "kropki"})),
        Some(json!({"type": "negative", "of": "xv"})),
    ];
    let (mut random, mut grids) = (rand_pcg::Pcg32::seed_from_u64(options.seed), Vec::new());
    for (kind, documents) in sources(&options)? {
        for rule in &whole_grid {
            let source = &documents[random.next_u32() as usize % documents.len()];
            let name = rule.as_ref().map_or(kind.clone(), |rule| format!("{kind}, with {}", kind_of(rule)));
            grids.extend(half_built(source, &kind, rule.as_ref(), &mut random).map(|grid| (name, grid)));
        }
    }
    let limits = Limits::new().timeout(Duration::from_secs(options.timeout));
    let time = |run: &dyn Fn(&Puzzle)| {
        let seconds = |grid| {
            let start = Instant::now();
            run(grid);
            start.elapsed().as_secs_f64()
        };
        grids
            .iter()
            .step_by(options.every.into())
            .map(|(name, grid)| (seconds(grid), name.as_str()))
            .collect()
    };
    report("solve", time(&|grid| drop(grid.solve(&limits))));
    report("analyze", time(&|grid| drop(grid.analyze(&limits))));
    Ok(())
}
