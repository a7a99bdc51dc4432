//! A house holds one copy of a digit, so a clue that counts the digit counts houses.

use std::sync::Arc;

use super::{
    census::claiming,
    conclude::{excess, step_from},
    counting::demand,
};
use crate::{
    grid::Digits,
    logic::{
        CellSet, Flow, Search, State, Step,
        constraint::ConstraintKind,
        reason::{Census, Finding},
    },
    model::{Primitive, Tally},
};

/// The most places of a digit that are covered with houses. By hand: the time is quadratic in it.
const MOST_SPREAD_PLACES: usize = 64;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let (constraints, only) = (&state.topology.constraints, search.only);
    let ids = state.topology.of_kind(ConstraintKind::Count).filter(|&id| only.is_none_or(|only| only == id));
    let all = Vec::from_iter(ids.filter_map(|id| Copies::of(state, id)));
    for of_clue in all.chunk_by(|one, other| constraints[one.id].cells == constraints[other.id].cells) {
        let census = Census::of(state, &constraints[of_clue[0].id]).map(Arc::new);
        for copies in of_clue {
            search.spend(copies.places.len().pow(2))?;
            copies.spread(state, search, census.as_ref())?;
            copies.supplied(state, search)?;
            if let Some(census) = census.as_ref().filter(|census| !census.ever().contains(copies.digit)) {
                let lost = excess(state, &constraints[copies.id].cells, std::iter::repeat(census.ever()));
                let step = step_from(state, search, copies.id, Finding::Census(Arc::clone(census)));
                search.offer(citing(census, step.removing(lost)))?;
            }
        }
    }
    Flow::Continue(())
}

fn citing(census: &Census, step: Step) -> Step {
    census.claimed.iter().fold(step, |step, &(digit, house)| step.given_places(house, Digits::only(digit)))
}

/// The copies of a digit that constraint `id` has yet to get, if it gets any.
struct Copies {
    id: usize,
    digit: u8,
    places: CellSet,
    wanted: usize,
    may_get_more: bool,
}

impl Copies {
    fn of(state: &State, id: usize) -> Option<Self> {
        let constraint = &state.topology.constraints[id];
        let Primitive::Count { digits, tally, .. } = constraint.primitive else { return None };
        let (Tally::AtLeast(count) | Tally::Exactly(count) | Tally::NoneOrExactly(count)) = tally;
        let (digit, cells) = (digits.single()?, constraint.cells.iter().copied());
        let places: CellSet = cells.clone().filter(|&cell| state.candidates(cell).contains(digit)).collect();
        let wanted = count.saturating_sub(cells.filter(|&cell| state.value(cell) == digit).count());
        let may_get_more = matches!(tally, Tally::AtLeast(_));
        (wanted > 0 && (1..=MOST_SPREAD_PLACES).contains(&places.len())).then_some(Self {
            id,
            digit,
            places,
            wanted,
            may_get_more,
        })
    }

    /// Its places lie in too few houses, or in just enough.
    fn spread(&self, state: &State, search: &mut Search, census: Option<&Arc<Census>>) -> Flow {
        let (&Self { id, digit, ref places, wanted, .. }, topology) = (self, state.topology);
        let is_used = demand(state, &topology.constraints[id]).is_some_and(|(_, count)| count > 0);
        let census = census.filter(|census| !is_used && census.always().contains(digit));
        for houses in covers(state, places) {
            let (lost, census) = if houses.len() < wanted && !is_used {
                (places.clone(), None)
            } else if houses.len() == wanted && (is_used || census.is_some()) {
                ((topology.cells_in(&houses) - places) & state.places(digit), census)
            } else {
                continue;
            };
            let finding = Finding::Spread { digit, houses, census: census.cloned() };
            let step = step_from(state, search, id, finding).removing_digit(digit, &lost);
            search.offer(census.into_iter().fold(step, |step, census| citing(census, step)))?;
        }
        Flow::Continue(())
    }

    /// Houses that have the digit only in the clue, and share no place for it, give the clue all its copies.
    fn supplied(&self, state: &State, search: &mut Search) -> Flow {
        let (&Self { id, digit, ref places, wanted, .. }, topology) = (self, state.topology);
        if self.may_get_more {
            return Flow::Continue(());
        }
        let claiming = Vec::from_iter(claiming(state, &topology.constraints[id].cells, digit));
        for first in 0..claiming.len() {
            let (mut houses, mut taken) = (Vec::new(), CellSet::new());
            for &house in claiming[first..].iter().chain(&claiming[..first]) {
                if !topology.houses[house].set.meets(&taken) {
                    taken |= &(&topology.houses[house].set & places);
                    houses.push(house);
                }
            }
            if houses.len() == wanted {
                houses.sort_unstable();
                let step = step_from(state, search, id, Finding::Supplied { digit, houses: houses.clone() });
                let step =
                    houses.iter().fold(step, |step, &house| step.given_places(house, Digits::only(digit)));
                search.offer(step.removing_digit(digit, &(places - &taken)))?;
            }
        }
        Flow::Continue(())
    }
}

/// Ways to cover the cells with few houses: the fullest house first, of each kind alone and then of any.
fn covers(state: &State, cells: &CellSet) -> Vec<Vec<usize>> {
    let houses = &state.topology.houses;
    let mut kinds: Vec<_> = houses.iter().map(|house| Some(house.kind)).collect();
    kinds.dedup();
    let cover = |kind: Option<_>| {
        let (mut left, mut chosen) = (cells.clone(), Vec::new());
        while !left.is_empty() {
            let through = left.iter().flat_map(|cell| state.topology.seats(cell)).map(|seat| seat.house);
            let of_kind = through.filter(|&house| kind.is_none_or(|kind| houses[house].kind == kind));
            let fullest = of_kind.max_by_key(|&house| (&left & &houses[house].set).len())?;
            left -= &houses[fullest].set;
            chosen.push(fullest);
        }
        chosen.sort_unstable();
        Some(chosen)
    };
    kinds.into_iter().chain([None]).filter_map(cover).collect()
}
