//! Innies and outies: the techniques that reason from the totals of houses.

use super::{Fact, Total, bounds, clash, combinations, glance, held, open_count};
use crate::logic::{Flow, Search, State};

/// The most empty cells of a total that a person treats as a cage.
pub(super) const MOST_CAGED: usize = 4;
/// The same for innies less outies.
const MOST_BALANCED: usize = 4;

pub(crate) fn single(state: &State, search: &mut Search) -> Flow {
    each_total(state, search, state.layout.house_totals(), |search, fact, total, _| {
        when(total.is_plain() && !total.is_weighted(state.layout), || glance::look(state, search, fact))
    })
}

pub(crate) fn as_cage(state: &State, search: &mut Search) -> Flow {
    caged(state, search, state.layout.house_totals())
}

pub(crate) fn several_houses(state: &State, search: &mut Search) -> Flow {
    caged(state, search, state.layout.house_totals().end..state.layout.totals().end)
}

/// Bounds on innies or outies too many to list, and on the difference of one innie and one outie.
pub(crate) fn sum_bounds(state: &State, search: &mut Search) -> Flow {
    each_total(state, search, state.layout.totals(), |search, fact, total, open| {
        when(!total.is_weighted(state.layout) && (total.is_plain() || open <= 2), || {
            glance::look(state, search, fact)?;
            bounds::look(state, search, fact)
        })
    })
}

pub(crate) fn algebra(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, state.layout.totals(), |total| !total.is_weighted(state.layout))?;
    clash::with_totals(state, search)
}

pub(crate) fn weighted(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, state.layout.totals(), |total| total.is_weighted(state.layout))
}

fn caged(state: &State, search: &mut Search, facts: std::ops::Range<usize>) -> Flow {
    each_total(state, search, facts, |search, fact, total, open| {
        when(total.is_plain() && !total.is_weighted(state.layout) && open <= MOST_CAGED, || {
            glance::look(state, search, fact)?;
            combinations::look_at_sum(state, search, fact)?;
            held::look(state, search, fact)
        })
    })
}

/// All that a person gets from the totals that are `wanted`.
pub(super) fn in_full(
    state: &State,
    search: &mut Search,
    facts: impl Iterator<Item = usize>,
    wanted: impl Fn(&Total) -> bool,
) -> Flow {
    each_total(state, search, facts, |search, fact, total, open| {
        when(wanted(total), || {
            search.spend(open * state.layout.digits())?;
            glance::look(state, search, fact)?;
            bounds::look(state, search, fact)?;
            when(open <= MOST_BALANCED || total.sum.distinct, || {
                combinations::placed(state, search, fact)?;
                held::look(state, search, fact)
            })
        })
    })
}

/// `look` gets each total that has changed, with its number of empty cells.
fn each_total(
    state: &State,
    search: &mut Search,
    facts: impl Iterator<Item = usize>,
    look: impl Fn(&mut Search, usize, &Total, usize) -> Flow,
) -> Flow {
    search.each_changed(state, facts, |search, fact| match state.layout.fact(fact) {
        Fact::Total(total) => look(search, fact, total, open_count(state, &total.sum.cells)),
        Fact::Clue(_) | Fact::Line(_) => Flow::Continue(()),
    })
}

fn when(applies: bool, look: impl FnOnce() -> Flow) -> Flow {
    if applies { look() } else { Flow::Continue(()) }
}
