//! What a finder is asked for, and where it leaves what it finds.

use std::{collections::BTreeSet, ops::ControlFlow};

use super::{
    Band, Candidate, CellSet, Reason, State, Step, Technique, plain, techniques::templates::Overlaid,
    variant::Notes,
};
use crate::grid::Digits;

/// `Break` once the search has all that it wants, so finders write `search.offer(step)?`.
pub(crate) type Flow = ControlFlow<()>;

/// The work that one route may spend. A unit is some tens of nanoseconds.
const BUDGET: u64 = 100_000_000;

/// The work that the way to one digit may spend, so that a hint comes at once.
const HINT_BUDGET: u64 = 1_000_000;

/// The most instances that one listing holds.
const MOST_LISTED: usize = 5_000;

pub(crate) struct Search<'a> {
    /// The only solution, by position. It may spare a finder hopeless work; only trial may rely on it.
    pub solution: Option<&'a [u8]>,
    /// Whether uniqueness techniques may run.
    pub unique: bool,
    pub(super) notes: Notes,
    pub(super) templates: Vec<Overlaid>,
    pub(super) technique: Technique,
    found: Vec<Step>,
    /// The conclusions listed so far, when every instance is wanted.
    listed: Option<BTreeSet<(Option<Candidate>, Vec<Candidate>)>>,
    work: u64,
    budget: u64,
    /// On the plain grid, for each digit: its places when they were last looked at, and the loose ones.
    overlaid: [(u128, u128); 9],
}

impl<'a> Search<'a> {
    /// A search that stops at the first step, in a puzzle with this one solution.
    pub fn first(solution: &'a [u8]) -> Self {
        Self { listed: None, ..Self::every(Some(solution), true) }
    }

    /// A search for every instance that has its own conclusion.
    pub fn every(solution: Option<&'a [u8]>, unique: bool) -> Self {
        let listed = Some(BTreeSet::new());
        Self {
            solution,
            unique,
            notes: Notes::default(),
            templates: Vec::new(),
            technique: Technique::FIRST,
            found: Vec::new(),
            listed,
            work: 0,
            budget: BUDGET,
            overlaid: [(0, 0); 9],
        }
    }

    pub fn for_hint(self) -> Self {
        Self { budget: HINT_BUDGET, ..self }
    }

    /// Runs one technique's finder and returns the steps that it offers.
    pub fn run(&mut self, technique: Technique, state: &State) -> std::vec::Drain<'_, Step> {
        if self.unique || !technique.assumes_uniqueness() {
            self.technique = technique;
            let _ = (technique.row().find)(state, self);
        }
        self.found.drain(..)
    }

    /// The first step that one of the techniques offers.
    pub fn easiest(
        &mut self,
        mut techniques: impl Iterator<Item = Technique>,
        state: &State,
    ) -> Option<Step> {
        let cost = state.open().len() * state.layout.digits();
        techniques.find_map(|technique| {
            // With the budget spent, trial stands in for the costly techniques, so every route ends.
            let is_too_costly =
                technique.band() > Band::Easy && self.spend(cost).is_break() && technique != Technique::TRIAL;
            if is_too_costly { None } else { self.run(technique, state).next() }
        })
    }

    /// The cells from which a pattern of this digit alone might remove it.
    pub fn loose_places(&mut self, state: &State, digit: u8) -> CellSet {
        let places = state.places(digit);
        if !state.layout.is_plain || self.wants_every() {
            return places.iter().filter(|&cell| self.may_be_false(Candidate { cell, digit })).collect();
        }
        let (known, loose) = &mut self.overlaid[usize::from(digit - 1)];
        if *known != places.first_word() {
            (*known, *loose) = (places.first_word(), plain::unused_places(places.first_word()));
        }
        CellSet::from(*loose)
    }

    /// The digits that have [loose places](Self::loose_places).
    pub fn loose_digits(&mut self, state: &State) -> Digits {
        let digits = state.layout.board.all_digits().iter();
        digits.filter(|&digit| !self.loose_places(state, digit).is_empty()).collect()
    }

    pub fn wants_every(&self) -> bool {
        self.listed.is_some()
    }

    /// A step of the running technique, as yet without conclusions or premises.
    pub fn step(&self, reason: Reason) -> Step {
        Step {
            technique: self.technique,
            reason,
            placement: None,
            eliminations: Vec::new(),
            premises: Vec::new(),
        }
    }

    /// Takes a step, unless it concludes nothing.
    pub fn offer(&mut self, mut step: Step) -> Flow {
        if step.placement.is_none() && step.eliminations.is_empty() {
            return Flow::Continue(());
        }
        step.eliminations.sort_unstable();
        step.eliminations.dedup();
        if self
            .listed
            .as_mut()
            .is_none_or(|listed| listed.insert((step.placement, step.eliminations.clone())))
        {
            self.found.push(step);
        }
        if self.wants_every() && self.found.len() < MOST_LISTED {
            Flow::Continue(())
        } else {
            Flow::Break(())
        }
    }

    /// Whether a candidate might be wrong, and so is worth trying to refute.
    #[inline]
    pub fn may_be_false(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.solution.is_none_or(|solution| solution[cell] != digit)
    }

    /// Books work, and breaks once the budget is spent. Counting keeps grades the same on every machine.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        self.work += work as u64;
        if self.is_exhausted() { Flow::Break(()) } else { Flow::Continue(()) }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > self.budget
    }

    /// Whether so much is spent that finders should take the first step, not look for the shortest.
    pub fn is_hurried(&self) -> bool {
        self.work > self.budget / 4
    }
}
