//! Locked candidates: a cell that sees every place for a digit in some house cannot hold that digit.

use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State},
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    for house in 0..state.topology.houses.len() {
        for digit in state.missing(house).iter().filter(|&digit| state.seats(house, digit).count_ones() > 1) {
            let seeing = state.seeing(digit, state.places_in(house, digit));
            if !seeing.is_empty() {
                let step = search.step(Reason::Locked { house, digit }).removing_digit(digit, &seeing);
                search.offer(step.given_places(house, Digits::only(digit)))?;
            }
        }
    }
    Flow::Continue(())
}
