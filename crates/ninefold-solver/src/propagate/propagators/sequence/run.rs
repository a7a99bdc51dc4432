//! A renban: different consecutive digits in any order.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, between, largest, smallest},
        domains::{Domains, Propagation, ensure},
        propagators::distinct::Occurrences,
    },
};

/// Returns digits that some open cell must hold.
pub(super) fn propagate(cells: &[Position], store: &mut impl Domains) -> Propagation<Mask> {
    let length = cells.len();
    ensure(length <= Mask::BITS as usize)?;
    let occurrences = Occurrences::of(cells, store);
    // A run can start where all its digits are available and every cell can take one of them.
    let mut starts = !reach_down(!u64::from(occurrences.anywhere), length);
    for &cell in cells {
        starts &= reach_down(store.get(cell).into(), length);
    }
    ensure(starts != 0)?;
    store.keep_in_all(cells, (0..length).fold(0, |covered, step| covered | starts << step))?;
    let required = between(largest(starts), smallest(starts) + length as i64 - 1);
    occurrences.place(required, cells, store).map(|()| required & occurrences.repeatedly)
}

/// The starts of the runs of this length that meet `digits`.
#[inline(always)]
fn reach_down(digits: u64, length: usize) -> Mask {
    (0..length).fold(0, |starts, step| starts | digits >> step) as Mask
}
