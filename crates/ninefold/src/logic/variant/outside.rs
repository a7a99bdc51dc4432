//! Outside clues on the same line, such as those at its two ends, taken together.

use super::{Finding, Shape, resting_on, step_from};
use crate::{
    grid::Digits,
    logic::{
        Candidate, Clue, Flow, Search, State,
        narrow::{cost, narrow, sum::share_out},
    },
};

pub(crate) fn together(state: &State, search: &mut Search) -> Flow {
    let layout = state.layout;
    let shapes = [Shape::Sandwich, Shape::PrefixSum, Shape::Skyline];
    let facts = || shapes.into_iter().flat_map(|shape| layout.shaped(shape));
    search.each_changed(state, facts(), |search, fact| {
        let clue = &layout.clues[fact];
        let is_on_same_house = |&other: &usize| {
            let cells = &layout.clues[other].cells;
            other > fact && (*cells == clue.cells || cells.iter().eq(clue.cells.iter().rev()))
        };
        let is_house = clue.distinct && clue.cells.len() == layout.digits();
        facts()
            .filter(|_| is_house)
            .filter(is_on_same_house)
            .try_for_each(|other| look(state, search, fact, other))
    })
}

fn look(state: &State, search: &mut Search, fact: usize, other: usize) -> Flow {
    let clues = [fact, other].map(|clue| &state.layout.clues[clue]);
    let mut lost = Vec::new();
    for &cell in &clues[0].cells {
        for candidate in state.candidates(cell).iter().map(|digit| Candidate { cell, digit }) {
            search.spend(clues.iter().map(|clue| 2 * cost(clue, state.layout)).sum())?;
            if search.may_be_false(candidate) && !allow(state, clues, candidate) {
                lost.push(candidate);
            }
        }
    }
    search.offer(
        resting_on(step_from(state, search, fact, Finding::Together { other }), state, other).removing(lost),
    )
}

/// Supposes the candidate, and lets the two clues and their house narrow each other until nothing changes.
fn allow(state: &State, [one, other]: [&Clue; 2], supposed: Candidate) -> bool {
    let option =
        |&cell| if cell == supposed.cell { Digits::only(supposed.digit) } else { state.options(cell) };
    let mut options: Vec<_> = one.cells.iter().map(option).collect();
    let turn = |options: &mut [Digits]| {
        if one.cells != other.cells {
            options.reverse();
        }
    };
    loop {
        let before = options.clone();
        for clue in [one, other] {
            if !share_out(&mut options, state.layout.board.all_digits())
                || !narrow(clue, state.layout, &mut options)
            {
                return false;
            }
            turn(&mut options);
        }
        if options == before {
            return true;
        }
    }
}
