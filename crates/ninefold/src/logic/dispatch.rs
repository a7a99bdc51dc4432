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

    /// The first step that one of the techniques offers.
    pub fn easiest(
        &mut self,
        mut techniques: impl Iterator<Item = Technique>,
        state: &State,
    ) -> Option<Step> {
        let cost = state.open().len() * state.topology.digits();
        techniques.find_map(|technique| {
            // With the budget spent, trial stands in for the costly techniques, so every route ends.
            let is_too_costly =
                technique.band() > Band::Easy && self.spend(cost).is_break() && technique != Technique::TRIAL;
            if is_too_costly { None } else { self.run(technique, state).next() }
        })
    }
}
