//! The neighbourhoods of the miner's walk: {-1,+1} replaces one given, and {-2,+1} replaces two by one.

use ninefold_solver::classic::{ALL_DIGITS, Candidates, search_each};

use super::{
    FEWEST, Givens,
    completion::{Completion, FEW, Subpuzzle, complete},
};
use crate::random::Random;

pub(crate) fn given_cells(givens: &Givens) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| givens[cell] != 0)
}

fn candidates(givens: &Givens) -> Candidates {
    givens.map(|digit| if digit == 0 { ALL_DIGITS } else { 1 << (digit - 1) })
}

fn with(mut givens: Givens, cell: usize, digit: u8) -> Givens {
    givens[cell] = digit;
    givens
}

fn solutions(givens: &Givens, limit: usize) -> Vec<Givens> {
    let mut found = Vec::new();
    search_each(&[candidates(givens)], &mut |_, solution| {
        found.push(solution.map(|digits| digits.ilog2() as u8 + 1));
        found.len() < limit
    });
    found
}

pub(super) fn is_unique(givens: &Givens) -> bool {
    solutions(givens, 2).len() == 1
}

pub(crate) fn random_grid(random: &mut Random) -> Givens {
    loop {
        let givens = (1..=9).fold([0; 81], |givens, digit| with(givens, random.below(81), digit));
        if let Some(grid) = solutions(&givens, 1).pop() {
            return grid;
        }
    }
}

/// Takes spare givens away, at random, until the puzzle is minimal.
pub(crate) fn without_spare_givens(mut givens: Givens, random: &mut Random) -> Givens {
    loop {
        // A given is spare if no solution has another digit in its cell.
        let mut spare: Vec<_> = given_cells(&givens).map(Some).collect();
        let mut starts = vec![candidates(&givens); spare.len()];
        for (start, cell) in starts.iter_mut().zip(given_cells(&givens)) {
            start[cell] ^= ALL_DIGITS;
        }
        search_each(&starts, &mut |index, _| {
            spare[index] = None;
            false
        });
        let spare: Vec<usize> = spare.into_iter().flatten().collect();
        match spare.get(random.below(spare.len())) {
            Some(&cell) => givens[cell] = 0,
            None => return givens,
        }
    }
}

/// The unique puzzles with one given replaced, and at 17 givens the near misses too. Above 18 givens, also those
/// with two replaced by one: at 18 that costs more than it finds.
pub(crate) fn of(puzzle: &Givens) -> Vec<Completion> {
    let most = if given_cells(puzzle).count() == FEWEST { FEW } else { 1 };
    let mut bases: Vec<Subpuzzle> =
        given_cells(puzzle).map(|cell| Subpuzzle::new(with(*puzzle, cell, 0), most)).collect();
    let mut found = complete(&mut bases);
    found.retain(|other| other.givens != *puzzle);
    if bases.len() > FEWEST + 1 {
        let pairs = (0..bases.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        let mut lower: Vec<Subpuzzle> =
            pairs.map(|(one, other)| Subpuzzle::below(&bases[one], &bases[other])).collect();
        found.extend(complete(&mut lower));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completions_are_exactly_the_givens_that_leave_few_solutions() {
        let mut random = Random::new(1);
        let puzzle = without_spare_givens(random_grid(&mut random), &mut random);
        let cells: Vec<usize> = given_cells(&puzzle).take(3).collect();
        let mut bases: Vec<Subpuzzle> =
            cells.iter().map(|&cell| Subpuzzle::new(with(puzzle, cell, 0), FEW)).collect();
        let mut found = complete(&mut bases);
        bases.push(Subpuzzle::below(&bases[0], &bases[1]));
        found.extend(complete(&mut bases[3..]));

        let additions = || (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
        let mut expected = Vec::new();
        for base in &bases {
            assert!(!is_unique(&base.givens), "the puzzle was not minimal");
            let added = additions().filter(|&(cell, _)| base.givens[cell] == 0);
            for givens in added.map(|(cell, digit)| with(base.givens, cell, digit)) {
                if let count @ 1..=FEW = solutions(&givens, FEW + 1).len() {
                    expected.push(Completion { givens, solutions: count });
                }
            }
        }
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}
