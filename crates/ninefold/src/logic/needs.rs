//! What a puzzle's solve needs, without its steps: the generator's inner loop.

use super::{Band, Search, State, Technique, Topology, plain::Plain, scanned::Scanned};

/// The techniques other than singles that the solve uses. They are those of its [`Route`](super::Route),
/// and those of any steps that the route drops because they lead nowhere. The band is the route's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs(u128);

impl Needs {
    /// Solves from `givens`, or gives up as soon as a step above `ceiling` is needed. Both slices hold a
    /// digit or 0 for each position, and `solution` must be the only one. One topology serves any givens.
    ///
    /// Up to a ceiling of `Medium`, any solution will do: no step assumes uniqueness, so an answer proves it.
    pub fn find(topology: &Topology, givens: &[u8], solution: &[u8], ceiling: Band) -> Option<Self> {
        let mut search = Search::first(solution);
        if topology.is_plain {
            return Self::of_plain(topology, Plain::new(givens), &mut search, ceiling);
        }
        let (mut state, mut needs) = (State::new(topology, givens), Self::default());
        loop {
            state.fill_singles();
            if state.open().is_empty() {
                return Some(needs);
            }
            search.is_thorough = ceiling == Band::Extreme && needs.band() < Band::Extreme;
            let step = search.easiest(Technique::up_to(ceiling).filter(|each| !each.is_single()), &state)?;
            needs.add(step.technique);
            state.apply(&step);
        }
    }

    fn of_plain(topology: &Topology, mut plain: Plain, search: &mut Search, ceiling: Band) -> Option<Self> {
        let mut needs = Self::default();
        loop {
            plain.fill_singles();
            if plain.is_solved() || ceiling < Technique::LOCKED.band() {
                return plain.is_solved().then_some(needs);
            }
            if plain.lock() {
                needs.add(Technique::LOCKED);
                continue;
            }
            let harder = Technique::up_to(ceiling).filter(|&each| each > Technique::LOCKED);
            let step = search.easiest(harder, &plain.to_state(topology))?;
            needs.add(step.technique);
            plain.take(&step);
        }
    }

    pub fn band(self) -> Band {
        self.techniques().last().map_or(Band::VeryEasy, Technique::band)
    }

    /// Easiest first.
    pub fn techniques(self) -> impl Iterator<Item = Technique> {
        let count = u128::BITS - self.0.leading_zeros();
        Technique::all().take(count as usize).filter(move |&each| self.0 >> each.0 & 1 != 0)
    }

    fn add(&mut self, technique: Technique) {
        self.0 |= 1 << technique.0;
    }
}
