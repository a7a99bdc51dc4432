//! What one constraint allows on its own: its bounds first, then its combinations, then where their digits fit.

use std::sync::Arc;

use super::{
    bounds,
    conclude::{excess, offer, open_count},
    surrounded::Surrounded,
};
use crate::{
    grid::Digits,
    logic::{
        Candidate, Cases, Constraint, ConstraintRef, Flow, Search, Split, State,
        constraint::ConstraintKind,
        digit_sets::union,
        narrow::{cost, narrow},
        reason::Finding,
    },
    model::{Pattern, Primitive},
};

/// The most empty cells for which it is easy to see where the digits of a cage's combinations fit. By hand: more
/// moves steps into this band from harder ones.
const EASY_CAGE_CELLS: usize = 2;
/// The same for a sum whose digits may repeat or weigh differently, unless it has few fillings. By hand, likewise.
const EASY_SUM_CELLS: usize = 3;
const FEW_FILLINGS: usize = 12;

pub(crate) fn cage(state: &State, search: &mut Search) -> Flow {
    sums(state, search, ConstraintKind::Cage)
}

pub(crate) fn sum(state: &State, search: &mut Search) -> Flow {
    sums(state, search, ConstraintKind::Sum)
}

pub(crate) fn arrow(state: &State, search: &mut Search) -> Flow {
    sums(state, search, ConstraintKind::Arrow)
}

pub(crate) fn equal_sums(state: &State, search: &mut Search) -> Flow {
    sums(state, search, ConstraintKind::Balance)
}

pub(crate) fn renban(state: &State, search: &mut Search) -> Flow {
    search.each_changed(state, state.topology.of_kind(ConstraintKind::Run), |search, id| {
        listed(state, search, id)
    })
}

pub(crate) fn sandwich(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, ConstraintKind::Sandwich)
}

pub(crate) fn x_sum(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, ConstraintKind::PrefixSum)
}

pub(crate) fn skyscraper(state: &State, search: &mut Search) -> Flow {
    in_full(state, search, ConstraintKind::Skyline)
}

pub(crate) fn other(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    let is_a_set =
        |&id: &usize| matches!(topology.lookup(id), ConstraintRef::Line(line) if line.is_a_set(topology));
    search.each_changed(state, topology.lines().filter(is_a_set), |search, id| listed(state, search, id))?;
    // A rank compares the numbers of all lines, which is no easy look at one clue.
    let is_local = |&id: &usize| {
        !matches!(
            topology.constraints[id].primitive,
            Primitive::Sequence { pattern: Pattern::Rank { .. }, .. }
        )
    };
    search.each_changed(state, topology.of_kind(ConstraintKind::Other).filter(is_local), |search, id| {
        let has_many = |cases: Arc<Cases>| cases.split == Split::Filling && !is_easy(state, &cases);
        if search.cases(state, id).is_some_and(has_many) {
            narrowed(state, search, id)
        } else {
            placed(state, search, id)
        }
    })
}

/// All that is left to say about a constraint or a line on its own.
pub(crate) fn positions(state: &State, search: &mut Search) -> Flow {
    search.each_changed(state, state.topology.stated_ids(), |search, id| {
        search.spend(
            state.topology.lookup(id).single().map_or(0, |constraint| cost(constraint, state.topology)),
        )?;
        placed(state, search, id)?;
        without_repeats(state, search, id)
    })
}

/// A short clue with too many ways to list may still have none, for some candidate, in which its peers differ.
fn without_repeats(state: &State, search: &mut Search, id: usize) -> Flow {
    let topology = state.topology;
    let is_unlisted = |each: &&Constraint| {
        ConstraintKind::of(each) == ConstraintKind::Other && search.cases(state, id).is_none()
    };
    let Some(constraint) = topology.lookup(id).single().filter(is_unlisted) else {
        return Flow::Continue(());
    };
    let Some(mut surrounded) = Surrounded::new(topology, constraint) else { return Flow::Continue(()) };
    let mut options: Vec<Digits> = constraint.cells.iter().map(|&cell| state.options(cell)).collect();
    if !narrow(constraint, topology, &mut options) {
        return Flow::Continue(());
    }
    let plainly_lost = excess(state, &constraint.cells, options.clone());
    surrounded.narrow(&mut options);
    search.spend(surrounded.calls * cost(constraint, topology))?;
    if options.contains(&Digits::NONE) {
        return Flow::Continue(());
    }
    let mut lost = excess(state, &constraint.cells, options);
    lost.retain(|lost| !plainly_lost.contains(lost));
    offer(state, search, id, lost, || Finding::Repeats)
}

fn sums(state: &State, search: &mut Search, kind: ConstraintKind) -> Flow {
    search.each_changed(state, state.topology.of_kind(kind), |search, id| look_at_sum(state, search, id))
}

fn in_full(state: &State, search: &mut Search, kind: ConstraintKind) -> Flow {
    search.each_changed(state, state.topology.of_kind(kind), |search, id| placed(state, search, id))
}

pub(super) fn look_at_sum(state: &State, search: &mut Search, id: usize) -> Flow {
    // A person who knows a cage's digits has no use for its bounds.
    if !search.cases(state, id).is_some_and(|cases| cases.split == Split::Combination && cases.len() == 1) {
        bounds::look(state, search, id)?;
    }
    listed(state, search, id)
}

/// Removes the digits that no case uses and, in a small constraint, those that no case has in that cell.
fn listed(state: &State, search: &mut Search, id: usize) -> Flow {
    let Some(cases) = search.cases(state, id).filter(|cases| cases.len() > 0) else {
        return Flow::Continue(());
    };
    if cases.split == Split::Combination {
        let used = union(cases.iter().map(|case| case.required));
        let lost = excess(state, &cases.cells, std::iter::repeat(used));
        offer(state, search, id, lost, || Finding::Unused(cases.clone()))?;
    }
    if is_easy(state, &cases) { placed(state, search, id) } else { Flow::Continue(()) }
}

/// Whether it is easy to see where the digits of the cases fit.
fn is_easy(state: &State, cases: &Cases) -> bool {
    let open = open_count(state, &cases.cells);
    match cases.split {
        Split::Combination => open <= EASY_CAGE_CELLS || cases.len() == 1,
        _ => open <= EASY_SUM_CELLS || cases.len() <= FEW_FILLINGS,
    }
}

/// Removes every candidate that the constraint cannot be met with.
pub(super) fn placed(state: &State, search: &mut Search, id: usize) -> Flow {
    if let Some(cases) = search.cases(state, id) {
        let lost = if cases.len() == 0 { Vec::new() } else { excess(state, &cases.cells, cases.used()) };
        // Where the crusts are, or how long an X-sum is, comes before what lies between.
        let is_outline = |lost: &Candidate| match cases.split {
            Split::Crusts => lost.digit == 1 || lost.digit == state.topology.board.digits(),
            Split::Length => lost.cell == cases.cells[0],
            Split::Combination | Split::Filling | Split::Row => false,
        };
        let (outline, lost) = lost.into_iter().partition(is_outline);
        offer(state, search, id, outline, || Finding::Unplaced(cases.clone()))?;
        return offer(state, search, id, lost, || Finding::Unplaced(cases));
    }
    narrowed(state, search, id)
}

pub(super) fn narrowed(state: &State, search: &mut Search, id: usize) -> Flow {
    let Some(constraint) = state.topology.lookup(id).single() else { return Flow::Continue(()) };
    let mut options: Vec<Digits> = constraint.cells.iter().map(|&cell| state.options(cell)).collect();
    if !narrow(constraint, state.topology, &mut options) {
        return Flow::Continue(());
    }
    offer(state, search, id, excess(state, &constraint.cells, options), || Finding::Narrowed)
}
