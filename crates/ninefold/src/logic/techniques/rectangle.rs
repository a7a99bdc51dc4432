//! Unique rectangles. If four corners held just two digits, swapping them would give a second solution.
//!
//! That needs corners that only houses constrain, and no house with one corner or two opposite ones.

use crate::{
    grid::Digits,
    logic::{
        Flow, Reason, Search, State, Step, Topology,
        chain::each_small_union,
        reason::{Escape, Rectangle},
    },
    model::HouseKind,
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let rectangles = rectangles(state, search);
    for technique in [by_extra_candidates, by_confined_digit, by_subset] {
        rectangles.iter().try_for_each(|rectangle| technique(state, search, rectangle))?;
    }
    Flow::Continue(())
}

/// The rectangles whose first corner has two candidates, or whose first two corners are solved.
fn rectangles(state: &State, search: &mut Search) -> Vec<Rectangle> {
    let topology = state.topology;
    let is_free = |&cell: &usize| !state.pinned.contains(cell) && !topology.constrained.contains(cell);
    let mut found = Vec::new();
    for first in (0..topology.board.positions())
        .filter(|&cell| matches!(state.options(cell).len(), 1 | 2))
        .filter(is_free)
    {
        let along = |kind| {
            let lines = topology
                .seats(first)
                .iter()
                .map(|seat| &topology.houses[seat.house])
                .filter(move |house| house.kind == Some(kind));
            lines
                .flat_map(|line| line.cells.iter().copied())
                .filter(move |&cell| cell != first)
                .filter(is_free)
        };
        // A solved corner takes part only beside another, which gives the second digit.
        let may_join = |&cell: &usize| {
            state.value(first) != 0 || !(state.options(cell) & state.options(first)).is_empty()
        };
        let _ = search.spend(topology.digits());
        for (across, down) in along(HouseKind::Row)
            .filter(may_join)
            .flat_map(|across| along(HouseKind::Column).filter(may_join).map(move |down| (across, down)))
        {
            let Some(opposite) =
                (across + down).checked_sub(first).filter(|&cell| cell < topology.board.positions())
            else {
                continue;
            };
            let corners = [first, across, opposite, down];
            let solved_beside =
                [across, down].into_iter().find(|&cell| state.value(cell) != 0 && state.value(first) != 0);
            let digits =
                state.options(first) | solved_beside.map_or(Digits::NONE, |cell| state.options(cell));
            let may_be_deadly =
                digits.len() == 2 && corners.iter().all(|&cell| !(state.options(cell) & digits).is_empty());
            if may_be_deadly && is_free(&opposite) && can_swap(topology, corners) {
                found.push(Rectangle { corners, digits });
            }
        }
    }
    found
}

/// Whether each house through a corner holds exactly one of the two corners beside it.
fn can_swap(topology: &Topology, corners: [usize; 4]) -> bool {
    (0..4).all(|at| {
        let [corner, next, opposite, previous] = [0, 1, 2, 3].map(|turn| corners[(at + turn) % 4]);
        topology.sees(corner, next)
            && topology
                .seats(corner)
                .iter()
                .map(|seat| &topology.houses[seat.house].set)
                .all(|house| house.contains(next) != house.contains(previous) && !house.contains(opposite))
    })
}

impl Rectangle {
    /// The corners that have candidates besides the two digits.
    pub fn roof(&self, state: &State) -> Vec<usize> {
        self.corners.into_iter().filter(|&cell| !(state.options(cell) - self.digits).is_empty()).collect()
    }

    fn step(&self, search: &Search, escape: Escape) -> Step {
        search.step(Reason::Rectangle { rectangle: self.clone(), escape }).given_cells(self.corners)
    }
}

fn by_extra_candidates(state: &State, search: &mut Search, rectangle: &Rectangle) -> Flow {
    let roof = rectangle.roof(state);
    if let [corner] = roof[..] {
        return search.offer(
            rectangle
                .step(search, Escape::OneCorner)
                .removing_from(corner, state.candidates(corner) & rectangle.digits),
        );
    }
    match (state.candidates_in(roof.iter().copied()) - rectangle.digits).single() {
        Some(digit) => search.offer(
            rectangle.step(search, Escape::OneDigit(digit)).removing_digit(digit, &state.seeing(digit, roof)),
        ),
        None => Flow::Continue(()),
    }
}

fn by_confined_digit(state: &State, search: &mut Search, rectangle: &Rectangle) -> Flow {
    let (roof, [_, across, opposite, down]) = (rectangle.roof(state), rectangle.corners);
    for digit in rectangle.digits.iter() {
        let other = rectangle.digits - Digits::only(digit);
        let confining = |side: [usize; 2]| {
            let is_confined = |&house: &usize| {
                state.missing(house).contains(digit)
                    && state.places_in(house, digit).all(|cell| side.contains(&cell))
            };
            state.topology.houses_holding(&side).find(is_confined)
        };
        let mut offer = |sides: &[[usize; 2]], cells: &[usize], removed: Digits| {
            let Some(houses) = sides.iter().map(|&side| confining(side)).collect::<Option<Vec<_>>>() else {
                return Flow::Continue(());
            };
            let step = rectangle.step(search, Escape::Confined { digit, houses: houses.clone() });
            let step = houses.iter().fold(step, |step, &house| step.given_places(house, Digits::only(digit)));
            search.offer(
                cells
                    .iter()
                    .fold(step, |step, &cell| step.removing_from(cell, state.candidates(cell) & removed)),
            )
        };
        if roof == [across, down] {
            let first = rectangle.corners[0];
            offer(&[[first, across], [down, opposite]], &roof, Digits::only(digit))?;
            offer(&[[first, down], [across, opposite]], &roof, Digits::only(digit))?;
        } else if let [one, two] = roof[..] {
            offer(&[[one, two]], &roof, other)?;
        }
        offer(&[[opposite, across], [opposite, down]], &[opposite], other)?;
    }
    Flow::Continue(())
}

fn by_subset(state: &State, search: &mut Search, rectangle: &Rectangle) -> Flow {
    let roof = rectangle.roof(state);
    let extras = state.candidates_in(roof.iter().copied()) - rectangle.digits;
    for house in state.topology.houses_holding(&roof).filter(|_| roof.len() == 2) {
        let beside = |cell: &usize| if roof.contains(cell) { Digits::NONE } else { state.candidates(*cell) };
        let candidates: Vec<_> = state.topology.houses[house].cells.iter().map(beside).collect();
        let mut subsets = Vec::new();
        each_small_union(&candidates, if candidates.len() <= 9 { 5 } else { 3 }, 1, &mut |seats, digits| {
            if (digits | extras).len() == seats.count_ones() as usize + 1 {
                subsets.push((
                    state.topology.houses[house].cells_at(seats).collect::<Vec<_>>(),
                    digits | extras,
                ));
            }
        });
        subsets.sort_by_key(|(cells, _)| cells.len());
        for (cells, digits) in subsets {
            let step = rectangle.step(search, Escape::Subset { house, cells: cells.clone(), digits });
            let step = digits.iter().fold(step, |step, digit| {
                let holders =
                    cells.iter().chain(&roof).copied().filter(|&cell| state.candidates(cell).contains(digit));
                step.removing_digit(digit, &state.seeing(digit, holders))
            });
            search.offer(step.given_cells(cells))?;
        }
    }
    Flow::Continue(())
}
