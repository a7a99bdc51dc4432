//! Cells that a rule makes equal, such as those of a palindrome, act as one cell in two places.

use super::{Finding, Shape, excess, step_from, survey::table_of, union};
use crate::{
    grid::Digits,
    logic::{Clue, Flow, Search, State},
};

/// In any other house, the twins' digit lies in a cell that sees neither of them.
pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let layout = state.layout;
    let is_open = |&fact: &usize| layout.clues[fact].cells.iter().all(|&cell| state.value(cell) == 0);
    for fact in layout.shaped(Shape::Twins).filter(is_open) {
        let twins = &layout.clues[fact].cells;
        let seen = &layout.peers[twins[0]] | &layout.peers[twins[1]];
        search.spend(layout.houses.len())?;
        for (house, unit) in layout.houses.iter().enumerate() {
            if !unit.set.meets(&seen) || twins.iter().any(|&twin| unit.set.contains(twin)) {
                continue;
            }
            let hidden = &unit.set - &seen;
            let shared = union(hidden.iter().map(|cell| state.options(cell)));
            let mut lost = excess(state, twins, [shared; 2]);
            if let Some(cell) = hidden.first().filter(|_| hidden.len() == 1) {
                lost.extend(excess(state, &[cell], [state.options(twins[0])]));
            }
            if !lost.is_empty() {
                let step = step_from(state, search, fact, Finding::Echo { house, cells: hidden.to_vec() });
                search.offer(step.removing(lost).given_cells(hidden.iter()))?;
            }
        }
    }
    Flow::Continue(())
}

pub(super) fn are_twins(clue: &Clue) -> bool {
    table_of(clue)
        .is_some_and(|table| (1..).zip(&table.seconds).all(|(digit, &set)| set == Digits::only(digit)))
}
