//! Forward checking: what a constraint allows in its only empty cell.

use super::conclude::{open_count, step_from};
use crate::{
    grid::Digits,
    logic::{
        Constraint, Flow, Premise, Search, State, constraint::ConstraintKind, narrow::narrow, reason::Finding,
    },
    model::{Pattern, Primitive},
};

/// A mark on a cell, or a pair with one digit known.
pub(crate) fn read_off(state: &State, search: &mut Search) -> Flow {
    super::barred::marked(state, search)?;
    let kinds = [ConstraintKind::Mark, ConstraintKind::Pair, ConstraintKind::PairOnLine];
    kinds.into_iter().try_for_each(|kind| last_cells(state, search, state.topology.of_kind(kind)))
}

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let kinds = [
        ConstraintKind::Cage,
        ConstraintKind::Sum,
        ConstraintKind::Arrow,
        ConstraintKind::Balance,
        ConstraintKind::Run,
        ConstraintKind::Other,
    ];
    kinds.into_iter().try_for_each(|kind| last_cells(state, search, state.topology.of_kind(kind)))?;
    let outside = [ConstraintKind::Sandwich, ConstraintKind::PrefixSum, ConstraintKind::Skyline];
    let ids = outside.into_iter().flat_map(|kind| state.topology.of_kind(kind));
    search.each_changed(state, ids, |search, id| {
        match is_nearly_met(state, &state.topology.constraints[id]) {
            true => super::combinations::placed(state, search, id),
            false => Flow::Continue(()),
        }
    })
}

/// Whether an outside clue has one empty cell among those that it adds up, or two in its whole line.
fn is_nearly_met(state: &State, Constraint { cells, primitive, .. }: &Constraint) -> bool {
    let place = |digit: u8| cells.iter().position(|&cell| state.value(cell) == digit);
    let counted = match primitive {
        Primitive::Sequence { pattern: Pattern::Sandwich { .. }, .. } => {
            let crusts = place(1).zip(place(state.topology.board.digits()));
            crusts.map(|(one, other)| &cells[one.min(other)..one.max(other)])
        }
        Primitive::Sequence { pattern: Pattern::PrefixSum { .. }, .. } => {
            cells.get(..state.value(cells[0]).into())
        }
        _ => None,
    };
    open_count(state, cells) <= 2 || counted.is_some_and(|cells| open_count(state, cells) == 1)
}

fn last_cells(state: &State, search: &mut Search, ids: impl Iterator<Item = usize>) -> Flow {
    search.each_changed(state, ids, |search, id| look(state, search, id))
}

/// Places the digit of a constraint's only empty cell, or removes those that do not fit.
pub(super) fn look(state: &State, search: &mut Search, id: usize) -> Flow {
    let constraint =
        state.topology.lookup(id).single().filter(|constraint| open_count(state, &constraint.cells) == 1);
    let Some((constraint, at)) = constraint.and_then(|constraint| {
        Some((constraint, constraint.cells.iter().position(|&cell| state.value(cell) == 0)?))
    }) else {
        return Flow::Continue(());
    };
    let mut options: Vec<Digits> = constraint.cells.iter().map(|&cell| state.options(cell)).collect();
    let (cell, before) = (constraint.cells[at], options[at]);
    if !narrow(constraint, state.topology, &mut options) || options[at] == before {
        return Flow::Continue(());
    }
    let step = step_from(state, search, id, Finding::LastCell);
    search.offer(match options[at].single() {
        Some(digit) => {
            let mut step = step.placing(cell, digit);
            // A sum fixes its last digit whatever the cell's candidates are.
            if matches!(constraint.primitive, Primitive::Sum { .. }) {
                step.premises.retain(|premise| matches!(premise, Premise::Rule(_)));
            }
            step
        }
        None => step.removing_from(cell, before - options[at]),
    })
}
