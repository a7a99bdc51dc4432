//! Memoises each constraint's cases, and which techniques found nothing in it, until its cells change.

use std::sync::Arc;

use super::{Cases, State, Technique};
use crate::grid::Digits;

/// How many sets of digits the remembered cases may hold. Beyond it, cases are worked out each time. By hand: it is
/// 16 MiB.
const MOST_REMEMBERED: usize = 1 << 22;

#[derive(Default)]
pub(crate) struct ChangeCache {
    /// The candidates of every cell when the cache was last brought up to date.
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

impl ChangeCache {
    /// Notes which cells have changed. The other methods are right only after it.
    pub fn catch_up(&mut self, state: &State) {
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

    /// Whether the technique has found nothing in the constraint as it stands.
    #[inline]
    pub fn is_barren(&mut self, state: &State, id: usize, technique: Technique) -> bool {
        self.entry(state, id).barren >> technique.0 & 1 != 0
    }

    pub fn mark_barren(&mut self, id: usize, technique: Technique) {
        self.entries[id].barren |= 1 << technique.0;
    }

    pub fn cases(&mut self, state: &State, id: usize) -> Option<Arc<Cases>> {
        if let Some(known) = &self.entry(state, id).cases {
            return known.clone();
        }
        let cases = Cases::of(state, state.topology.lookup(id)).map(Arc::new);
        let size = cases.as_ref().map_or(0, |cases| cases.size());
        if self.remembered + size <= MOST_REMEMBERED {
            self.remembered += size;
            self.entries[id].cases = Some(cases.clone());
        }
        cases
    }

    #[inline]
    fn entry(&mut self, state: &State, id: usize) -> &mut Entry {
        if self.entries.len() <= id {
            self.entries.resize((id + 1).max(state.topology.constraints.len()), Entry::default());
        }
        let entry = &mut self.entries[id];
        let valid_at = std::mem::replace(&mut entry.valid_at, self.clock);
        if valid_at != self.clock
            && state.topology.lookup(id).cells().iter().any(|&cell| self.changed_at[cell] > valid_at)
        {
            entry.barren = 0;
            self.remembered -= entry.cases.take().flatten().map_or(0, |cases| cases.size());
        }
        entry
    }
}
