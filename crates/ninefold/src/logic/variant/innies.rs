//! Innies and outies: the techniques that reason from the totals of houses.

use super::{bounds, clash, clash::MOST_CAGED, combinations, conclude::open_count, last_cell, required};
use crate::logic::{ConstraintRef, Flow, Search, State, Total};

/// The most empty cells of innies less outies whose fillings a person lists. By hand: more moves steps into this
/// band from harder ones.
const MOST_BALANCED: usize = 4;

pub(crate) fn single(state: &State, search: &mut Search) -> Flow {
    each_total(state, search, state.topology.house_totals(), |search, id, total, _| {
        when(total.is_plain() && !total.is_weighted(state.topology), || last_cell::look(state, search, id))
    })
}

pub(crate) fn as_cage(state: &State, search: &mut Search) -> Flow {
    caged(state, search, state.topology.house_totals())
}

pub(crate) fn several_houses(state: &State, search: &mut Search) -> Flow {
    caged(state, search, state.topology.house_totals().end..state.topology.totals().end)
}

/// Bounds on innies or outies too many to list, and on the difference of one innie and one outie.
pub(crate) fn sum_bounds(state: &State, search: &mut Search) -> Flow {
    each_total(state, search, state.topology.totals(), |search, id, total, open| {
        when(!total.is_weighted(state.topology) && (total.is_plain() || open <= 2), || {
            last_cell::look(state, search, id)?;
            bounds::look(state, search, id)
        })
    })
}

pub(crate) fn algebra(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, state.topology.totals(), |total| !total.is_weighted(state.topology))?;
    clash::with_totals(state, search)
}

pub(crate) fn weighted(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, state.topology.totals(), |total| total.is_weighted(state.topology))
}

fn caged(state: &State, search: &mut Search, ids: std::ops::Range<usize>) -> Flow {
    each_total(state, search, ids, |search, id, total, open| {
        when(total.is_plain() && !total.is_weighted(state.topology) && open <= MOST_CAGED, || {
            last_cell::look(state, search, id)?;
            combinations::look_at_sum(state, search, id)?;
            required::look(state, search, id)
        })
    })
}

/// All that a person gets from the totals that are `wanted`.
pub(super) fn in_full(
    state: &State,
    search: &mut Search,
    ids: impl Iterator<Item = usize>,
    wanted: impl Fn(&Total) -> bool,
) -> Flow {
    each_total(state, search, ids, |search, id, total, open| {
        when(wanted(total), || {
            search.spend(open * state.topology.digits())?;
            last_cell::look(state, search, id)?;
            bounds::look(state, search, id)?;
            when(open <= MOST_BALANCED || total.sum.distinct, || {
                combinations::placed(state, search, id)?;
                required::look(state, search, id)
            })
        })
    })
}

/// `look` gets each total that has changed, with its number of empty cells.
fn each_total(
    state: &State,
    search: &mut Search,
    ids: impl Iterator<Item = usize>,
    look: impl Fn(&mut Search, usize, &Total, usize) -> Flow,
) -> Flow {
    search.each_changed(state, ids, |search, id| match state.topology.lookup(id) {
        ConstraintRef::Total(total) => look(search, id, total, open_count(state, &total.sum.cells)),
        ConstraintRef::Stated(_) | ConstraintRef::Line(_) => Flow::Continue(()),
    })
}

fn when(applies: bool, look: impl FnOnce() -> Flow) -> Flow {
    if applies { look() } else { Flow::Continue(()) }
}
