//! Hidden and naked singles.

use super::{
    board::{Board, Literal, RatedStep},
    geometry::{BOXES, HOUSES, cells_of, house_group, member, sole},
};

pub(super) fn last_in_house(board: &Board) -> Option<RatedStep> {
    let empty = board.empty_cells();
    let last = HOUSES.map(|house| empty & cells_of(house)).find(|cells| cells.is_power_of_two())?;
    RatedStep::new(10, single(board, last.trailing_zeros() as usize))
}

pub(super) fn hidden(board: &Board) -> Option<RatedStep> {
    HOUSES.into_iter().find_map(|house| {
        let literal = (0..9).find_map(|digit| single(board, house_group(house, digit)))?;
        RatedStep::new(if BOXES.contains(&house) { 12 } else { 15 }, [literal])
    })
}

pub(super) fn naked(board: &Board) -> Option<RatedStep> {
    RatedStep::new(23, (0..81).find_map(|cell| single(board, cell)))
}

fn single(board: &Board, group: usize) -> Option<Literal> {
    sole(board.slots(group)).map(|slot| Literal::placed(member(group, slot)))
}

/// The hidden single that a group is left with once the slots `lost` are gone.
pub(super) fn uncovered(board: &Board, group: usize, lost: u16) -> Option<Literal> {
    sole(board.slots(group) & !lost).map(|slot| Literal::placed(member(group, slot)))
}
