//! Turns what a constraint shows into a step.

use crate::{
    grid::Digits,
    logic::{
        Candidate, ConstraintRef, Flow, Reason, Search, State, Step,
        reason::{Argument, Finding},
    },
};

/// A step that rests on a constraint and the candidates of its cells, as yet without conclusions.
pub(super) fn step_from(state: &State, search: &Search, id: usize, finding: Finding) -> Step {
    resting_on(search.step(Reason::Variant(Argument::OnConstraint { id, finding })), state, id)
}

pub(super) fn resting_on(step: Step, state: &State, id: usize) -> Step {
    let subject = state.topology.lookup(id);
    let step = step.given_cells(subject.cells().iter().copied());
    match subject {
        ConstraintRef::Stated(constraint) => step.given_rule(constraint.rule),
        ConstraintRef::Line(line) => step.given_rule(line.rule),
        ConstraintRef::Total(total) => total
            .pieces
            .iter()
            .fold(step, |step, &piece| step.given_rule(state.topology.constraints[piece].rule)),
    }
}

/// The candidates of `cells` that are not `allowed`.
pub(super) fn excess(
    state: &State,
    cells: &[usize],
    allowed: impl IntoIterator<Item = Digits>,
) -> Vec<Candidate> {
    let lost = |(&cell, allowed): (&usize, Digits)| {
        (state.candidates(cell) - allowed).iter().map(move |digit| Candidate { cell, digit })
    };
    cells.iter().zip(allowed).flat_map(lost).collect()
}

/// Offers the eliminations, if there are any, as what the constraint shows.
pub(super) fn offer(
    state: &State,
    search: &mut Search,
    id: usize,
    eliminations: Vec<Candidate>,
    finding: impl FnOnce() -> Finding,
) -> Flow {
    if eliminations.is_empty() {
        return Flow::Continue(());
    }
    search.offer(Step { eliminations, ..step_from(state, search, id, finding()) })
}

pub(super) fn open_count(state: &State, cells: &[usize]) -> usize {
    cells.iter().filter(|&&cell| state.value(cell) == 0).count()
}
