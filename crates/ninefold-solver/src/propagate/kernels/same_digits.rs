//! Two sets of cells that hold the same digits equally often.

use super::distinct::Census;
use crate::{
    model::Position,
    propagate::store::{Step, Store},
};

#[derive(Clone)]
pub(crate) struct SameDigits {
    /// One set, then the other.
    pub cells: Vec<Position>,
}

impl SameDigits {
    pub fn propagate(&self, store: &mut Store) -> Step {
        let (first, second) = self.cells.split_at(self.cells.len() / 2);
        let (in_first, in_second) = (Census::of(first, store), Census::of(second, store));
        if in_first.anywhere != in_second.anywhere {
            return store.keep_in_all(&self.cells, in_first.anywhere & in_second.anywhere);
        }
        in_first.place(in_second.fixed, first, store)?;
        in_second.place(in_first.fixed, second, store)
    }
}
