//! Digits that a clue must hold, and digits of a house that pair clues hem in.

use super::{Argument, Finding, Shape, clash, offer, step_from, survey::table_of};
use crate::{
    grid::Digits,
    logic::{Candidate, CellSet, Flow, Reason, Search, State},
    model::{Primitive, Tally},
};

/// The most places of a digit in a house that are followed through pair clues.
const MOST_PLACES: u32 = 3;

pub(crate) fn in_clue(state: &State, search: &mut Search) -> Flow {
    let layout = state.layout;
    let facts = layout.stated_facts().filter(|&fact| layout.clues.get(fact).and_then(table_of).is_none());
    search.each_changed(state, facts.clone(), |search, fact| look(state, search, fact))?;
    clash::claimed(state, search, facts)
}

pub(crate) fn domino(state: &State, search: &mut Search) -> Flow {
    let pairs = state.layout.shaped(Shape::Pair).chain(state.layout.shaped(Shape::PairOnLine));
    if pairs.clone().next().is_none() {
        return Flow::Continue(());
    }
    search.each_changed(state, pairs, |search, fact| look(state, search, fact))?;
    for house in 0..state.layout.houses.len() {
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

/// Removes a digit that the fact must hold from the cells that see all its places there.
pub(super) fn look(state: &State, search: &mut Search, fact: usize) -> Flow {
    let cases = search.cases(state, fact).filter(|cases| cases.len() > 0);
    let held = match (&cases, state.layout.fact(fact).clue().map(|clue| &clue.primitive)) {
        (Some(cases), _) => cases.iter().fold(Digits(u32::MAX), |held, case| held & case.held),
        (None, Some(&Primitive::Count { digits, tally: Tally::AtLeast(1..) | Tally::Exactly(1..), .. })) => {
            let usable =
                super::union(state.layout.fact(fact).cells().iter().map(|&cell| state.options(cell)));
            (digits & usable).single().map_or(Digits::NONE, Digits::only)
        }
        _ => Digits::NONE,
    };
    let cells = cases.as_ref().map_or(state.layout.fact(fact).cells(), |cases| &cases.cells);
    for digit in held.iter() {
        let spots = cells.iter().copied().filter(|&cell| state.options(cell).contains(digit));
        if let Some(cell) =
            spots.clone().next().filter(|&cell| state.value(cell) == 0 && spots.clone().count() == 1)
        {
            search.offer(
                step_from(state, search, fact, Finding::Held { digit, cells: vec![cell] })
                    .placing(cell, digit),
            )?;
            continue;
        }
        let seeing = state.seeing(digit, spots.clone());
        let lost = seeing.iter().map(|cell| Candidate { cell, digit }).collect();
        offer(state, search, fact, lost, || Finding::Held { digit, cells: spots.collect() })?;
    }
    Flow::Continue(())
}

/// Removes the candidates that every place for the digit in the house rules out.
fn cornered(state: &State, search: &mut Search, house: usize, digit: u8) -> Flow {
    let (layout, places) = (state.layout, state.places_in(house, digit));
    let across = |place: usize| {
        layout.clues_at[place]
            .iter()
            .filter_map(move |&clue| Some((clue, layout.clues[clue].partners(place, digit)?)))
    };
    let targets: CellSet = places.clone().flat_map(across).map(|(_, (other, _))| other).collect();
    for cell in targets.iter() {
        let plainly = |place: usize| match (place == cell, layout.sees(place, cell)) {
            (true, _) => Digits(u32::MAX) - Digits::only(digit),
            (_, true) => Digits::only(digit),
            _ => Digits::NONE,
        };
        let to_cell = |place| across(place).filter(move |&(_, (other, _))| other == cell);
        let excluded =
            |place| to_cell(place).fold(plainly(place), |all, (_, (_, allowed))| all | Digits(!allowed.0));
        let gone = places.clone().fold(state.candidates(cell), |gone, place| gone & excluded(place));
        let mut clues = Vec::new();
        for place in places.clone() {
            let matters =
                |&(_, (_, allowed)): &(usize, (usize, Digits))| !(gone - plainly(place) - allowed).is_empty();
            clues.extend(to_cell(place).filter(matters).map(|(clue, _)| clue));
        }
        if !clues.is_empty() {
            let step =
                search.step(Reason::Variant(Argument::Cornered { house, digit, clues: clues.clone() }));
            let step = clues.iter().fold(step, |step, &clue| step.given_rule(layout.clues[clue].rule));
            search.offer(step.removing_from(cell, gone).given_places(house, Digits::only(digit)))?;
        }
    }
    Flow::Continue(())
}
