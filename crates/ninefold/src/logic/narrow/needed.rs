//! Which cells of a clue a conclusion needs, found by giving each its digits back in turn.

use crate::{grid::Digits, logic::Topology};

/// The most cells of such a clue. By hand: it is narrowed once for each.
pub(crate) const MOST_TRIED: usize = 30;

/// Those of the cells whose `options` make something follow, whatever the others hold. None can be left out. There is
/// nothing if they are too many to try, or it does not follow at all.
pub(crate) fn needed_cells(
    topology: &Topology,
    cells: &[usize],
    mut options: Vec<Digits>,
    mut follows: impl FnMut(&[Digits]) -> bool,
) -> Option<Vec<usize>> {
    (cells.len() <= MOST_TRIED && follows(&options)).then_some(())?;
    // The fuller a cell's options, the less a reader would expect them to matter.
    let mut seats = Vec::from_iter(0..cells.len());
    seats.sort_by_key(|&seat| std::cmp::Reverse(options[seat].len()));
    seats.retain(|&seat| {
        let own = std::mem::replace(&mut options[seat], topology.board.all_digits());
        let is_needed = own != options[seat] && !follows(&options);
        if is_needed {
            options[seat] = own;
        }
        is_needed
    });
    seats.sort_unstable();
    Some(seats.into_iter().map(|seat| cells[seat]).collect())
}
