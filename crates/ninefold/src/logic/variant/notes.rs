//! What a search remembers about each fact for as long as the fact's cells stay as they are.

use std::sync::Arc;

use super::Cases;
use crate::{
    grid::Digits,
    logic::{Flow, Search, State},
};

/// How many sets of digits the remembered cases may hold. Beyond it, cases are worked out each time.
const MOST_REMEMBERED: usize = 1 << 22;
/// The most facts that are compared with one another.
const MOST_COMPARED: usize = 2_000;

#[derive(Default)]
pub(crate) struct Notes {
    /// The candidates of every cell when the notes were last brought up to date.
    seen: Vec<Digits>,
    clock: u32,
    changed_at: Vec<u32>,
    entries: Vec<Entry>,
    remembered: usize,
}

#[derive(Clone, Default)]
struct Entry {
    /// The clock when this entry was last known to hold.
    valid_at: u32,
    /// The techniques that found nothing, as bits.
    barren: u128,
    /// The outer `None` means that they have not been worked out.
    cases: Option<Option<Arc<Cases>>>,
}

impl Notes {
    fn catch_up(&mut self, state: &State) {
        let candidates = state.all_candidates();
        if self.seen.len() != candidates.len() {
            *self =
                Self { seen: candidates.to_vec(), changed_at: vec![0; candidates.len()], ..Self::default() };
        }
        let differs = self.seen.iter().zip(candidates).fold(0, |bits, (seen, now)| bits | seen.0 ^ now.0);
        if differs == 0 {
            return;
        }
        self.clock += 1;
        for ((seen, changed_at), &now) in self.seen.iter_mut().zip(&mut self.changed_at).zip(candidates) {
            if std::mem::replace(seen, now) != now {
                *changed_at = self.clock;
            }
        }
    }

    #[inline]
    fn entry(&mut self, state: &State, fact: usize) -> &mut Entry {
        if self.entries.len() <= fact {
            self.entries.resize((fact + 1).max(state.layout.clues.len()), Entry::default());
        }
        let entry = &mut self.entries[fact];
        let valid_at = std::mem::replace(&mut entry.valid_at, self.clock);
        if valid_at != self.clock
            && state.layout.fact(fact).cells().iter().any(|&cell| self.changed_at[cell] > valid_at)
        {
            entry.barren = 0;
            self.remembered -= entry.cases.take().flatten().map_or(0, |cases| cases.size());
        }
        entry
    }
}

impl Search<'_> {
    /// Looks at each of the facts that has an empty cell, unless the running technique has already looked
    /// at it as it stands. That suits a technique which gains nothing when other cells lose candidates.
    pub(super) fn each_changed(
        &mut self,
        state: &State,
        facts: impl IntoIterator<Item = usize>,
        mut look: impl FnMut(&mut Self, usize) -> Flow,
    ) -> Flow {
        let mut facts = facts.into_iter().peekable();
        if facts.peek().is_some() {
            self.notes.catch_up(state);
        }
        let technique = 1 << self.technique.index();
        for fact in facts {
            if self.notes.entry(state, fact).barren & technique == 0 {
                if state.layout.fact(fact).cells().iter().any(|&cell| state.value(cell) == 0) {
                    look(self, fact)?;
                }
                self.notes.entries[fact].barren |= technique;
            }
        }
        Flow::Continue(())
    }

    /// The cases of a fact inside [`Self::each_changed`], if they are few enough to list.
    pub(super) fn cases(&mut self, state: &State, fact: usize) -> Option<Arc<Cases>> {
        if let Some(known) = &self.notes.entry(state, fact).cases {
            return known.clone();
        }
        let cases = Cases::of(state, state.layout.fact(fact)).map(Arc::new);
        let size = cases.as_ref().map_or(0, |cases| cases.size());
        if self.notes.remembered + size <= MOST_REMEMBERED {
            self.notes.remembered += size;
            self.notes.entries[fact].cases = Some(cases.clone());
        }
        cases
    }

    /// The facts that have empty cells and at most `most` cases, with those cases.
    pub(super) fn undecided(
        &mut self,
        state: &State,
        facts: impl IntoIterator<Item = usize>,
        most: usize,
    ) -> Vec<(usize, Arc<Cases>)> {
        if !state.layout.clues.is_empty() {
            self.notes.catch_up(state);
        }
        let with_cases = facts.into_iter().filter_map(|fact| Some((fact, self.cases(state, fact)?)));
        with_cases.filter(|(_, cases)| (1..=most).contains(&cases.len())).take(MOST_COMPARED).collect()
    }
}
