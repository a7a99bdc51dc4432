//! Accuracy and speed on labelled photos.
//!
//! ```text
//! cargo run --release --example measure -- PHOTOS [WEIGHTS…]
//! ```
//!
//! With several files of weights, the puzzles are dealt into as many folds, as `training/train.py` deals them, and each
//! photo is read with the weights of its fold. Each miss is listed on standard error. A label with no
//! photo is skipped, as in the folders of `benches/harder.py`.

use std::{collections::BTreeSet, env, error::Error, fs, path::Path, time::Instant};

use ninefold_scan::{Content, Network, cell_name};

/// Hits and tries.
#[derive(Default)]
struct Tally(usize, usize);

impl Tally {
    fn add(&mut self, is_hit: bool) {
        *self = Self(self.0 + usize::from(is_hit), self.1 + 1);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (folder, weights) = arguments.split_first().ok_or("name the folder that holds labels.tsv")?;
    let mut networks = Vec::new();
    for file in weights {
        networks.push(Network::from_bytes(&fs::read(file)?).ok_or("the weights are for other layers")?);
    }
    let labels = fs::read_to_string(Path::new(folder).join("labels.tsv"))?;
    let rows: Vec<Vec<_>> = labels.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let puzzles: BTreeSet<_> = rows.iter().map(|row| row[1]).collect();
    let [mut printed, mut filled, mut handwriting, mut silent, mut doubted, mut unread] =
        <[Tally; 6]>::default();
    let mut times = Vec::new();
    for row in rows.iter().filter(|row| Path::new(folder).join(row[0]).exists()) {
        let (file, givens, entries) = (row[0], row[1], row[2]);
        let (image, start) = (fs::read(Path::new(folder).join(file))?, Instant::now());
        let reading = match networks.len() {
            0 => ninefold_scan::read(&image),
            folds => ninefold_scan::read_with(&image, &networks[puzzles.range(..givens).count() % folds]),
        };
        times.push(start.elapsed());
        let reading = reading.inspect_err(|error| eprintln!("{file}: {error}")).ok();
        let mut wrong = Vec::new();
        for (cell, given) in givens.bytes().enumerate() {
            let content = reading.as_ref().and_then(|reading| reading.cells.get(cell));
            let read = if let Some(Content::Given(digit)) = content { b'0' + digit } else { b'.' };
            wrong.extend((read != given).then(|| format!("{} {content:?}", cell_name(cell, 9))));
            if given == b'.' && entries != "-" {
                handwriting.add(content == Some(&Content::Entry(entries.as_bytes()[cell] - b'0')));
            }
        }
        (if entries == "-" { &mut printed } else { &mut filled }).add(wrong.is_empty());
        let Some(reading) = reading else { continue };
        silent.add(!wrong.is_empty() && reading.unsure.is_empty());
        doubted.add(!reading.unsure.is_empty());
        unread.add(!reading.unread.is_empty());
        if !wrong.is_empty() || !reading.unread.is_empty() {
            eprintln!(
                "{file}: wrong {wrong:?}, {} unsure, unread {:?}",
                reading.unsure.len(),
                reading.unread
            );
        }
    }
    for (name, Tally(hits, tries)) in [
        ("printed grids, givens exact", printed),
        ("filled grids, givens exact", filled),
        ("handwritten digits right", handwriting),
        ("wrong with no unsure cell", silent),
        ("grids with an unsure cell", doubted),
        ("grids with unread markings", unread),
    ] {
        println!("{name:<30}{hits:>6} of {tries:<6}{:>6.1}%", 100.0 * hits as f64 / tries as f64);
    }
    times.sort_unstable();
    println!("median {:.0?}, slowest {:.0?}", times[times.len() / 2], times[times.len() - 1]);
    Ok(())
}
