//! Cells that must match some row of a table.

use std::sync::Arc;

use super::{Scratch, room};
use crate::{
    limits::Stopped,
    model::{Position, Rows},
    propagate::{
        bits::{Mask, ones},
        meter::Meter,
        store::{Step, Store},
    },
};

/// For each column and digit, the set of rows that allow it. It is no larger than the rows themselves.
pub(crate) struct RowIndex {
    digits: usize,
    words: usize,
    sets: Vec<u64>,
}

impl RowIndex {
    pub fn new(rows: &Rows, width: usize, digits: u8, meter: &mut Meter) -> Result<Self, Stopped> {
        let (digits, words) = (usize::from(digits), rows.iter().len().div_ceil(64));
        let mut sets = vec![0; width * digits * words];
        for (index, row) in rows.iter().enumerate() {
            meter.add_work(4 * width)?;
            for (column, allowed) in row.iter().enumerate() {
                for digit in ones(allowed.0).take_while(|&digit| digit < digits) {
                    sets[(column * digits + digit) * words + index / 64] |= 1 << (index % 64);
                }
            }
        }
        Ok(Self { digits, words, sets })
    }

    #[inline(always)]
    fn rows_with(&self, column: usize, digit: usize) -> &[u64] {
        &self.sets[(column * self.digits + digit) * self.words..][..self.words]
    }
}

#[derive(Clone)]
pub(crate) struct Table {
    pub cells: Vec<Position>,
    index: Arc<RowIndex>,
}

impl Table {
    pub fn new(cells: &[Position], index: Arc<RowIndex>) -> Self {
        Self { cells: cells.to_vec(), index }
    }

    pub fn cost(&self) -> usize {
        self.cells.len() * self.index.digits * (2 + self.index.words / 4)
    }

    pub fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Step {
        let index = &*self.index;
        let (alive, matching) = room(&mut scratch.words, 2 * index.words).split_at_mut(index.words);
        alive.fill(u64::MAX);
        matching.fill(0);
        for (column, &cell) in self.cells.iter().enumerate() {
            for digit in ones(store.get(cell)) {
                matching
                    .iter_mut()
                    .zip(index.rows_with(column, digit))
                    .for_each(|(word, rows)| *word |= rows);
            }
            alive.iter_mut().zip(&mut *matching).for_each(|(word, rows)| *word &= std::mem::take(rows));
        }
        for (column, &cell) in self.cells.iter().enumerate() {
            let mut supported = 0;
            for digit in ones(store.get(cell)) {
                let has_row =
                    alive.iter().zip(index.rows_with(column, digit)).any(|(word, rows)| word & rows != 0);
                supported |= Mask::from(has_row) << digit;
            }
            store.keep(cell, supported)?;
        }
        Ok(())
    }
}
