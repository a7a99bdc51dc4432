//! The table constraint: the cells match some row. It reaches generalised arc consistency (GAC) on bit sets of rows,
//! as Compact-Table does, but from scratch in each call.

use std::{convert::Infallible, sync::Arc};

use super::{Propagate, Scratch, room};
use crate::{
    limits::Stopped,
    model::{Position, Rows},
    propagate::{
        bits::{Mask, ones},
        domains::{Domains, Propagation},
        meter::Meter,
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct Table {
    cells: Vec<Position>,
    pub rows: Arc<Rows>,
    digits: u8,
}

impl Table {
    /// Indexes the rows now, where the limits can stop it.
    pub fn new(cells: &[Position], rows: &Arc<Rows>, digits: u8, meter: &mut Meter) -> Result<Self, Stopped> {
        rows.index(|work| meter.add_work(work))?;
        Ok(Self { cells: cells.to_vec(), rows: Arc::clone(rows), digits })
    }
}

impl Propagate for Table {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        self.cells.len() * usize::from(self.digits) * (2 + self.rows.iter().len().div_ceil(64) / 4)
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        narrow_table(&self.cells, &self.rows, store, scratch).map(|()| 0)
    }
}

pub(crate) fn narrow_table(
    cells: &[Position],
    rows: &Rows,
    store: &mut impl Domains,
    scratch: &mut Scratch,
) -> Propagation {
    let Ok(index) = rows.index(|_| Ok::<_, Infallible>(()));
    let (alive, matching) = room(&mut scratch.words, 2 * index.words).split_at_mut(index.words);
    alive.fill(u64::MAX);
    matching.fill(0);
    for (column, &cell) in cells.iter().enumerate() {
        for digit in ones(store.get(cell) & index.used) {
            matching.iter_mut().zip(index.rows_with(column, digit)).for_each(|(word, rows)| *word |= rows);
        }
        alive.iter_mut().zip(&mut *matching).for_each(|(word, rows)| *word &= std::mem::take(rows));
    }
    for (column, &cell) in cells.iter().enumerate() {
        let mut supported = 0;
        for digit in ones(store.get(cell) & index.used) {
            let has_row =
                alive.iter().zip(index.rows_with(column, digit)).any(|(word, rows)| word & rows != 0);
            supported |= Mask::from(has_row) << digit;
        }
        store.keep(cell, supported)?;
    }
    Ok(())
}
