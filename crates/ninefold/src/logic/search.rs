//! The context that a finder runs in: what is wanted, the steps found, and the work budget.

use std::{collections::BTreeSet, ops::ControlFlow};

use super::{
    Candidate, CellSet, Reason, State, Step, Technique, bitboard, cache::ChangeCache, lookahead::Memory,
    reason::Plan,
};
use crate::grid::Digits;

/// `Break` once the search has all that it wants, so finders write `search.offer(step)?`.
pub(crate) type Flow = ControlFlow<()>;

/// The work that one route may spend. A unit is some tens of nanoseconds. By hand: once it is spent, trial replaces
/// the costly techniques, so more gives better explanations of the hardest puzzles, later.
const BUDGET: u64 = 100_000_000;

/// The work that the way to one digit may spend, so that a hint comes at once. By hand, with the same trade.
const HINT_BUDGET: u64 = 1_000_000;
/// So many times as much on a board with clues, where the first digit may be dozens of steps away. By hand.
const HINTS_WITH_CLUES: u64 = 10;

/// The most instances that one listing holds. By hand, to bound memory.
const MOST_LISTED: usize = 5_000;

/// What pattern overlay last found for a digit.
pub(crate) struct Overlaid {
    pub digit: u8,
    pub places: CellSet,
    pub unused: CellSet,
    pub is_certain: bool,
}

/// Suppositions that one sweep saw fail, and that have yet to be told.
pub(crate) struct Backlog {
    pub technique: Technique,
    /// A placed digit makes it stale.
    pub empty_cells: usize,
    /// The next comes last.
    pub suspects: Vec<(usize, Digits)>,
}

/// The equations that the search for set equivalence has found, and how many candidates there were when it last ran.
#[derive(Default)]
pub(crate) struct Findings {
    pub plans: Vec<Plan>,
    pub searched_at: Option<usize>,
}

pub(crate) struct Search<'a> {
    /// The only solution, by position. It may spare a finder hopeless work; only trial may rely on it.
    pub solution: Option<&'a [u8]>,
    /// Whether uniqueness techniques may run.
    pub unique: bool,
    /// Whether a longer search is worth its time, since the solve would otherwise take its first Extreme step.
    pub(super) is_thorough: bool,
    pub(super) cache: ChangeCache,
    pub(super) templates: Vec<Overlaid>,
    pub(super) backlog: Option<Backlog>,
    pub(super) memory: Memory,
    pub(super) findings: Findings,
    /// For each constraint on hidden variables, how many options it had when it last showed nothing.
    pub(super) veiled_seen: Vec<usize>,
    /// How many candidates there were when no alternating chain was found.
    pub(super) chainless_at: Option<usize>,
    /// The one constraint to look at, when a step is found again.
    pub(super) only: Option<usize>,
    pub(super) technique: Technique,
    pub(super) found: Vec<Step>,
    /// The conclusions listed so far, when every instance is wanted.
    listed: Option<BTreeSet<(Option<Candidate>, Vec<Candidate>)>>,
    work: u64,
    budget: u64,
    /// On the plain grid, for each digit: its places when last looked at, and those that no template uses.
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
            is_thorough: false,
            cache: ChangeCache::default(),
            templates: Vec::new(),
            backlog: None,
            memory: Memory::default(),
            findings: Findings::default(),
            veiled_seen: Vec::new(),
            chainless_at: None,
            only: None,
            technique: Technique(0),
            found: Vec::new(),
            listed,
            work: 0,
            budget: BUDGET,
            overlaid: [(0, 0); 9],
        }
    }

    /// A search that finds the steps of a solve again, with less work to spend than the solve had.
    pub fn for_retelling() -> Self {
        Self { budget: BUDGET / 10, ..Self::every(None, false) }
    }

    /// Forgets which conclusions have been listed.
    pub(super) fn start_afresh(&mut self) {
        self.listed.iter_mut().for_each(BTreeSet::clear);
    }

    pub fn for_hint(self, has_clues: bool) -> Self {
        Self { budget: HINT_BUDGET * if has_clues { HINTS_WITH_CLUES } else { 1 }, ..self }
    }

    /// The cells from which a single-digit pattern, such as a fish, might remove the digit. Finders skip the rest.
    pub fn loose_places(&mut self, state: &State, digit: u8) -> CellSet {
        let places = state.places(digit);
        if !state.topology.is_plain || self.wants_every() {
            return places.iter().filter(|&cell| self.may_be_false(Candidate { cell, digit })).collect();
        }
        let (known, loose) = &mut self.overlaid[usize::from(digit - 1)];
        if *known != places.first_word() {
            (*known, *loose) = (places.first_word(), bitboard::unused_places(places.first_word()));
        }
        CellSet::from(*loose)
    }

    /// The digits that have [loose places](Self::loose_places).
    pub fn loose_digits(&mut self, state: &State) -> Digits {
        let digits = state.topology.board.all_digits().iter();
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
