//! The law of leftovers: where some lines and some regions nearly coincide, what sticks out of one holds
//! the same digits as what sticks out of the other.

use std::sync::Arc;

use super::conclude::excess;
use crate::{
    grid::Digits,
    logic::{Flow, Overlap, Reason, Search, State, Step, digit_sets::union, reason::Argument},
};

pub(crate) fn law(state: &State, search: &mut Search) -> Flow {
    let mut two_sided = state.topology.overlaps().iter().filter(|overlap| !overlap.outies.is_empty());
    two_sided.try_for_each(|overlap| match_sides(state, search, overlap))
}

/// Offers what follows from the innies holding the same digits as the outies.
pub(super) fn match_sides(state: &State, search: &mut Search, overlap: &Arc<Overlap>) -> Flow {
    for (one, other) in [(&overlap.innies, &overlap.outies), (&overlap.outies, &overlap.innies)] {
        let lost = excess(state, other, std::iter::repeat(spare_digits(state, one, other)));
        if !lost.is_empty() {
            let digits = lost.iter().map(|lost| lost.digit).collect();
            search.offer(
                step(search, overlap, digits, Vec::new()).removing(lost).given_cells(one.iter().copied()),
            )?;
        }
        let placed: Digits = one.iter().map(|&cell| state.value(cell)).filter(|&digit| digit != 0).collect();
        for digit in placed.iter().filter(|&digit| copies(state, one, digit) > copies(state, other, digit)) {
            somewhere_in(state, search, overlap, other, digit)?;
        }
    }
    Flow::Continue(())
}

fn copies(state: &State, cells: &[usize], digit: u8) -> usize {
    cells.iter().filter(|&&cell| state.value(cell) == digit).count()
}

/// The digits that `one` side can hold more often than the `other` already does.
fn spare_digits(state: &State, one: &[usize], other: &[usize]) -> Digits {
    let placed = union(other.iter().filter(|&&cell| state.value(cell) != 0).map(|&cell| state.options(cell)));
    let has_room = |&digit: &u8| {
        let places = one.iter().filter(|&&cell| state.options(cell).contains(digit));
        !placed.contains(digit) || places.count() > copies(state, other, digit)
    };
    union(one.iter().map(|&cell| state.options(cell))).iter().filter(has_room).collect()
}

pub(crate) fn implied_house(state: &State, search: &mut Search) -> Flow {
    for overlap in state.topology.overlaps().iter().filter(|overlap| overlap.outies.is_empty()) {
        let cells = &overlap.innies;
        let placed: Digits =
            cells.iter().map(|&cell| state.value(cell)).filter(|&digit| digit != 0).collect();
        let lost = excess(state, cells, std::iter::repeat(state.topology.board.all_digits() - placed));
        if !lost.is_empty() {
            let digits = lost.iter().map(|lost| lost.digit).collect();
            search.offer(step(search, overlap, digits, Vec::new()).removing(lost))?;
        }
        for digit in (state.topology.board.all_digits() - placed).iter() {
            somewhere_in(state, search, overlap, cells, digit)?;
        }
    }
    Flow::Continue(())
}

/// Offers what follows from some empty cell of `cells` holding the digit.
fn somewhere_in(
    state: &State,
    search: &mut Search,
    overlap: &Arc<Overlap>,
    cells: &[usize],
    digit: u8,
) -> Flow {
    let mut places = cells.iter().copied().filter(|&cell| state.candidates(cell).contains(digit));
    let seeing = state.seeing(digit, places.clone());
    let all = places.clone();
    let step =
        || step(search, overlap, Digits::only(digit), all.collect()).given_cells(cells.iter().copied());
    match (places.next(), places.next()) {
        (Some(cell), None) => search.offer(step().placing(cell, digit)),
        (Some(_), Some(_)) if !seeing.is_empty() => search.offer(step().removing_digit(digit, &seeing)),
        _ => Flow::Continue(()),
    }
}

fn step(search: &Search, overlap: &Arc<Overlap>, digits: Digits, places: Vec<usize>) -> Step {
    search.step(Reason::Variant(Argument::Leftovers { overlap: Arc::clone(overlap), digits, places }))
}
