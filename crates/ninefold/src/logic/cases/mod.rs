//! Case splits: the combinations or fillings with which a constraint can still be met, as a person lists them.

mod lister;

use lister::{Lister, MOST_PAIR_WAYS};

use super::{ConstraintRef, State, digit_sets::union, equation::Equation, narrow::sum};
use crate::{
    grid::Digits,
    model::{Pattern, Primitive},
};

/// The width of the bit sets in which a listing keeps its cells.
const MOST_CELLS: usize = 32;

/// What tells one case from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Split {
    /// The set of digits, in any order.
    Combination,
    /// The digit of every cell.
    Filling,
    /// Where the 1 and the largest digit are.
    Crusts,
    /// The first digit.
    Length,
    /// The row of a table.
    Row,
}

#[derive(Debug)]
pub(crate) struct Cases {
    pub split: Split,
    /// For a sum, only its empty cells.
    pub cells: Vec<usize>,
    /// For each case: the digits that some cell must hold, then the options of each cell.
    sets: Vec<Digits>,
}

#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub required: Digits,
    pub options: &'a [Digits],
}

impl Cases {
    /// There are none for a constraint that is filled in, or that has too many to list.
    pub fn of(state: &State, subject: ConstraintRef) -> Option<Self> {
        let cells = subject.cells();
        if cells.len() > MOST_CELLS || cells.iter().all(|&cell| state.value(cell) != 0) {
            return None;
        }
        let constraint = match subject {
            ConstraintRef::Line(line) => {
                let lister = Lister::new(state, line.cells.clone());
                return if line.is_a_set(state.topology) { lister.sets(line) } else { lister.line(line) };
            }
            ConstraintRef::Stated(constraint) => constraint,
            ConstraintRef::Total(total) => &total.sum,
        };
        let lister = || Lister::new(state, constraint.cells.clone());
        match &constraint.primitive {
            Primitive::Sum { .. } => {
                let equation = Equation::of(state, constraint)?;
                Lister::new(state, equation.terms.iter().map(|term| term.cell).collect()).sum(&equation)
            }
            Primitive::Pair { table, .. } => {
                let firsts = state.options(cells[0]).iter();
                let ways =
                    firsts.map(|digit| table.seconds[usize::from(digit - 1)] & state.options(cells[1]));
                (ways.map(Digits::len).sum::<usize>() <= MOST_PAIR_WAYS).then_some(())?;
                lister().fillings(MOST_PAIR_WAYS, |picked| match picked {
                    [first] => table.seconds[usize::from(first - 1)],
                    _ => Digits(u32::MAX),
                })
            }
            Primitive::Table { rows, .. } => lister().rows(rows),
            Primitive::Sequence { pattern, .. } => match *pattern {
                Pattern::Run => Some(lister().runs()),
                Pattern::Sandwich { sum } => lister().crusts(constraint, sum),
                Pattern::PrefixSum { sum } => Some(lister().lengths(constraint, sum)),
                Pattern::Skyline { .. }
                | Pattern::Variety { .. }
                | Pattern::Isomorphic
                | Pattern::Lunchbox { .. }
                | Pattern::Rank { .. }
                | Pattern::Same { .. } => None,
            },
            Primitive::Automaton { .. } | Primitive::Linear { .. } | Primitive::AnyOf { .. } => {
                lister().by_narrowing(constraint)
            }
            Primitive::Domain { .. }
            | Primitive::Distinct { .. }
            | Primitive::Count { .. }
            | Primitive::Connected { .. }
            | Primitive::Regions(_) => None,
        }
    }

    pub fn len(&self) -> usize {
        self.sets.len() / (self.cells.len() + 1)
    }

    pub fn size(&self) -> usize {
        self.sets.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Case<'_>> + Clone {
        self.sets
            .chunks_exact(self.cells.len() + 1)
            .map(|sets| Case { required: sets[0], options: &sets[1..] })
    }

    /// For each cell, the digits that it has in some case.
    pub fn used(&self) -> impl Iterator<Item = Digits> {
        (0..self.cells.len()).map(|at| union(self.iter().map(|case| case.options[at])))
    }

    /// The sets of different digits with which the `counted` cells make `total` in the chosen cases.
    pub fn combinations(
        &self,
        is_chosen: impl Fn(Case) -> bool,
        counted: std::ops::Range<usize>,
        total: u64,
    ) -> Vec<Digits> {
        let mut sets = Vec::new();
        for options in self.iter().filter(|&case| is_chosen(case)).map(|case| &case.options[counted.clone()])
        {
            let pool = union(options.iter().copied());
            if pool.len() <= sum::MOST_COMBINED_DIGITS {
                sum::each_combination(pool, options.len(), total as i64, Digits::NONE, &mut |set| {
                    if !sets.contains(&set) && sum::share_out(&mut options.to_vec(), set) {
                        sets.push(set);
                    }
                });
            }
        }
        sets
    }

    /// The cells that may hold the digit in a case.
    pub fn spots<'a>(&'a self, case: Case<'a>, digit: u8) -> impl Iterator<Item = usize> + 'a {
        self.cells.iter().zip(case.options).filter(move |(_, set)| set.contains(digit)).map(|(&cell, _)| cell)
    }
}
