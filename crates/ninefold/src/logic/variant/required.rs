//! Required digits: those that every case of a constraint holds, and what all places of a digit rule out.

use super::{
    clash,
    conclude::{offer, step_from},
};
use crate::{
    grid::Digits,
    logic::{
        Candidate, CellSet, Flow, Reason, Search, State,
        constraint::{ConstraintKind, table_of},
        digit_sets::union,
        reason::{Argument, Finding},
    },
    model::{Primitive, Tally},
};

/// The most places of a digit in a house that are followed through pair constraints. By hand: more moves steps into
/// this band from harder ones.
const MOST_PLACES: u32 = 3;

pub(crate) fn in_constraint(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    let ids = topology.stated_ids().filter(|&id| topology.constraints.get(id).and_then(table_of).is_none());
    search.each_changed(state, ids.clone(), |search, id| look(state, search, id))?;
    let only = search.only;
    clash::claimed(state, search, ids.filter(|&id| only.is_none_or(|only| only == id)))
}

pub(crate) fn domino(state: &State, search: &mut Search) -> Flow {
    let pairs = state
        .topology
        .of_kind(ConstraintKind::Pair)
        .chain(state.topology.of_kind(ConstraintKind::PairOnLine));
    if pairs.clone().next().is_none() {
        return Flow::Continue(());
    }
    search.each_changed(state, pairs, |search, id| look(state, search, id))?;
    for house in 0..if search.only.is_some() { 0 } else { state.topology.houses.len() } {
        let has_few_places =
            |&digit: &u8| (2..=MOST_PLACES).contains(&state.seats(house, digit).count_ones());
        state
            .missing(house)
            .iter()
            .filter(has_few_places)
            .try_for_each(|digit| cornered(state, search, house, digit))?;
    }
    Flow::Continue(())
}

/// Removes a digit that the constraint must hold from the cells that see all its places there.
pub(super) fn look(state: &State, search: &mut Search, id: usize) -> Flow {
    let cases = search.cases(state, id).filter(|cases| cases.len() > 0);
    let required = match (&cases, state.topology.lookup(id).single().map(|constraint| &constraint.primitive))
    {
        (Some(cases), _) => cases.iter().fold(Digits(u32::MAX), |required, case| required & case.required),
        (None, Some(&Primitive::Count { digits, tally: Tally::AtLeast(1..) | Tally::Exactly(1..), .. })) => {
            let usable = union(state.topology.lookup(id).cells().iter().map(|&cell| state.options(cell)));
            (digits & usable).single().map_or(Digits::NONE, Digits::only)
        }
        _ => Digits::NONE,
    };
    let cells = cases.as_ref().map_or(state.topology.lookup(id).cells(), |cases| &cases.cells);
    let spots = |digit| cells.iter().copied().filter(move |&cell| state.options(cell).contains(digit));
    let mut lost = Vec::new();
    for digit in required.iter() {
        match spots(digit).next().filter(|&cell| state.value(cell) == 0 && spots(digit).count() == 1) {
            Some(cell) => {
                let finding = Finding::Required { digits: Digits::only(digit), cells: vec![cell] };
                search.offer(step_from(state, search, id, finding).placing(cell, digit))?;
            }
            None => {
                lost.extend(state.seeing(digit, spots(digit)).iter().map(|cell| Candidate { cell, digit }))
            }
        }
    }
    let digits = lost.iter().map(|lost| lost.digit).collect();
    offer(state, search, id, lost, || Finding::Required { digits, cells: cells.to_vec() })
}

/// Removes the candidates that every place for the digit in the house rules out.
fn cornered(state: &State, search: &mut Search, house: usize, digit: u8) -> Flow {
    let (topology, places) = (state.topology, state.places_in(house, digit));
    let across = |place: usize| {
        topology.constraints_at[place].iter().filter_map(move |&constraint| {
            Some((constraint, topology.constraints[constraint].partners(place, digit)?))
        })
    };
    let targets: CellSet = places.clone().flat_map(across).map(|(_, (other, _))| other).collect();
    for cell in targets.iter() {
        let plainly = |place: usize| match (place == cell, topology.sees(place, cell)) {
            (true, _) => Digits(u32::MAX) - Digits::only(digit),
            (_, true) => Digits::only(digit),
            _ => Digits::NONE,
        };
        let to_cell = |place| across(place).filter(move |&(_, (other, _))| other == cell);
        let excluded =
            |place| to_cell(place).fold(plainly(place), |all, (_, (_, allowed))| all | Digits(!allowed.0));
        let gone = places.clone().fold(state.candidates(cell), |gone, place| gone & excluded(place));
        let mut constraints = Vec::new();
        for place in places.clone() {
            let matters =
                |&(_, (_, allowed)): &(usize, (usize, Digits))| !(gone - plainly(place) - allowed).is_empty();
            constraints.extend(to_cell(place).filter(matters).map(|(constraint, _)| constraint));
        }
        if !constraints.is_empty() {
            let step = search.step(Reason::Variant(Argument::Cornered {
                house,
                digit,
                constraints: constraints.clone(),
            }));
            let step = constraints
                .iter()
                .fold(step, |step, &constraint| step.given_rule(topology.constraints[constraint].rule));
            search.offer(step.removing_from(cell, gone).given_places(house, Digits::only(digit)))?;
        }
    }
    Flow::Continue(())
}
