//! Full houses, hidden singles and naked singles.

use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State},
};

pub(crate) fn full_house(state: &State, search: &mut Search) -> Flow {
    for house in 0..state.topology.houses.len() {
        if let Some(digit) = state.missing(house).single()
            && let Some(cell) = state.places_in(house, digit).next()
        {
            search.offer(search.step(Reason::FullHouse { house }).placing(cell, digit))?;
        }
    }
    Flow::Continue(())
}

pub(crate) fn hidden(state: &State, search: &mut Search) -> Flow {
    for house in 0..state.topology.houses.len() {
        for digit in state.lone(house).iter() {
            for cell in state.places_in(house, digit) {
                let step = search.step(Reason::HiddenSingle { house }).placing(cell, digit);
                search.offer(step.given_places(house, Digits::only(digit)))?;
            }
        }
    }
    Flow::Continue(())
}

pub(crate) fn naked(state: &State, search: &mut Search) -> Flow {
    for cell in state.open().iter() {
        if let Some(digit) = state.candidates(cell).single() {
            search.offer(search.step(Reason::NakedSingle).placing(cell, digit).given_cells([cell]))?;
        }
    }
    Flow::Continue(())
}
