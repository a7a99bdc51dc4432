//! Fireworks: a digit that leaves a box along a row in one cell only, and along a column in one cell only,
//! is in one of those two cells or where the lines cross. Three such digits fill the three cells.

use crate::{
    grid::Digits,
    logic::{Flow, Reason, Search, State},
    model::HouseKind::{Box, Column, Row},
};

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let topology = state.topology;
    for corner in state.open().iter() {
        let of_kind = |kind| {
            topology
                .seats(corner)
                .iter()
                .map(|seat| seat.house)
                .find(|&house| topology.houses[house].kind == Some(kind))
        };
        let (Some(row), Some(column), Some(hub)) = (of_kind(Row), of_kind(Column), of_kind(Box)) else {
            continue;
        };
        let shared = state.missing(row) & state.missing(column);
        if shared.len() < 3 || (&topology.houses[row].set & &topology.houses[column].set).len() != 1 {
            continue;
        }
        let [row_exits, column_exits] = [row, column].map(|line| {
            let outside = (&topology.houses[line].set - &topology.houses[hub].set) & state.open();
            let confined = |exit| shared - state.candidates_in(outside.iter().filter(|&cell| cell != exit));
            outside
                .iter()
                .map(|exit| (exit, confined(exit)))
                .filter(|(_, digits)| digits.len() >= 3)
                .collect::<Vec<_>>()
        });
        for (&(across, in_row), &(down, in_column)) in
            row_exits.iter().flat_map(|exit| column_exits.iter().map(move |other| (exit, other)))
        {
            let (digits, cells): (Digits, _) = (in_row & in_column, [corner, across, down]);
            if digits.len() == 3 {
                let step = search.step(Reason::Fireworks { houses: [hub, row, column], cells, digits });
                let step = cells
                    .iter()
                    .fold(step, |step, &cell| step.removing_from(cell, state.candidates(cell) - digits));
                search.offer(step.given_places(row, digits).given_places(column, digits))?;
            }
        }
    }
    Flow::Continue(())
}
