//! The solve that always takes the first step that the table offers.

use super::{Band, Search, State, Step, Technique, Topology, focus::focus, prune::prune};

/// A solve in progress.
pub(crate) struct Walk<'a> {
    pub state: State<'a>,
    search: Search<'a>,
    banned: &'a [Technique],
    /// Whether it is a whole solve that has done without Extreme steps so far.
    is_clean: bool,
}

impl<'a> Walk<'a> {
    /// `solution` must be the position's only solution.
    pub fn new(state: State<'a>, solution: &'a [u8]) -> Self {
        Self { state, search: Search::first(solution), banned: &[], is_clean: true }
    }

    /// Gives the walk far less work to spend, so trial takes over sooner.
    pub fn for_hint(self) -> Self {
        Self {
            search: self.search.for_hint(!self.state.topology.constrained.is_empty()),
            is_clean: false,
            ..self
        }
    }

    pub fn without(self, banned: &'a [Technique]) -> Self {
        Self { banned, ..self }
    }

    /// The rest of the solve, unless it needs a step above `ceiling`.
    pub fn finish(mut self, ceiling: Band) -> Option<Route> {
        let mut steps = Vec::with_capacity(self.state.open().len());
        steps.extend(std::iter::from_fn(|| self.advance(ceiling)));
        self.state.open().is_empty().then(|| Route::of(self.state.topology, steps))
    }

    /// The steps up to the next digit. Once one of them is a forcing chain or worse, the long searches for
    /// patterns that are only a little easier are left out.
    pub fn steps_to_a_digit(mut self) -> impl Iterator<Item = Step> {
        let (open, mut is_forcing) = (self.state.open().len(), false);
        std::iter::from_fn(move || {
            if open == 0 || self.state.open().len() < open {
                return None;
            }
            let is_tried = |technique: &Technique| {
                !is_forcing || !matches!(technique.band(), Band::Hard | Band::VeryHard)
            };
            let step = self.search.easiest(Technique::all().filter(is_tried), &self.state)?;
            is_forcing |= step.technique.band() == Band::Extreme;
            self.state.apply(&step);
            Some(step)
        })
    }

    /// Makes the easiest step. There is none once the grid is full, or if it would be above `ceiling`.
    pub fn advance(&mut self, ceiling: Band) -> Option<Step> {
        if self.state.open().is_empty() {
            return None;
        }
        let allowed = Technique::up_to(ceiling).filter(|technique| !self.banned.contains(technique));
        self.search.is_thorough = self.is_clean && ceiling == Band::Extreme;
        let step = self.search.easiest(allowed, &self.state)?;
        self.is_clean &= step.technique.band() < Band::Extreme;
        self.state.apply(&step);
        Some(step)
    }
}

/// The steps of a solve, without those that lead nowhere.
pub(crate) struct Route {
    pub steps: Vec<Step>,
}

impl Route {
    /// Solves from `givens`, or gives up as soon as a step above `ceiling` is needed. Both slices hold a
    /// digit or 0 for each position, and `solution` must be the only one.
    ///
    /// Up to a ceiling of `Medium`, any solution will do: no step assumes uniqueness, so a route proves it.
    pub fn find(topology: &Topology, givens: &[u8], solution: &[u8], ceiling: Band) -> Option<Self> {
        Walk::new(State::new(topology, givens), solution).finish(ceiling)
    }

    /// The steps among these that some placement depends on.
    pub fn of(topology: &Topology, steps: Vec<Step>) -> Self {
        Self { steps: prune(topology, steps) }
    }

    /// The route as it is told from `start`: each step comes just before its first use, and removes only what a later one
    /// needs. It has the same band and places the digits in the same order. It takes some milliseconds.
    pub fn focused(&self, start: &State) -> Self {
        Self { steps: focus(start, self.steps.clone()) }
    }

    pub fn band(&self) -> Band {
        self.steps.iter().map(|step| step.technique).max().map_or(Band::VeryEasy, Technique::band)
    }

    /// Each technique on the route with its number of steps, easiest first.
    pub fn techniques(&self) -> Vec<(Technique, usize)> {
        let mut used: Vec<_> = self.steps.iter().map(|step| step.technique).collect();
        used.sort_unstable();
        used.chunk_by(|one, other| one == other).map(|same| (same[0], same.len())).collect()
    }
}
