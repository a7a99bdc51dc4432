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
/// A request has run dry after this many more repeats in a row than there are puzzles to repeat.
const SPARE_REPEATS: u64 = 1000;

/// The [keys](Self::key) of the puzzles so far.
pub struct Seen(Vec<HashSet<u64>>);

impl Default for Seen {
    fn default() -> Self {
        Self(vec![HashSet::new(); SHARDS])
    }
}

impl Seen {
    pub(super) fn of_files(inputs: &[Input]) -> Result<Self, Failure> {
        let mut seen = Self::default();
        for input in inputs {
            let opened = input.open(Arc::default()).map_err(|error| Failure::at(input, error))?;
            for entry in Reader::new(opened.bytes).entries() {
                seen.insert(Self::key(&entry.puzzle.map_err(|error| Failure::at(input, error))?, true));
            }
        }
        Ok(seen)
    }

    /// What a puzzle shares with its repeats. Seeing through disguises is slow, and among new classics only those
    /// with 17 givens have twins, so it is done for the rest on request.
    pub fn key(puzzle: &Puzzle, unmask: bool) -> u64 {
        let hash = |text: &str| BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
        match puzzle.to_line() {
            Ok(line) if unmask || line.bytes().filter(|&cell| cell != b'.').count() == 17 => {
                hash(&puzzle.essential_fingerprint().unwrap_or(line))
            }
            Ok(line) => hash(&line),
            Err(_) => hash(&puzzle.fingerprint()),
        }
    }

    /// Returns whether the key is new.
    pub fn insert(&mut self, key: u64) -> bool {
        self.0[key as usize % SHARDS].insert(key)
    }

    /// Says why to give up, if so many repeats show that nothing new will come.
    pub fn run_dry(&self, repeats_in_a_row: u64) -> Option<&'static str> {
        let known: u64 = self.0.iter().map(|shard| shard.len() as u64).sum();
        (repeats_in_a_row > known + SPARE_REPEATS)
            .then_some("the request yields no more different puzzles; ask for fewer, or loosen it")
    }
}
