//! Lets a finder skip the constraints whose cells are as it last saw them.

use std::sync::Arc;

use crate::logic::{Cases, Flow, Search, State};

/// The most constraints that are compared with one another. By hand: the time is quadratic in it.
const MOST_COMPARED: usize = 2_000;

impl Search<'_> {
    /// Looks at each of the constraints that has an empty cell, unless the running technique has already looked
    /// at it as it stands. That suits a technique which gains nothing when other cells lose candidates.
    pub(super) fn each_changed(
        &mut self,
        state: &State,
        ids: impl IntoIterator<Item = usize>,
        mut look: impl FnMut(&mut Self, usize) -> Flow,
    ) -> Flow {
        let only = self.only;
        let mut ids = ids.into_iter().filter(|&id| only.is_none_or(|only| only == id)).peekable();
        if ids.peek().is_some() {
            self.cache.catch_up(state);
        }
        for id in ids {
            if !self.cache.is_barren(state, id, self.technique) || only.is_some() {
                if state.topology.lookup(id).cells().iter().any(|&cell| state.value(cell) == 0) {
                    look(self, id)?;
                }
                self.cache.mark_barren(id, self.technique);
            }
        }
        Flow::Continue(())
    }

    /// The cases of a constraint inside [`Self::each_changed`], if they are few enough to list.
    pub(super) fn cases(&mut self, state: &State, id: usize) -> Option<Arc<Cases>> {
        self.cache.cases(state, id)
    }

    /// The constraints that have empty cells and at most `most` cases, with those cases.
    pub(super) fn undecided(
        &mut self,
        state: &State,
        ids: impl IntoIterator<Item = usize>,
        most: usize,
    ) -> Vec<(usize, Arc<Cases>)> {
        if !state.topology.constraints.is_empty() {
            self.cache.catch_up(state);
        }
        let with_cases = ids.into_iter().filter_map(|id| Some((id, self.cases(state, id)?)));
        with_cases.filter(|(_, cases)| (1..=most).contains(&cases.len())).take(MOST_COMPARED).collect()
    }
}
