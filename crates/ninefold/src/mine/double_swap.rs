//! The puzzles that differ from a given one by two givens.
//!
//! With two givens gone there are some 50,000 pairs of candidates to put in. A pair that two solutions share
//! cannot make the puzzle unique, so each search that finds two strikes out hundreds of other pairs.

use super::{
    Givens,
    neighbours::{candidates, given_cells, with},
};
use crate::{
    classic::{ALL_DIGITS, Candidates, narrow_each, search_each},
    random::Random,
};

/// Searches for each round: enough to keep the solver's lanes full.
const ROUND: usize = 64;

/// A candidate is `9 * cell + digit - 1`.
const CANDIDATES: usize = 729;
const WORDS: usize = CANDIDATES.div_ceil(64);

#[derive(Clone, Copy, Default)]
struct CandidateSet([u64; WORDS]);

impl CandidateSet {
    fn of(grid: &Candidates) -> Self {
        let mut words = [0; WORDS];
        for (cell, &digits) in grid.iter().enumerate() {
            let (word, bits) = (cell * 9 / 64, u128::from(digits) << (cell * 9 % 64));
            words[word] |= bits as u64;
            words[(word + 1).min(WORDS - 1)] |= (bits >> 64) as u64;
        }
        Self(words)
    }

    /// Returns whether the candidate was there.
    fn remove(&mut self, candidate: usize) -> bool {
        let (word, bit) = (&mut self.0[candidate / 64], 1 << (candidate % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= !other);
    }

    fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    fn take_any(&mut self, random: &mut Random) -> Option<usize> {
        let from = random.below(WORDS);
        let word = (from..WORDS).chain(0..from).find(|&word| self.0[word] != 0)?;
        let candidate = word * 64 + self.0[word].trailing_zeros() as usize;
        self.remove(candidate);
        Some(candidate)
    }
}

/// For each candidate, those that share two solutions with it.
type Ambiguous = Vec<CandidateSet>;

pub(super) fn of(puzzle: &Givens, random: &mut Random) -> Vec<Givens> {
    let cells: Vec<usize> = given_cells(puzzle).collect();
    // What is ambiguous with one given gone stays so with two gone.
    let mut learn = |&cell: &usize| {
        Pairs::new(with(*puzzle, cell, 0), vec![CandidateSet::default(); CANDIDATES]).run(random).1
    };
    let known: Vec<Ambiguous> = cells.iter().map(&mut learn).collect();
    let mut found = Vec::new();
    for (one, other) in (0..cells.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let mut ambiguous = known[one].clone();
        ambiguous.iter_mut().zip(&known[other]).for_each(|(set, more)| set.add_all(more));
        let base = with(with(*puzzle, cells[one], 0), cells[other], 0);
        found.extend(Pairs::new(base, ambiguous).run(random).0);
    }
    found
}

/// The search for every two givens that make `base` unique.
struct Pairs {
    base: Givens,
    ambiguous: Ambiguous,
    /// For each candidate, the grid that follows from it, and the partners that it has not been tried with.
    consequences: Vec<Candidates>,
    untried: Vec<CandidateSet>,
    /// The candidates that may have a partner left.
    open: Vec<usize>,
}

impl Pairs {
    fn new(base: Givens, ambiguous: Ambiguous) -> Self {
        let mut start = [candidates(&base)];
        narrow_each(&mut start);
        let open: Vec<usize> =
            (0..CANDIDATES).filter(|at| base[at / 9] == 0 && start[0][at / 9] & 1 << (at % 9) != 0).collect();
        let mut narrowed = vec![start[0]; open.len()];
        narrowed
            .iter_mut()
            .zip(&open)
            .for_each(|(grid, candidate)| grid[candidate / 9] = 1 << (candidate % 9));
        narrow_each(&mut narrowed);
        let mut consequences = vec![[0; 81]; CANDIDATES];
        let mut untried = vec![CandidateSet::default(); CANDIDATES];
        for (&candidate, grid) in open.iter().zip(&narrowed) {
            consequences[candidate] = *grid;
            untried[candidate] = CandidateSet::of(grid);
            untried[candidate].remove(candidate);
        }
        Self { base, ambiguous, consequences, untried, open }
    }

    fn next_pair(&mut self, random: &mut Random) -> Option<[usize; 2]> {
        loop {
            let index = random.below(self.open.len());
            let one = *self.open.get(index)?;
            self.untried[one].remove_all(&self.ambiguous[one]);
            match self.untried[one].take_any(random) {
                Some(other) if self.untried[other].remove(one) => return Some([one, other]),
                Some(_) => {}
                None => _ = self.open.swap_remove(index),
            }
        }
    }

    fn run(mut self, random: &mut Random) -> (Vec<Givens>, Ambiguous) {
        let mut found = Vec::new();
        while !self.open.is_empty() {
            let pairs: Vec<_> = std::iter::from_fn(|| self.next_pair(random)).take(ROUND).collect();
            // The solver tries low digits first. Renaming them makes each round meet other solutions.
            let turn = random.below(9);
            let both = |&[one, other]: &[usize; 2]| -> Candidates {
                let (one, other) = (&self.consequences[one], &self.consequences[other]);
                std::array::from_fn(|cell| rotate(one[cell] & other[cell], turn))
            };
            let starts: Vec<_> = pairs.iter().map(both).collect();
            let mut only_solutions: Vec<Option<Candidates>> = vec![None; pairs.len()];
            search_each(&starts, &mut |index, solution| {
                let Some(first) = only_solutions[index].take() else {
                    only_solutions[index] = Some(*solution);
                    return true;
                };
                self.strike_out(&std::array::from_fn(|cell| rotate(first[cell] & solution[cell], 9 - turn)));
                false
            });
            let unique = pairs.iter().zip(&only_solutions).filter(|(_, solution)| solution.is_some());
            let add = |givens, &candidate: &usize| with(givens, candidate / 9, (candidate % 9) as u8 + 1);
            found.extend(unique.map(|(pair, _)| pair.iter().fold(self.base, add)));
        }
        (found, self.ambiguous)
    }

    /// `shared` holds the digits on which two solutions agree.
    fn strike_out(&mut self, shared: &Candidates) {
        let set = CandidateSet::of(shared);
        for (cell, digit) in shared.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            self.ambiguous[cell * 9 + digit.ilog2() as usize].add_all(&set);
        }
    }
}

fn rotate(digits: u16, turn: usize) -> u16 {
    (digits << turn | digits >> (9 - turn)) & ALL_DIGITS
}

#[cfg(test)]
mod tests {
    use super::{
        super::{
            completion::{Base, complete},
            neighbours::{random_grid, without_spare_givens},
        },
        *,
    };

    #[test]
    fn pairs_are_the_same_as_those_found_one_given_at_a_time() {
        let mut random = Random::new(2);
        let puzzle = without_spare_givens(random_grid(&mut random), &mut random);
        let base = given_cells(&puzzle).take(2).fold(puzzle, |givens, cell| with(givens, cell, 0));
        let pairs = Pairs::new(base, vec![CandidateSet::default(); CANDIDATES]);
        let firsts = pairs.open.iter().map(|candidate| with(base, candidate / 9, (candidate % 9) as u8 + 1));
        let mut expected = complete(&mut firsts.map(Base::new).collect::<Vec<_>>());
        expected.sort_unstable();
        expected.dedup();
        let mut found = pairs.run(&mut random).0;
        found.sort_unstable();
        assert!(found.contains(&puzzle));
        assert_eq!(found, expected);
    }
}
