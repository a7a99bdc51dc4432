//! Colouring equal digits: a cell's digit, whichever it is, is followed into houses that have one place for it.

use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State, Step, reason::Visit},
};

/// The most candidates of the first cell, and the most houses that its digit is followed into. By hand: more moves
/// steps into this band from harder ones.
const MOST_CANDIDATES: usize = 3;
const MOST_HOUSES: usize = 4;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for houses in [1, MOST_HOUSES] {
        // Irregular and extra regions pin down a digit of which nothing else is known.
        let most = if !state.topology.is_plain && !state.topology.overlaps().is_empty() {
            usize::MAX
        } else {
            MOST_CANDIDATES
        };
        let mut starts =
            state.open().iter().filter(|&cell| (2..=most).contains(&state.candidates(cell).len()));
        starts.try_for_each(|start| follow(state, search, start, houses))?;
    }
    Flow::Continue(())
}

fn follow(state: &State, search: &mut Search, start: usize, most_houses: usize) -> Flow {
    let (topology, digits) = (state.topology, state.candidates(start));
    let (mut coloured, mut visits) = (vec![start], Vec::new());
    let mut seen = topology.peers[start].clone();
    while visits.len() < most_houses {
        search.spend(topology.houses.len())?;
        let mut next = None;
        for (house, unit) in topology.houses.iter().enumerate() {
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
                search.offer(step(
                    state,
                    search,
                    &coloured,
                    [&visits[..], &[visit()]].concat(),
                    on_offer,
                    only,
                ))?;
            } else if let Some(cell) = only.filter(|_| next.is_none() && on_offer == digits) {
                next = Some((cell, visit()));
            }
        }
        let Some((cell, visit)) = next else { break };
        coloured.push(cell);
        seen |= &topology.peers[cell];
        visits.push(visit);
    }
    Flow::Continue(())
}

/// The last house visited has `on_offer` for the coloured digit, perhaps in its `only` place.
fn step(
    state: &State,
    search: &Search,
    coloured: &[usize],
    visits: Vec<Visit>,
    on_offer: Digits,
    only: Option<usize>,
) -> Step {
    let (start, digits) = (coloured[0], state.candidates(coloured[0]));
    let mut step = search.step(Reason::EqualDigits { start, visits: visits.clone() }).given_cells([start]);
    for visit in visits {
        step = step.given_places(visit.house, digits);
    }
    for &cell in coloured.iter().chain(&only) {
        step = step.removing_from(cell, state.candidates(cell) - (digits & on_offer));
    }
    step
}
