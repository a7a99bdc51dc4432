//! Naked and hidden pairs, triples and quads.

use crate::{
    grid::Digits,
    logic::{Candidate, Flow, Reason, Search, State},
};

pub(crate) fn naked<const SIZE: usize>(state: &State, search: &mut Search) -> Flow {
    let mut masks = Vec::with_capacity(state.topology.digits());
    let houses = roomy_houses(state, search, 2 * SIZE).map(|house| &state.topology.houses[house]);
    for house in houses.chain(&state.topology.groups) {
        masks.clear();
        masks.extend(house.cells.iter().take(Digits::MAX.into()).map(|&cell| state.candidates(cell).0));
        each_locked_set(&masks, SIZE, &mut |seats, digits| {
            let (cells, digits) = (house.cells_at(seats), Digits(digits));
            let mut eliminations = Vec::new();
            for digit in digits.iter() {
                let outside = state.seeing(digit, cells.clone());
                eliminations.extend(outside.iter().map(|cell| Candidate { cell, digit }));
            }
            if eliminations.is_empty() {
                return Flow::Continue(());
            }
            let step = search.step(Reason::NakedSubset { cells: cells.clone().collect(), digits });
            search.offer(step.removing(eliminations).given_cells(cells))
        })?;
    }
    Flow::Continue(())
}

pub(crate) fn hidden<const SIZE: usize>(state: &State, search: &mut Search) -> Flow {
    let mut masks = Vec::with_capacity(state.topology.digits());
    for house in roomy_houses(state, search, 2 * SIZE + 1) {
        masks.clear();
        masks.extend((1..=state.topology.board.digits()).map(|digit| state.seats(house, digit)));
        each_locked_set(&masks, SIZE, &mut |digits, seats| {
            let (cells, digits) = (state.topology.houses[house].cells_at(seats), Digits(digits));
            if state.candidates_in(cells.clone()) == digits {
                return Flow::Continue(());
            }
            let step = search.step(Reason::HiddenSubset { house, cells: cells.clone().collect(), digits });
            let step =
                cells.fold(step, |step, cell| step.removing_from(cell, state.candidates(cell) - digits));
            search.offer(step.given_places(house, digits))
        })?;
    }
    Flow::Continue(())
}

/// The rest of a house's empty cells form a subset of the other kind, with the same effect. A solve has
/// already looked for the smaller of the two, and so can skip houses with fewer than `least` empty cells.
fn roomy_houses<'a>(
    state: &'a State,
    search: &Search,
    least: usize,
) -> impl Iterator<Item = usize> + use<'a> {
    let least = if search.wants_every() { 2 } else { least };
    (0..state.topology.houses.len()).filter(move |&house| state.missing(house).len() >= least)
}

/// Visits each choice of `size` masks, none empty, that have just `size` bits between them. `visit` gets
/// the chosen indexes as bits, and the union.
fn each_locked_set(masks: &[u32], size: usize, visit: &mut dyn FnMut(u32, u32) -> Flow) -> Flow {
    fn extend(
        masks: &[u32],
        size: u32,
        mut rest: u32,
        so_far: (u32, u32),
        visit: &mut dyn FnMut(u32, u32) -> Flow,
    ) -> Flow {
        let (chosen, union) = so_far;
        if chosen.count_ones() == size {
            return if union.count_ones() == size { visit(chosen, union) } else { Flow::Continue(()) };
        }
        while rest != 0 {
            let next = rest.trailing_zeros();
            rest &= rest - 1;
            let union = union | masks[next as usize];
            if union.count_ones() <= size {
                extend(masks, size, rest, (chosen | 1 << next, union), visit)?;
            }
        }
        Flow::Continue(())
    }
    let is_small = |mask: &u32| *mask != 0 && mask.count_ones() as usize <= size;
    let small =
        masks.iter().enumerate().fold(0u32, |small, (at, mask)| small | u32::from(is_small(mask)) << at);
    if (small.count_ones() as usize) < size {
        Flow::Continue(())
    } else {
        extend(masks, size as u32, small, (0, 0), visit)
    }
}
