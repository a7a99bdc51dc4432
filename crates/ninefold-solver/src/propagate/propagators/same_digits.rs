//! The *same* constraint: two sets of cells hold the same digits equally often. The law of leftovers gives it.

use super::{Propagate, Scratch, distinct::Occurrences};
use crate::{
    model::Position,
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct SameDigits {
    /// One set, then the other.
    pub cells: Vec<Position>,
}

impl Propagate for SameDigits {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + 2 * self.cells.len()
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let (first, second) = self.cells.split_at(self.cells.len() / 2);
        let (in_first, in_second) = (Occurrences::of(first, store), Occurrences::of(second, store));
        if in_first.anywhere != in_second.anywhere {
            return store.keep_in_all(&self.cells, in_first.anywhere & in_second.anywhere).map(|()| 0);
        }
        in_first.place(in_second.fixed, first, store)?;
        in_second.place(in_first.fixed, second, store).map(|()| 0)
    }
}
