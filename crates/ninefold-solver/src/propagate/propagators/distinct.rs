//! All-different by counting: hidden singles and the pigeonhole test. The engine does the naked singles.

use arrayvec::ArrayVec;

use super::{Propagate, Scratch};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, lowest, placed, when},
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

/// Cells that all differ. Every board has dozens of such lists, so they allocate nothing.
type Group = ArrayVec<Position, { Mask::BITS as usize }>;

/// As many cells as there are digits.
#[derive(Clone)]
pub(crate) struct House {
    pub cells: Group,
    pub all_digits: Mask,
}

impl Propagate for House {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + self.cells.len()
    }

    #[inline(always)]
    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let occurrences = Occurrences::of(&self.cells, store);
        ensure(occurrences.anywhere == self.all_digits)?;
        occurrences.place(self.all_digits, &self.cells, store).map(|()| 0)
    }
}

/// Fewer cells than there are digits.
#[derive(Clone)]
pub(crate) struct Distinct {
    pub cells: Group,
}

impl Propagate for Distinct {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + self.cells.len()
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let occurrences = Occurrences::of(&self.cells, store);
        let digits = occurrences.anywhere.count_ones() as usize;
        ensure(digits >= self.cells.len())?;
        if digits == self.cells.len() {
            occurrences.place(occurrences.anywhere, &self.cells, store)?;
        }
        Ok(0)
    }
}

/// In how many of some cells each digit is a candidate.
pub(crate) struct Occurrences {
    pub anywhere: Mask,
    pub repeatedly: Mask,
    pub fixed: Mask,
}

impl Occurrences {
    #[inline(always)]
    pub fn of(cells: &[Position], store: &impl Domains) -> Self {
        let (mut anywhere, mut repeatedly, mut fixed) = (0, 0, 0);
        for &cell in cells {
            let domain = store.get(cell);
            repeatedly |= anywhere & domain;
            anywhere |= domain;
            fixed |= placed(domain);
        }
        Self { anywhere, repeatedly, fixed }
    }

    /// Fixes each digit of `required` that has one place left.
    #[inline(always)]
    pub fn place(&self, required: Mask, cells: &[Position], store: &mut impl Domains) -> Propagation {
        let hidden = required & !self.repeatedly & !self.fixed;
        if hidden != 0 {
            for &cell in cells {
                // If two digits need this cell, the next call finds that one has no place.
                let here = lowest(store.get(cell) & hidden);
                store.keep(cell, here | when(here == 0, Mask::MAX))?;
            }
        }
        Ok(())
    }
}
