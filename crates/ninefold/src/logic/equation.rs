//! A linear sum over its empty cells, with the bounds that they put on each other (bounds consistency).

use super::{Constraint, State, Topology, highest, lowest, narrow::sum};
use crate::{grid::Digits, model::Primitive};

/// Above this many empty cells, bounds ignore that peers differ. By hand: grouping peers tightens the bounds, in
/// quadratic time.
const MOST_GROUPED: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Addend {
    pub cell: usize,
    pub weight: i64,
    pub options: Digits,
}

impl Addend {
    /// The digit with which the cell adds least, or most.
    fn extreme(&self, least: bool) -> u8 {
        if least == (self.weight > 0) { lowest(self.options) } else { highest(self.options) }
    }
}

/// What is left of a sum: its empty cells, and what they must add up to.
pub(crate) struct Equation {
    pub terms: Vec<Addend>,
    pub rest: i64,
}

impl Equation {
    /// There is none if the constraint is no sum, or if one of its empty cells has no candidate.
    pub fn of(state: &State, constraint: &Constraint) -> Option<Self> {
        let Primitive::Sum { terms, total } = &constraint.primitive else { return None };
        let mut equation = Self { terms: Vec::with_capacity(terms.len()), rest: *total };
        for term in terms {
            let (cell, weight) = (usize::from(term.cell), term.weight);
            match state.value(cell) {
                0 if state.candidates(cell).is_empty() => return None,
                0 => equation.terms.push(Addend { cell, weight, options: state.candidates(cell) }),
                digit => equation.rest -= weight * i64::from(digit),
            }
        }
        Some(equation)
    }

    /// Given the digits of the first few terms, those with which the next keeps the total within reach.
    pub(super) fn next_digits(&self) -> impl Fn(&[u8]) -> Digits {
        let mut reach = vec![(0, 0); self.terms.len() + 1];
        for (at, term) in self.terms.iter().enumerate().rev() {
            let adds = |least| term.weight * i64::from(term.extreme(least));
            reach[at] = (reach[at + 1].0 + adds(true), reach[at + 1].1 + adds(false));
        }
        move |picked| {
            let made: i64 =
                self.terms.iter().zip(picked).map(|(term, &digit)| term.weight * i64::from(digit)).sum();
            let (term, (least, most)) = (self.terms[picked.len()], reach[picked.len() + 1]);
            let leaves = |digit| self.rest - made - term.weight * i64::from(digit);
            term.options.iter().filter(|&digit| (least..=most).contains(&leaves(digit))).collect()
        }
    }

    /// Sorts the terms into groups of one weight whose cells all see each other, and returns their ends.
    pub fn group(&mut self, topology: &Topology) -> Vec<usize> {
        let terms = &mut self.terms;
        let mut ends = Vec::with_capacity(terms.len());
        let mut start = 0;
        while start < terms.len() {
            let mut end = start + 1;
            for at in (end..terms.len()).take(if terms.len() > MOST_GROUPED { 0 } else { usize::MAX }) {
                let Addend { cell, weight, .. } = terms[at];
                if terms[start..end]
                    .iter()
                    .all(|term| term.weight == weight && topology.sees(term.cell, cell))
                {
                    terms[end..=at].rotate_right(1);
                    end += 1;
                }
            }
            ends.push(end);
            start = end;
        }
        ends
    }

    /// What is left for one cell's weighted digit if the others add as little, or as much, as they can.
    pub fn room(&self, ends: &[usize], cell: usize, others_least: bool) -> i64 {
        self.rest - self.groups(ends).map(|group| extreme_sum(group, Some(cell), others_least)).sum::<i64>()
    }

    /// The groups of terms, given the ends that [`Self::group`] returned.
    pub fn groups<'a>(&'a self, ends: &'a [usize]) -> impl Iterator<Item = &'a [Addend]> + Clone {
        std::iter::once(&0).chain(ends).zip(ends).map(|(&start, &end)| &self.terms[start..end])
    }
}

/// The different digits with which a group adds least to the sum, or most, leaving out the cell `without`.
pub(crate) fn extreme_digits(group: &[Addend], without: Option<usize>, least: bool) -> Digits {
    let terms = group.iter().filter(|term| Some(term.cell) != without);
    sum::extreme_digits(terms.map(|term| term.options), least == (group[0].weight > 0))
}

pub(super) fn extreme_sum(group: &[Addend], without: Option<usize>, least: bool) -> i64 {
    group[0].weight * extreme_digits(group, without, least).iter().map(i64::from).sum::<i64>()
}
