//! The published puzzles that the benchmarks of variants read.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use ninefold::Puzzle;
use serde_json::Value;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/puzzles");
/// The sets within it. The first has documents, and the second only ISS text.
pub const SETS: [&str; 2] = ["variants", "open"];

/// The files of a set, in order.
pub fn files(set: &Path) -> Result<Vec<PathBuf>> {
    let folder = fs::read_dir(set).map_err(|error| format!("{}: {error}", set.display()))?;
    let mut files = folder.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
    files.sort();
    Ok(files)
}

pub fn records(file: &Path) -> Result<Vec<Value>> {
    fs::read_to_string(file)?.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

/// The record's document, or else its ISS text.
pub fn read(record: &Value) -> Result<Puzzle> {
    Ok(match record.get("puzzle") {
        Some(document) => Puzzle::from_json(&document.to_string())?,
        None => record["iss"].as_str().ok_or("a record has no puzzle")?.parse()?,
    })
}
