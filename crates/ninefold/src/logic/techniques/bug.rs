//! BUG+1. If every empty cell had two candidates, and every candidate two places in each of its houses, the
//! solutions would come in pairs. So the one candidate that spoils that picture is true.

use crate::logic::{Flow, Reason, Search, State};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let (topology, open) = (state.topology, state.open());
    let mut odd_cells = open.iter().filter(|&cell| state.candidates(cell).len() != 2);
    let (Some(cell), None) = (odd_cells.next(), odd_cells.next()) else { return Flow::Continue(()) };
    if state.candidates(cell).len() != 3 || open.meets(&topology.constrained) {
        return Flow::Continue(());
    }
    for extra in state.candidates(cell).iter() {
        let is_grave = (0..topology.houses.len()).all(|house| {
            let spoiled = topology.houses[house].set.contains(cell);
            let places = |digit| state.seats(house, digit).count_ones();
            state.missing(house).iter().all(|digit| places(digit) == 2 + u32::from(spoiled && digit == extra))
        });
        if is_grave {
            search.offer(search.step(Reason::Grave).placing(cell, extra).given_cells(open.iter()))?;
        }
    }
    Flow::Continue(())
}
