//! Cells that hold different digits. The engine clears fixed digits; this counts the digits that are left.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, lowest},
        store::{Step, Store, ensure},
    },
};

/// As many cells as there are digits.
#[derive(Clone)]
pub(crate) struct House {
    pub cells: Vec<Position>,
    pub all_digits: Mask,
}

impl House {
    #[inline(always)]
    pub fn propagate(&self, store: &mut Store) -> Step {
        let census = Census::of(&self.cells, store);
        ensure(census.anywhere == self.all_digits)?;
        census.place(self.all_digits, &self.cells, store)
    }
}

/// Fewer cells than there are digits.
#[derive(Clone)]
pub(crate) struct Distinct {
    pub cells: Vec<Position>,
}

impl Distinct {
    pub fn propagate(&self, store: &mut Store) -> Step {
        let census = Census::of(&self.cells, store);
        let digits = census.anywhere.count_ones() as usize;
        ensure(digits >= self.cells.len())?;
        if digits == self.cells.len() { census.place(census.anywhere, &self.cells, store) } else { Ok(()) }
    }
}

/// In how many of some cells each digit is a candidate.
pub(crate) struct Census {
    pub anywhere: Mask,
    pub repeatedly: Mask,
    pub fixed: Mask,
}

impl Census {
    #[inline(always)]
    pub fn of(cells: &[Position], store: &Store) -> Self {
        let (mut anywhere, mut repeatedly, mut fixed) = (0, 0, 0);
        for &cell in cells {
            let domain = store.get(cell);
            repeatedly |= anywhere & domain;
            anywhere |= domain;
            fixed |= if is_fixed(domain) { domain } else { 0 };
        }
        Self { anywhere, repeatedly, fixed }
    }

    /// Fixes each digit of `required` that has one place left.
    #[inline(always)]
    pub fn place(&self, required: Mask, cells: &[Position], store: &mut Store) -> Step {
        let hidden = required & !self.repeatedly & !self.fixed;
        if hidden != 0 {
            for &cell in cells {
                // If two digits need this cell, the next call finds that one has no place.
                let here = lowest(store.get(cell) & hidden);
                store.keep(cell, if here == 0 { Mask::MAX } else { here })?;
            }
        }
        Ok(())
    }
}
