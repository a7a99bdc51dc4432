//! Colouring equal digits: a cell's digit, whichever it is, is followed into houses that have one place for it.

use crate::logic::{Flow, Reason, Search, State};

/// The most candidates of the first cell, and the most houses that its digit is followed into.
const MOST_CANDIDATES: usize = 3;
const MOST_HOUSES: usize = 4;

/// A house, and its cells that can hold the coloured digit.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub house: usize,
    pub places: Vec<usize>,
}

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for houses in [1, MOST_HOUSES] {
        let mut starts =
            state.open().iter().filter(|&cell| (2..=MOST_CANDIDATES).contains(&state.candidates(cell).len()));
        starts.try_for_each(|start| follow(state, search, start, houses))?;
    }
    Flow::Continue(())
}

fn follow(state: &State, search: &mut Search, start: usize, most_houses: usize) -> Flow {
    let (layout, digits) = (state.layout, state.candidates(start));
    let (mut coloured, mut visits) = (vec![start], Vec::new());
    let mut seen = layout.peers[start].clone();
    while visits.len() < most_houses {
        search.spend(layout.houses.len())?;
        let mut next = None;
        for (house, unit) in layout.houses.iter().enumerate() {
            if !(digits - state.missing(house)).is_empty()
                || coloured.iter().any(|&cell| unit.set.contains(cell))
            {
                continue;
            }
            let seats = digits.iter().fold(0, |seats, digit| seats | state.seats(house, digit));
            let places = unit.cells_at(seats).filter(|&cell| !seen.contains(cell));
            let on_offer = state.candidates_in(places.clone());
            let only = places.clone().next().filter(|_| places.clone().count() == 1);
            let visit = || Visit { house, places: places.clone().collect() };
            // With one cell coloured, a digit that is not on offer is a matter for locked candidates.
            let is_narrowed = coloured.len() > 1 && !(digits - on_offer).is_empty();
            if on_offer.is_empty() {
                return Flow::Continue(());
            } else if is_narrowed || only.is_some() && !(on_offer - digits).is_empty() {
                let visits = [&visits[..], &[visit()]].concat();
                let step =
                    search.step(Reason::EqualDigits { start, visits: visits.clone() }).given_cells([start]);
                let step = visits.iter().fold(step, |step, visit| step.given_places(visit.house, digits));
                let step =
                    coloured.iter().fold(step, |step, &cell| step.removing_from(cell, digits - on_offer));
                search.offer(
                    only.into_iter().fold(step, |step, cell| step.removing_from(cell, on_offer - digits)),
                )?;
            } else if let Some(cell) = only.filter(|_| next.is_none() && on_offer == digits) {
                next = Some((cell, visit()));
            }
        }
        let Some((cell, visit)) = next else { break };
        coloured.push(cell);
        seen |= &layout.peers[cell];
        visits.push(visit);
    }
    Flow::Continue(())
}
