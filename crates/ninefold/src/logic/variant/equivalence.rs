//! Set equivalence theory (SET): two lists of as many houses hold the same digits, and so do the cells that
//! only one list has.

use super::{innies, leftovers};
use crate::logic::{Flow, Search, State, constraint::SetPattern};

pub(crate) fn ring(state: &State, search: &mut Search) -> Flow {
    find(state, search, SetPattern::Ring)
}

pub(crate) fn wider_ring(state: &State, search: &mut Search) -> Flow {
    find(state, search, SetPattern::WiderRing)
}

pub(crate) fn crossing(state: &State, search: &mut Search) -> Flow {
    find(state, search, SetPattern::Crossing)
}

fn find(state: &State, search: &mut Search, pattern: SetPattern) -> Flow {
    let topology = state.topology;
    if topology.constraints.is_empty() {
        return Flow::Continue(());
    }
    let matching = topology.equivalences().all.iter().filter(|(other, ..)| *other == pattern);
    // What the digits of a crossing show, locked candidates show too.
    for (_, overlap, _) in matching.clone().filter(|_| pattern != SetPattern::Crossing) {
        leftovers::match_sides(state, search, overlap)?;
    }
    innies::in_full(
        state,
        search,
        matching.filter_map(|&(.., total)| Some(topology.totals().end + total?)),
        |_| true,
    )
}
