//! Finds classic puzzles with 17 givens, the fewest possible, starting from nothing.
//!
//! Such puzzles are far too rare to meet by chance, but they have neighbours. The miner expands a puzzle by
//! taking a given away and putting in any other. From random puzzles it descends, always expanding one with the
//! fewest givens: now and then a swap makes a third given spare. The 17s form small families under such swaps,
//! but the *near misses*, with 17 givens and two solutions, join the families up, so the walk goes on through them.

mod completion;
pub(crate) mod neighbours;

use std::collections::{BTreeMap, HashSet};

use self::completion::Completion;
use crate::{essential::minimal_form, random::Random};

/// Digits from 1 to 9, and 0 for an empty cell.
type Givens = [u8; 81];

const FEWEST: usize = 17;
const RANDOM_STARTS: usize = 30;
/// With this many puzzles met that are no finds, the walk forgets them, which bounds its memory.
const MOST_REMEMBERED: usize = 500_000;

/// The order in which puzzles are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Has 17 givens, and lies this many swaps from a new find. The nearer, the more finds lie beside it.
    NearFind(usize),
    /// An earlier search found it, and has probably expanded it.
    Resumed,
    /// Has this many givens, more than 17.
    Larger(usize),
}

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
    finds: HashSet<Givens>,
    others: HashSet<Givens>,
    /// No list is empty.
    unexpanded: BTreeMap<Rank, Vec<Givens>>,
}

impl Miner {
    /// A miner that knows no puzzle.
    pub fn new(seed: u64) -> Self {
        let (finds, others, unexpanded) = Default::default();
        Self { random: Random::new(seed), finds, others, unexpanded }
    }

    /// Tells the miner of an earlier find, so that it searches beside it and does not report it again. In the
    /// line, `1` to `9` are givens. Returns false, and does nothing, unless it has 17 givens and one solution.
    pub fn resume_with(&mut self, line: &[u8; 81]) -> bool {
        let givens = line.map(|byte| if byte.is_ascii_digit() { byte - b'0' } else { 0 });
        let fits = neighbours::given_cells(&givens).count() == FEWEST && neighbours::is_unique(&givens);
        if fits {
            let form = minimal_form(&givens);
            self.finds.insert(form);
            self.queue(Rank::Resumed, form);
        }
        fits
    }

    /// Works for some milliseconds, and returns any new finds as lines with `.` for an empty cell.
    pub fn dig(&mut self) -> Vec<[u8; 81]> {
        if self.others.len() > MOST_REMEMBERED {
            self.others.clear();
            self.unexpanded.retain(|&rank, _| rank <= Rank::NearFind(1) || rank == Rank::Resumed);
        }
        let mut finds = Vec::new();
        match self.take_best() {
            Some((rank, puzzle)) => {
                let distance = if let Rank::NearFind(distance) = rank { distance + 1 } else { 1 };
                for Completion { givens, is_unique } in neighbours::of(&puzzle) {
                    if is_unique {
                        finds.extend(self.meet(givens));
                    } else {
                        self.meet_near_miss(givens, distance);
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

    fn queue(&mut self, rank: Rank, form: Givens) {
        self.unexpanded.entry(rank).or_default().push(form);
    }

    fn take_best(&mut self) -> Option<(Rank, Givens)> {
        let mut best = self.unexpanded.first_entry()?;
        let (rank, puzzles) = (*best.key(), best.get_mut());
        let puzzle = puzzles.swap_remove(self.random.below(puzzles.len()));
        if puzzles.is_empty() {
            best.remove();
        }
        Some((rank, puzzle))
    }

    /// Queues a puzzle that has one solution, less its spare givens, and returns it if it is a new find.
    fn meet(&mut self, puzzle: Givens) -> Option<Givens> {
        let givens = neighbours::given_cells(&puzzle).count();
        let form = minimal_form(&puzzle);
        if givens == FEWEST {
            return self.finds.insert(form).then(|| {
                self.queue(Rank::NearFind(0), form);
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
        self.queue(Rank::Larger(givens), form);
        None
    }

    fn meet_near_miss(&mut self, puzzle: Givens, distance: usize) {
        if neighbours::given_cells(&puzzle).count() == FEWEST {
            let form = minimal_form(&puzzle);
            if self.others.insert(form) {
                self.queue(Rank::NearFind(distance), form);
            }
        }
    }
}
