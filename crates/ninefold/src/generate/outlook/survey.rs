//! A bounded search of a layout: its first solutions, and the size of its whole tree.

use super::{Candidates, Cells, Constraint, Outlook, bits, candidates::MOST_POSITIONS, members};
use crate::random::Random;

/// A digit for each position, and 0 at holes and past the board.
pub(crate) type Solution = [u8; MOST_POSITIONS];

/// The share of the tree at its root.
const WHOLE: u64 = 1 << 60;

#[derive(Clone, Default)]
pub(crate) struct Survey {
    pub solutions: Vec<Solution>,
    /// Whether there are no others.
    pub is_complete: bool,
    /// The solutions and dead ends met, and the share of the tree that they stand for.
    leaves: u64,
    share: u64,
}

impl Survey {
    pub fn is_unique(&self) -> bool {
        self.is_complete && self.solutions.len() == 1
    }

    /// The logarithm of the number of leaves in the whole tree, which is estimated if the survey is not complete.
    pub fn size(&self) -> usize {
        bits(self.leaves) + if self.is_complete { 0 } else { bits(WHOLE) - bits(self.share) }
    }
}

struct Search<'a> {
    constraints: &'a [&'a Constraint],
    /// Cells under a constraint, and those where guesses have failed, weigh more and are guessed sooner.
    weights: [u16; MOST_POSITIONS],
    most_solutions: usize,
    most_leaves: u64,
    random: &'a mut Random,
    survey: Survey,
}

impl Outlook {
    /// `candidates` must be propagated.
    pub fn survey(
        &mut self,
        candidates: &Candidates,
        constraints: &[&Constraint],
        (most_solutions, most_leaves): (usize, u64),
        random: &mut Random,
    ) -> Survey {
        let mut weights = [1; MOST_POSITIONS];
        let covered: Cells = constraints.iter().fold(0, |covered, constraint| covered | constraint.cells);
        members(covered).for_each(|cell| weights[cell] = 3);
        let mut search =
            Search { constraints, weights, most_solutions, most_leaves, random, survey: Survey::default() };
        search.survey.is_complete = self.explore(candidates, WHOLE, &mut search);
        search.survey
    }

    /// Says whether it searched all of this subtree.
    fn explore(&mut self, candidates: &Candidates, share: u64, search: &mut Search) -> bool {
        self.work += 4;
        let breadth = |&cell: &usize| {
            (Candidates::size(candidates.domain(cell)) << 12) as u32 / u32::from(search.weights[cell])
        };
        let Some(cell) = members(candidates.open).min_by_key(breadth) else {
            let digit = |cell| candidates.digits(cell).single().unwrap_or(0);
            search.survey.solutions.push(std::array::from_fn(digit));
            search.survey.leaves += 1;
            search.survey.share += share;
            return true;
        };
        let digits = candidates.digits(cell);
        let share = share / digits.len() as u64;
        for digit in digits.iter().cycle().skip(search.random.below(digits.len())).take(digits.len()) {
            if search.survey.solutions.len() >= search.most_solutions
                || search.survey.leaves >= search.most_leaves
            {
                return false;
            }
            let mut next = candidates.clone();
            if next
                .keep(cell, 1 << (digit - 1))
                .and_then(|()| self.settle(&mut next, search.constraints))
                .is_err()
            {
                search.weights[cell] = search.weights[cell].saturating_add(1);
                search.survey.leaves += 1;
                search.survey.share += share;
            } else if !self.explore(&next, share, search) {
                return false;
            }
        }
        true
    }
}
