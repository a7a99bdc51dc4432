//! XY-wings and XYZ-wings.

use super::{
    board::{Board, RatedStep},
    geometry::{common_peers, each_cell, peers},
};

/// A pivot of two candidates (XY) or three (XYZ) that sees two pincers.
pub(super) fn find(board: &Board, pivot_size: u32) -> Option<RatedStep> {
    let pairs = board.cells_with(2);
    each_cell(board.cells_with(pivot_size)).find_map(|pivot| {
        let pincers = each_cell(pairs & peers(pivot));
        let mut couples =
            pincers.clone().flat_map(|first| pincers.clone().map(move |second| (first, second)));
        couples.find_map(|(first, second)| {
            let (one, other) = (board.digits(first), board.digits(second));
            let shared = one & other;
            let pivot_digits = if pivot_size == 2 { one ^ other } else { one | other };
            if shared.count_ones() != 1 || board.digits(pivot) != pivot_digits {
                return None;
            }
            let holders =
                board.places(shared.trailing_zeros() as usize) & (1 << pivot | 1 << first | 1 << second);
            RatedStep::new(
                if pivot_size == 2 { 42 } else { 44 },
                board.removals(common_peers(holders), shared),
            )
        })
    })
}
