//! The {+1} step: finds each single given that leaves an ambiguous puzzle with one solution, or only a few.
//!
//! A candidate that occurs in more than a few solutions cannot, so every solution met rules out many candidates that
//! then need no search of their own.

use ninefold_solver::classic::{ALL_DIGITS, Candidates, search_each};

/// The most solutions that a near miss may have. With a limit of two, the walk reached only about 5,700 of the 17s.
pub(super) const FEW: usize = 4;
/// Searches for each round of [`complete`]: twice the kernel's 32 lanes, to keep them full.
const ROUND: usize = 64;

/// A puzzle with several solutions, and what is known of them.
pub(super) struct Subpuzzle {
    /// Digits from 1 to 9, and 0 for an empty cell.
    pub givens: [u8; 81],
    /// The most solutions that a completion may have, up to [`FEW`].
    most: usize,
    start: Candidates,
    /// At index `n`, the candidates seen in more than `n` solutions.
    seen: [Candidates; FEW + 1],
    /// Hashes of those solutions, so that none is counted twice.
    counted: Vec<u64>,
    /// Candidates that have not been searched.
    untried: Candidates,
}

impl Subpuzzle {
    pub fn new(givens: [u8; 81], most: usize) -> Self {
        let houses = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        let mut start = givens.map(|digit| (1 << digit) >> 1);
        let mut used = [0; 27];
        for (cell, digit) in start.iter().enumerate() {
            houses(cell).into_iter().for_each(|house| used[house] |= digit);
        }
        let mut untried = [0; 81];
        for cell in (0..81).filter(|&cell| givens[cell] == 0) {
            untried[cell] = houses(cell).into_iter().fold(ALL_DIGITS, |digits, house| digits & !used[house]);
            start[cell] = untried[cell];
        }
        Self { givens, most, start, seen: [[0; 81]; FEW + 1], counted: Vec::new(), untried }
    }

    /// The puzzle with only the givens that both have. Their solutions solve it too, so it inherits what they rule
    /// out.
    pub fn below(one: &Self, other: &Self) -> Self {
        let shared =
            std::array::from_fn(
                |cell| if one.givens[cell] == other.givens[cell] { one.givens[cell] } else { 0 },
            );
        let mut base = Self::new(shared, one.most);
        base.seen[one.most] =
            std::array::from_fn(|cell| one.seen[one.most][cell] | other.seen[one.most][cell]);
        base
    }

    fn count_solution(&mut self, solution: &Candidates) {
        let hash = solution.as_chunks::<4>().0.iter().fold(0u64, |hash, digits| {
            let word = digits.iter().rev().fold(0, |word, &digit| word << 16 | u64::from(digit));
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        if !self.counted.contains(&hash) {
            self.counted.push(hash);
            let mut carry = *solution;
            for level in &mut self.seen[..=self.most] {
                for (seen, carry) in level.iter_mut().zip(&mut carry) {
                    (*seen, *carry) = (*seen | *carry, *seen & *carry);
                }
            }
        }
    }

    /// The next candidate that is still in question, looking from the cell `from` on.
    fn take_candidate(&mut self, from: usize) -> Option<(usize, u16)> {
        let open = |cell: usize| self.untried[cell] & !self.seen[self.most][cell];
        let cell = (from..81).chain(0..from).find(|&cell| open(cell) != 0)?;
        let digit = 1 << open(cell).ilog2();
        self.untried[cell] ^= digit;
        Some((cell, digit))
    }
}

struct Trial {
    base: usize,
    cell: usize,
    solutions: usize,
}

/// A puzzle with from one to [`FEW`] solutions.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Completion {
    pub givens: [u8; 81],
    pub solutions: usize,
}

/// Every puzzle with few solutions that is one of `bases` with one more given.
pub(super) fn complete(bases: &mut [Subpuzzle]) -> Vec<Completion> {
    let mut puzzles = Vec::new();
    let mut open: Vec<usize> = (0..bases.len()).collect();
    let (mut trials, mut starts) = (Vec::new(), Vec::new());
    let mut from = 0;
    while !open.is_empty() {
        for _ in 0..ROUND.div_ceil(open.len()) {
            // Trials far apart on the board overlap less.
            from = (from + 31) % 81;
            open.retain(|&base| {
                let Some((cell, digit)) = bases[base].take_candidate(from) else { return false };
                let mut start = bases[base].start;
                start[cell] = digit;
                starts.push(start);
                trials.push(Trial { base, cell, solutions: 0 });
                true
            });
        }
        search_each(&starts, &mut |index, solution| {
            let trial = &mut trials[index];
            bases[trial.base].count_solution(solution);
            trial.solutions += 1;
            trial.solutions <= bases[trial.base].most
        });
        for (trial, start) in trials.drain(..).zip(starts.drain(..)) {
            let base = &mut bases[trial.base];
            if trial.solutions == 0 {
                base.start[trial.cell] &= !start[trial.cell];
            } else if trial.solutions <= base.most {
                let mut givens = base.givens;
                givens[trial.cell] = start[trial.cell].ilog2() as u8 + 1;
                puzzles.push(Completion { givens, solutions: trial.solutions });
            }
        }
    }
    puzzles
}
