//! Finds classic puzzles with 17 givens, the fewest possible, starting from nothing.
//!
//! Such puzzles are far too rare to meet by chance, but they have neighbours. The miner keeps pools of minimal
//! puzzles by their number of givens and expands one with the fewest: it takes a given away and puts in any
//! other that leaves one solution. Now and then that makes a third given spare. A 17 also has two of its givens
//! replaced, which is a few hundred times slower but leads from one family to the next.

mod completion;
mod double_swap;
mod neighbours;

use std::collections::{BTreeMap, HashSet};

use crate::{essential::minimal_form, random::Random};

/// Digits from 1 to 9, and 0 for an empty cell.
type Givens = [u8; 81];

const FEWEST: usize = 17;
const RANDOM_STARTS: usize = 30;
/// With this many larger puzzles met, the walk forgets them and starts afresh, which bounds its memory.
const MOST_REMEMBERED: usize = 200_000;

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
    /// The 17s, and the larger puzzles. All puzzles here are in their minimal form.
    known: HashSet<Givens>,
    met: HashSet<Givens>,
    /// By number of givens, the puzzles that have not had one given replaced.
    unexpanded: BTreeMap<usize, Vec<Givens>>,
    /// The 17s that have not had two replaced. Hard ones go first, since their neighbours are often hard too.
    hard_seventeens: Vec<Givens>,
    easy_seventeens: Vec<Givens>,
}

impl Miner {
    /// A miner that knows no puzzle.
    pub fn new(seed: u64) -> Self {
        let (known, met, unexpanded, hard_seventeens, easy_seventeens) = Default::default();
        Self { random: Random::new(seed), known, met, unexpanded, hard_seventeens, easy_seventeens }
    }

    /// Tells the miner of an earlier find, so that it searches beside it and does not report it again. In the
    /// line, `1` to `9` are givens. Returns false, and does nothing, unless it has 17 givens and one solution.
    pub fn resume_with(&mut self, line: &[u8; 81]) -> bool {
        let givens = line.map(|byte| if byte.is_ascii_digit() { byte - b'0' } else { 0 });
        let fits =
            neighbours::given_cells(&givens).count() == FEWEST && neighbours::solution(&givens).is_some();
        if fits {
            self.keep_seventeen(minimal_form(&givens));
        }
        fits
    }

    /// Works for up to a second or so, and returns any new finds as lines with `.` for an empty cell.
    pub fn dig(&mut self) -> Vec<[u8; 81]> {
        if self.met.len() > MOST_REMEMBERED {
            self.met.clear();
            self.unexpanded.retain(|&givens, _| givens == FEWEST);
        }
        let finds = self.expand_one().into_iter().filter_map(|puzzle| self.meet(puzzle));
        finds.map(|givens| givens.map(|digit| if digit == 0 { b'.' } else { b'0' + digit })).collect()
    }

    fn expand_one(&mut self) -> Vec<Givens> {
        let random = &mut self.random;
        let mut take =
            |pool: &mut Vec<Givens>| (!pool.is_empty()).then(|| pool.swap_remove(random.below(pool.len())));
        if let Some(puzzle) = self.unexpanded.get_mut(&FEWEST).and_then(&mut take) {
            neighbours::of(&puzzle)
        } else if let Some(puzzle) =
            take(&mut self.hard_seventeens).or_else(|| take(&mut self.easy_seventeens))
        {
            double_swap::of(&puzzle, random)
        } else if let Some(puzzle) = self.unexpanded.values_mut().find_map(take) {
            neighbours::of(&puzzle)
        } else {
            (0..RANDOM_STARTS).map(|_| neighbours::random_grid(random)).collect()
        }
    }

    /// Pools a puzzle that has one solution, less its spare givens, and returns it if it is a new 17.
    fn meet(&mut self, puzzle: Givens) -> Option<Givens> {
        let form = minimal_form(&puzzle);
        let givens = neighbours::given_cells(&form).count();
        let is_new = if givens == FEWEST { self.keep_seventeen(form) } else { self.met.insert(form) };
        if !is_new {
            return None;
        }
        let minimal = neighbours::without_spare_givens(form, &mut self.random);
        if minimal != form {
            return self.meet(minimal);
        }
        self.unexpanded.entry(givens).or_default().push(form);
        (givens == FEWEST).then_some(form)
    }

    /// Returns whether it is new.
    fn keep_seventeen(&mut self, form: Givens) -> bool {
        let is_new = self.known.insert(form);
        if is_new {
            let is_hard = neighbours::needs_branching(&form);
            if is_hard { &mut self.hard_seventeens } else { &mut self.easy_seventeens }.push(form);
        }
        is_new
    }
}
