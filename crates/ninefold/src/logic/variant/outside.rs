//! Outside clues on the same line, such as those at its two ends, taken together.

use super::conclude::{resting_on, step_from};
use crate::{
    grid::Digits,
    logic::{
        Candidate, Constraint, Flow, Search, State,
        constraint::ConstraintKind,
        narrow::{cost, narrow, sum::share_out},
        reason::Finding,
    },
};

pub(crate) fn together(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    let kinds = [ConstraintKind::Sandwich, ConstraintKind::PrefixSum, ConstraintKind::Skyline];
    let ids = || kinds.into_iter().flat_map(|kind| topology.of_kind(kind));
    search.each_changed(state, ids(), |search, id| {
        let constraint = &topology.constraints[id];
        let is_on_same_house = |&other: &usize| {
            let cells = &topology.constraints[other].cells;
            other > id && (*cells == constraint.cells || cells.iter().eq(constraint.cells.iter().rev()))
        };
        let is_house = constraint.distinct && constraint.cells.len() == topology.digits();
        ids()
            .filter(|_| is_house)
            .filter(is_on_same_house)
            .try_for_each(|other| look(state, search, id, other))
    })
}

fn look(state: &State, search: &mut Search, id: usize, other: usize) -> Flow {
    let constraints = [id, other].map(|constraint| &state.topology.constraints[constraint]);
    let mut lost = Vec::new();
    for &cell in &constraints[0].cells {
        for candidate in state.candidates(cell).iter().map(|digit| Candidate { cell, digit }) {
            search.spend(constraints.iter().map(|constraint| 2 * cost(constraint, state.topology)).sum())?;
            if search.may_be_false(candidate) && !allow(state, constraints, candidate) {
                lost.push(candidate);
            }
        }
    }
    search.offer(
        resting_on(step_from(state, search, id, Finding::Together { other }), state, other).removing(lost),
    )
}

/// Supposes the candidate, and lets the two constraints and their house narrow each other until nothing changes.
fn allow(state: &State, [one, other]: [&Constraint; 2], supposed: Candidate) -> bool {
    let option =
        |&cell| if cell == supposed.cell { Digits::only(supposed.digit) } else { state.options(cell) };
    let mut options: Vec<_> = one.cells.iter().map(option).collect();
    let turn = |options: &mut [Digits]| {
        if one.cells != other.cells {
            options.reverse();
        }
    };
    loop {
        let before = options.clone();
        for constraint in [one, other] {
            if !share_out(&mut options, state.topology.board.all_digits())
                || !narrow(constraint, state.topology, &mut options)
            {
                return false;
            }
            turn(&mut options);
        }
        if options == before {
            return true;
        }
    }
}
