//! Naked subsets among cells that all see each other, though no one house or cage holds them.

use crate::{
    grid::Digits,
    logic::{CellSet, Flow, Reason, Search, State},
};

/// The largest clique. By hand: more finds rarer steps, and takes longer.
const MOST_CELLS: usize = 5;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    if state.topology.is_plain {
        return Flow::Continue(());
    }
    (2..=MOST_CELLS).try_for_each(|size| {
        let small = state.open().iter().filter(|&cell| state.candidates(cell).len() <= size).collect();
        extend(state, search, size, &mut Vec::new(), small)
    })
}

/// Grows `cells` to `size` with some of `rest`, which see them all.
fn extend(
    state: &State,
    search: &mut Search,
    size: usize,
    cells: &mut Vec<usize>,
    mut rest: CellSet,
) -> Flow {
    let digits = state.candidates_in(cells.iter().copied());
    if cells.len() == size {
        return offer(state, search, cells, digits);
    }
    while let Some(cell) = rest.first().filter(|_| cells.len() + rest.len() >= size) {
        search.spend(1)?;
        rest.remove(cell);
        if (digits | state.candidates(cell)).len() <= size {
            cells.push(cell);
            extend(state, search, size, cells, &rest & &state.topology.peers[cell])?;
            cells.pop();
        }
    }
    Flow::Continue(())
}

fn offer(state: &State, search: &mut Search, cells: &[usize], digits: Digits) -> Flow {
    let topology = state.topology;
    let is_plain_subset = topology.houses_holding(cells).next().is_some()
        || topology.groups.iter().any(|group| cells.iter().all(|&cell| group.set.contains(cell)));
    if digits.len() != cells.len() || is_plain_subset {
        return Flow::Continue(());
    }
    let mut step = search.step(Reason::Clique { cells: cells.to_vec(), digits });
    for digit in digits.iter() {
        let places = cells.iter().copied().filter(|&cell| state.candidates(cell).contains(digit));
        step = step.removing_digit(digit, &state.seeing(digit, places));
    }
    search.offer(step.given_cells(cells.iter().copied()))
}
