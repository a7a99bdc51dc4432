//! The puzzles that a run must not write again, at a 64-bit hash each.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use ninefold::{Puzzle, Reader};

use crate::{exit::Failure, input::Input};

/// A set doubles its memory while it grows, so many small sets have a lower peak than one large one.
const SHARDS: usize = 64;

pub(super) struct Seen(Vec<HashSet<u64>>);

impl Seen {
    pub fn of_files(inputs: &[Input]) -> Result<Self, Failure> {
        let mut seen = Self(vec![HashSet::new(); SHARDS]);
        for input in inputs {
            let opened = input.open(Arc::default()).map_err(|error| Failure::at(input, error))?;
            for entry in Reader::new(opened.bytes).entries() {
                let puzzle = entry.puzzle.map_err(|error| Failure::at(input, error))?;
                seen.insert(key(&puzzle, puzzle.to_line().ok().as_deref(), true));
            }
        }
        Ok(seen)
    }

    /// Returns whether the key is new.
    pub fn insert(&mut self, key: u64) -> bool {
        self.0[key as usize % SHARDS].insert(key)
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|shard| shard.len() as u64).sum()
    }
}

/// `line` is the puzzle's line, if it has one. Seeing through disguises is slow, and among new classics only
/// those with 17 givens have twins, so it is done for the rest on request.
pub(super) fn key(puzzle: &Puzzle, line: Option<&str>, unmask: bool) -> u64 {
    let hash = |text: &str| BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
    match line {
        Some(line) if unmask || line.bytes().filter(|&cell| cell != b'.').count() == 17 => {
            hash(puzzle.essential_fingerprint().as_deref().unwrap_or(line))
        }
        Some(line) => hash(line),
        None => hash(&puzzle.fingerprint()),
    }
}
