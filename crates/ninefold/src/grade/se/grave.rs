//! Bivalue universal graves (BUG), types 1 to 4: without a few extra candidates, every open group would hold
//! exactly two, and the solution could not be unique.

use super::{
    board::{Board, Literal, RatedStep},
    geometry::{Cells, GROUPS, HOUSES, candidate, cells_of, common_houses, common_peers, each_cell, sole},
    loops::naked_with_extras,
};

pub(super) fn find(board: &Board) -> Option<RatedStep> {
    let crowded = board.empty_cells() & !board.cells_with(2);
    let grave = without_extras(board, crowded)?;
    let extras_of = |cell| board.digits(cell) & !grave.digits(cell);
    let extras = each_cell(crowded).fold(0, |extras, cell| extras | extras_of(cell));
    if crowded.count_ones() == 1 {
        return RatedStep::new(56, board.removals(crowded, !extras));
    }
    let shared_extra =
        || sole(extras).and_then(|_| RatedStep::new(57, board.removals(common_peers(crowded), extras)));
    let locked_digit = || {
        // One of the two cells holds this digit and the other an extra, so neither holds anything else.
        let locked = each_cell(crowded).fold(!extras, |digits, cell| digits & board.digits(cell));
        let applies =
            crowded.count_ones() == 2 && sole(locked).is_some() && common_houses(crowded).count() > 0;
        let removals = each_cell(crowded).flat_map(|cell| grave.members(cell, !locked)).map(Literal::removed);
        applies.then(|| RatedStep::new(57, removals))?
    };
    let subset = || {
        common_houses(crowded)
            .filter_map(|house| naked_with_extras(board, house, crowded, extras, 57))
            .min_by_key(|step| step.value)
    };
    shared_extra().or_else(locked_digit).or_else(subset)
}

/// The position without its extras, if that is a BUG. An extra shows as a digit's third place in a house, in the
/// one cell there with more than two candidates.
fn without_extras(board: &Board, crowded: Cells) -> Option<Board> {
    let mut grave = board.clone();
    for house in HOUSES {
        for digit in (0..9).filter(|&digit| board.slots_of_digit(house, digit).count_ones() > 2) {
            let suspects = board.places(digit) & cells_of(house) & crowded;
            if suspects.is_power_of_two() {
                grave.remove(candidate(suspects.trailing_zeros() as usize, digit));
            }
        }
    }
    let is_settled = |group| board.slots(group) == 0;
    (0..GROUPS).all(|group| is_settled(group) || grave.slots(group).count_ones() == 2).then_some(grave)
}
