//! The few cells of a clue that a loss rests on. They stand for its ways where those are too many to list.

use ninefold_solver::narrow::narrow as narrow_plainly;

use super::surrounded::Surrounded;
use crate::{
    grid::Digits,
    logic::{
        Candidate, Constraint, State,
        narrow::{MOST_TRIED, narrow, needed_cells},
    },
};

/// Cells of the clue whose options rule out the `lost` candidates, whatever its other cells hold. None can be left out.
/// There is nothing if the clue is too long, or the loss needs more than the clue and the peers within it.
pub(crate) fn grounds(state: &State, clue: &Constraint, lost: &[Candidate]) -> Option<Vec<usize>> {
    let (topology, cells) = (state.topology, &clue.cells);
    let is_gone = |left: &[Digits]| {
        let seat_of = |lost: &Candidate| cells.iter().position(|&cell| cell == lost.cell);
        lost.iter().all(|lost| seat_of(lost).is_some_and(|seat| !left[seat].contains(lost.digit)))
    };
    let mut surrounded = (cells.len() <= MOST_TRIED).then(|| Surrounded::new(topology, clue))?;
    let follows = |options: &[Digits]| {
        let mut left = options.to_vec();
        if narrow(clue, topology, &mut left) && !is_gone(&left) {
            surrounded.iter_mut().for_each(|surrounded| _ = surrounded.narrow(&mut left));
        }
        is_gone(&left)
    };
    needed_cells(topology, cells, cells.iter().map(|&cell| state.options(cell)).collect(), follows)
}

/// The digits of the `other` cell with which the candidate meets a clue of two empty cells, if digits may repeat.
pub(crate) fn partners(state: &State, clue: &Constraint, own: Candidate, other: usize) -> Digits {
    let board = &state.topology.board;
    let meets = |&partner: &u8| {
        let held = |&cell: &usize| match cell {
            _ if cell == own.cell => Digits::only(own.digit),
            _ if cell == other => Digits::only(partner),
            _ => state.options(cell),
        };
        narrow_plainly(
            &clue.primitive,
            board.digits(),
            false,
            &mut Vec::from_iter(clue.cells.iter().map(held)),
        )
    };
    board.all_digits().iter().filter(meets).collect()
}
