//! Runs the table's finders, one or easiest first.

use super::{Band, Search, State, Step, Technique};

impl Search<'_> {
    /// Runs one technique's finder and returns the steps that it offers.
    pub fn run(&mut self, technique: Technique, state: &State) -> std::vec::Drain<'_, Step> {
        if self.unique || !technique.assumes_uniqueness() {
            self.technique = technique;
            let _ = (technique.row().find)(state, self);
        }
        self.found.drain(..)
    }

    /// Every instance of a technique, or those that rest on `only` one constraint.
    pub(super) fn list(&mut self, technique: Technique, only: Option<usize>, state: &State) -> Vec<Step> {
        self.start_afresh();
        self.only = only;
        let _ = self.spend(state.open().len());
        self.run(technique, state).collect()
    }

    /// The first step that one of the techniques offers. While suppositions that are known to fail wait for their turn,
    /// the long searches that come before them are left out.
    pub fn easiest(
        &mut self,
        techniques: impl Iterator<Item = Technique> + Clone,
        state: &State,
    ) -> Option<Step> {
        self.backlog.take_if(|backlog| backlog.empty_cells != state.open().len());
        let waiting = self.backlog.as_ref().map(|backlog| backlog.technique);
        let resumed = waiting.and_then(|waiting| {
            self.first_of(
                techniques.clone().filter(|&each| each < Technique::FIRST_WING || each == waiting),
                state,
            )
        });
        resumed.or_else(|| {
            self.backlog = None;
            self.first_of(techniques, state)
        })
    }

    fn first_of(&mut self, mut techniques: impl Iterator<Item = Technique>, state: &State) -> Option<Step> {
        let cost = state.open().len() * state.topology.digits();
        techniques.find_map(|technique| {
            // With the budget spent, trial stands in for the costly techniques, so every route ends.
            let is_too_costly =
                technique.band() > Band::Easy && self.spend(cost).is_break() && technique != Technique::TRIAL;
            if is_too_costly { None } else { self.run(technique, state).next() }
        })
    }
}
