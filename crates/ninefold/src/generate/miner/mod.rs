//! Finds classic puzzles with 17 givens, the fewest possible, starting from nothing.
//!
//! Such puzzles are far too rare to meet by chance, but they cluster. The miner is a {-1,+1} neighbourhood search:
//! it expands a puzzle by removing a given and adding any other. From random puzzles it descends best first, by the
//! number of givens, since now and then a swap makes a further given redundant. The 17s form small components under
//! such swaps, which the *near misses*, with 17 givens and up to four solutions, connect. So the miner searches
//! breadth first around each new find, and otherwise depth first through near misses to reach other components.

mod completion;
pub(crate) mod neighbours;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use self::completion::Completion;
use crate::{essential::minimal_form, random::Random};

/// Digits from 1 to 9, and 0 for an empty cell.
type Givens = [u8; 81];

// `LONGEST_WANDER`, `RANDOM_STARTS` and `MOST_REMEMBERED` were set by hand. They trade a thorough search of
// one neighbourhood against time and memory.

const FEWEST: usize = 17;
/// A near miss's distance from a find is the sum of `solutions - 1` over the path to it. Up to this distance, about
/// one in ten has a new find as a neighbour.
const NEAR: usize = 6;
/// After this many depth-first steps the walk restarts from a random find, in case it is in a region without any.
const LONGEST_WANDER: usize = 300;
const RANDOM_STARTS: usize = 30;
/// Once this many visited puzzles are not finds, the walk forgets them, which bounds its memory.
const MOST_REMEMBERED: usize = 500_000;

/// A search for essentially different classics with 17 givens. Its finds depend only on the seed and on the
/// puzzles that it was told of.
///
/// ```
/// let mut miner = ninefold::Miner::new(7);
/// for line in miner.dig() {
///     println!("{}", String::from_utf8_lossy(&line));
/// }
/// ```
#[derive(Debug)]
pub struct Miner {
    random: Random,
    /// All puzzles here are in their minimal form.
    finds: BTreeSet<Givens>,
    others: HashSet<Givens>,
    /// The puzzles to expand, in this order: those near a new find, by distance; the other near misses, the latest
    /// first; and larger puzzles, by their number of givens.
    near: BucketQueue,
    far: Vec<Givens>,
    larger: BucketQueue,
    steps_wandered: usize,
}

/// A bucket queue of puzzles by rank. No bucket is empty.
#[derive(Debug, Default)]
struct BucketQueue(BTreeMap<usize, Vec<Givens>>);

impl BucketQueue {
    fn add(&mut self, rank: usize, puzzle: Givens) {
        self.0.entry(rank).or_default().push(puzzle);
    }

    /// A random puzzle of the lowest rank.
    fn take(&mut self, random: &mut Random) -> Option<(usize, Givens)> {
        let mut lowest = self.0.first_entry()?;
        let (rank, puzzles) = (*lowest.key(), lowest.get_mut());
        let puzzle = puzzles.swap_remove(random.below(puzzles.len()));
        if puzzles.is_empty() {
            lowest.remove();
        }
        Some((rank, puzzle))
    }
}

impl Miner {
    /// A miner that knows no puzzle.
    pub fn new(seed: u64) -> Self {
        let (finds, others, near, far, larger) = Default::default();
        Self { random: Random::new(seed), finds, others, near, far, larger, steps_wandered: 0 }
    }

    /// Tells the miner of an earlier find, so that it searches beside it and does not report it again. In the
    /// line, `1` to `9` are givens. Returns false, and does nothing, unless it has 17 givens and one solution.
    pub fn resume_with(&mut self, line: &[u8; 81]) -> bool {
        let givens = line.map(|byte| if byte.is_ascii_digit() { byte - b'0' } else { 0 });
        let fits = neighbours::given_cells(&givens).count() == FEWEST && neighbours::is_unique(&givens);
        if fits {
            self.finds.insert(minimal_form(&givens));
        }
        fits
    }

    /// Works for some milliseconds, and returns any new finds as lines with `.` for an empty cell.
    pub fn dig(&mut self) -> Vec<[u8; 81]> {
        if self.others.len() > MOST_REMEMBERED {
            (self.others, self.far, self.larger) = Default::default();
        }
        let mut finds = Vec::new();
        match self.next_to_expand() {
            Some((distance, puzzle)) => {
                for Completion { givens, solutions } in neighbours::of(&puzzle) {
                    if solutions == 1 {
                        finds.extend(self.meet(givens));
                    } else {
                        self.meet_near_miss(givens, distance + solutions - 1);
                    }
                }
            }
            None => {
                for _ in 0..RANDOM_STARTS {
                    let grid = neighbours::random_grid(&mut self.random);
                    finds.extend(self.meet(grid));
                }
            }
        }
        let line = |givens: Givens| givens.map(|digit| if digit == 0 { b'.' } else { b'0' + digit });
        finds.into_iter().map(line).collect()
    }

    /// A puzzle and its distance from a new find.
    fn next_to_expand(&mut self) -> Option<(usize, Givens)> {
        if let Some(near) = self.near.take(&mut self.random) {
            return Some(near);
        }
        self.steps_wandered += 1;
        let starts_afresh = self.steps_wandered % LONGEST_WANDER == 1;
        let start = starts_afresh.then(|| self.finds.iter().nth(self.random.below(self.finds.len())));
        let puzzle = start.flatten().copied().or_else(|| self.far.pop());
        Some((NEAR, puzzle.or_else(|| Some(self.larger.take(&mut self.random)?.1))?))
    }

    /// Queues a puzzle that has one solution, less its spare givens, and returns it if it is a new find.
    fn meet(&mut self, puzzle: Givens) -> Option<Givens> {
        let givens = neighbours::given_cells(&puzzle).count();
        let form = minimal_form(&puzzle);
        if givens == FEWEST {
            return self.finds.insert(form).then(|| {
                self.near.add(0, form);
                form
            });
        }
        if !self.others.insert(form) {
            return None;
        }
        let minimal = neighbours::without_spare_givens(form, &mut self.random);
        if minimal != form {
            return self.meet(minimal);
        }
        self.larger.add(givens, form);
        None
    }

    fn meet_near_miss(&mut self, puzzle: Givens, distance: usize) {
        let form = minimal_form(&puzzle);
        if self.others.insert(form) {
            if distance <= NEAR { self.near.add(distance, form) } else { self.far.push(form) }
        }
    }
}
