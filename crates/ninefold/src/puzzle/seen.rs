//! Finds the duplicates in a series of generated puzzles, at a 64-bit hash each.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use super::Puzzle;

/// A set doubles its memory while it grows, so many small sets have a lower peak than one large one.
const SHARDS: usize = 64;
/// A request counts as exhausted when its duplicates in a row outnumber the known puzzles by this many. Set by
/// hand: more misses fewer rare puzzles, and fails later.
const SPARE_REPEATS: u64 = 1000;

/// The [keys](Self::key) of the puzzles so far, by which a series from a [`Generator`](crate::Generator) drops its duplicates.
///
/// ```
/// use ninefold::Seen;
///
/// let key = Seen::key(&"1.3..4.22..3.3.1".parse()?, false);
/// let mut seen = Seen::default();
/// assert_eq!([seen.insert(key), seen.insert(key)], [true, false]);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct Seen(Vec<HashSet<u64>>);

impl Default for Seen {
    fn default() -> Self {
        Self(vec![HashSet::new(); SHARDS])
    }
}

impl Seen {
    /// A hash that a puzzle shares with its duplicates. It holds within one build.
    ///
    /// With `up_to_symmetry`, classics that differ only by symmetry and relabelling share it too. That takes the
    /// canonical form, which is slow, so otherwise it is done only for 17 givens, where chance duplicates do occur.
    pub fn key(puzzle: &Puzzle, up_to_symmetry: bool) -> u64 {
        let hash = |text: &str| BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
        match puzzle.to_line() {
            Ok(line) if up_to_symmetry || line.bytes().filter(|&cell| cell != b'.').count() == 17 => {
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
