//! One deduction: what it concludes, the pattern that proves it, and what that pattern rests on.

use super::{
    Candidate, CellSet, Premise, Reason, State,
    reason::{Argument, Growth},
};
use crate::grid::Digits;

/// A way to deduce something. Techniques sort in the order in which the solver tries them.
///
/// ```
/// use ninefold::{Band, Technique};
/// let pair: Technique = "NPR".parse()?;
/// assert_eq!((pair.name(), pair.band()), ("Naked Pair", Band::Easy));
/// assert!(Technique::all().any(|technique| technique == pair));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Technique(pub(super) u8);

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub technique: Technique,
    pub reason: Reason,
    pub placement: Option<Candidate>,
    /// Those of [hidden variables](super::Topology::is_hidden) come last.
    pub eliminations: Vec<Candidate>,
    pub premises: Vec<Premise>,
}

impl Step {
    /// Whether it only numbers the regions of a chaos construction, which is no lesson.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(self.reason, Reason::Variant(Argument::Chaos { growth: Growth::Whole, .. }))
    }

    pub fn placing(mut self, cell: usize, digit: u8) -> Self {
        self.placement = Some(Candidate { cell, digit });
        self
    }

    pub fn removing(mut self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        self.eliminations.extend(candidates);
        self
    }

    pub fn removing_digit(self, digit: u8, cells: &CellSet) -> Self {
        self.removing(cells.iter().map(|cell| Candidate { cell, digit }))
    }

    pub fn removing_from(self, cell: usize, digits: Digits) -> Self {
        self.removing(digits.iter().map(|digit| Candidate { cell, digit }))
    }

    pub fn given_cells(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        self.premises.extend(cells.into_iter().map(Premise::Cell));
        self
    }

    pub fn given_places(mut self, house: usize, digits: Digits) -> Self {
        self.premises.push(Premise::Places { house, digits });
        self
    }

    pub fn given_rule(mut self, rule: usize) -> Self {
        self.premises.push(Premise::Rule(rule));
        self
    }
}

impl State<'_> {
    /// Making a step a second time changes nothing.
    pub fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.rule_out(candidate));
        if let Some(candidate) = step.placement {
            self.place(candidate);
        }
    }
}
