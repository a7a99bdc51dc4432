//! Different consecutive digits in any order.

use super::distinct::Census;
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, between, largest, smallest},
        store::{Step, Store, ensure},
    },
};

#[derive(Clone)]
pub(crate) struct Run {
    pub cells: Vec<Position>,
}

impl Run {
    /// Returns digits that some open cell must hold.
    pub fn narrow(&self, store: &mut Store) -> Step<Mask> {
        let length = self.cells.len();
        ensure(length <= Mask::BITS as usize)?;
        let census = Census::of(&self.cells, store);
        // A run can start where all its digits are available and every cell can take one of them.
        let mut starts = !reach_down(!u64::from(census.anywhere), length);
        for &cell in &self.cells {
            starts &= reach_down(store.get(cell).into(), length);
        }
        ensure(starts != 0)?;
        store.keep_in_all(&self.cells, (0..length).fold(0, |covered, step| covered | starts << step))?;
        let required = between(largest(starts), smallest(starts) + length as i64 - 1);
        census.place(required, &self.cells, store).map(|()| required & census.repeatedly)
    }
}

/// The starts of the runs of this length that meet `digits`.
#[inline(always)]
fn reach_down(digits: u64, length: usize) -> Mask {
    (0..length).fold(0, |starts, step| starts | digits >> step) as Mask
}
