//! Cells that a rule makes equal, such as those of a palindrome, act as one cell in two places.

use super::conclude::{excess, step_from};
use crate::logic::{Flow, Search, State, constraint::ConstraintKind, digit_sets::union, reason::Finding};

/// In any other house, the twins' digit lies in a cell that sees neither of them.
pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    let is_open = |&id: &usize| topology.constraints[id].cells.iter().all(|&cell| state.value(cell) == 0);
    for id in topology.of_kind(ConstraintKind::Twins).filter(is_open) {
        let twins = &topology.constraints[id].cells;
        let seen = &topology.peers[twins[0]] | &topology.peers[twins[1]];
        search.spend(topology.houses.len())?;
        for (house, unit) in topology.houses.iter().enumerate() {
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
                let step = step_from(state, search, id, Finding::Echo { house, cells: hidden.to_vec() });
                search.offer(step.removing(lost).given_cells(hidden.iter()))?;
            }
        }
    }
    Flow::Continue(())
}
