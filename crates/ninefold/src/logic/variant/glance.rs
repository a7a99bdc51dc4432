//! What one clue says at a glance, once it has a single empty cell.

use super::{Finding, Shape, open_count, step_from};
use crate::{
    grid::Digits,
    logic::{Flow, Premise, Search, State, narrow::narrow},
    model::Primitive,
};

/// A mark on a cell, or a pair with one digit known.
pub(crate) fn read_off(state: &State, search: &mut Search) -> Flow {
    let shapes = [Shape::Mark, Shape::Pair, Shape::PairOnLine];
    shapes.into_iter().try_for_each(|shape| last_cells(state, search, state.layout.shaped(shape)))
}

pub(crate) fn last_cell(state: &State, search: &mut Search) -> Flow {
    let shapes = [Shape::Cage, Shape::Sum, Shape::Arrow, Shape::Balance, Shape::Run, Shape::Other];
    shapes.into_iter().try_for_each(|shape| last_cells(state, search, state.layout.shaped(shape)))
}

fn last_cells(state: &State, search: &mut Search, facts: impl Iterator<Item = usize>) -> Flow {
    search.each_changed(state, facts, |search, fact| look(state, search, fact))
}

/// Places the digit of a fact's only empty cell, or removes those that do not fit.
pub(super) fn look(state: &State, search: &mut Search, fact: usize) -> Flow {
    let clue = state.layout.fact(fact).clue().filter(|clue| open_count(state, &clue.cells) == 1);
    let Some((clue, at)) =
        clue.and_then(|clue| Some((clue, clue.cells.iter().position(|&cell| state.value(cell) == 0)?)))
    else {
        return Flow::Continue(());
    };
    let mut options: Vec<Digits> = clue.cells.iter().map(|&cell| state.options(cell)).collect();
    let (cell, before) = (clue.cells[at], options[at]);
    if !narrow(clue, state.layout, &mut options) || options[at] == before {
        return Flow::Continue(());
    }
    let step = step_from(state, search, fact, Finding::LastCell);
    search.offer(match options[at].single() {
        Some(digit) => {
            let mut step = step.placing(cell, digit);
            // A sum fixes its last digit whatever the cell's candidates are.
            if matches!(clue.primitive, Primitive::Sum { .. }) {
                step.premises.retain(|premise| matches!(premise, Premise::Rule(_)));
            }
            step
        }
        None => step.removing_from(cell, before - options[at]),
    })
}
