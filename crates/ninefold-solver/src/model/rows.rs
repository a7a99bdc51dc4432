//! The tuples of a table constraint, compressed as Cartesian products, and their bit-set index.

use std::{cmp::Ordering, sync::OnceLock};

use crate::digits::Digits;

/// The rows of a table. A row holds a *set* of digits for each cell and allows every way to pick from
/// them, which keeps rules such as "all inner digits lie between the ends" small.
#[derive(Clone, Debug)]
pub struct Rows {
    width: usize,
    sets: Vec<Digits>,
    /// Built on first use, and shared by every constraint, search and step of logic that reads these rows.
    index: OnceLock<RowIndex>,
}

impl Rows {
    /// `sets` holds the rows one after another; `width` is at least 1.
    pub fn new(width: usize, sets: Vec<Digits>) -> Self {
        debug_assert!(width > 0 && sets.len().is_multiple_of(width));
        Self { width, sets, index: OnceLock::new() }
    }

    /// The rows, each with a set for each cell.
    pub fn iter(&self) -> std::slice::ChunksExact<'_, Digits> {
        self.sets.chunks_exact(self.width)
    }

    /// While the index is being built, `add_work` hears of each row and may give up.
    #[inline]
    pub(crate) fn index<E>(&self, mut add_work: impl FnMut(usize) -> Result<(), E>) -> Result<&RowIndex, E> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let used = self.sets.iter().fold(0, |used, set| used | set.0);
        let (digits, words) = ((u32::BITS - used.leading_zeros()) as usize, self.iter().len().div_ceil(64));
        let mut sets = vec![0; self.width * digits * words];
        for (number, row) in self.iter().enumerate() {
            add_work(4 * self.width)?;
            for (column, &set) in row.iter().enumerate() {
                for digit in set.iter() {
                    sets[(column * digits + usize::from(digit - 1)) * words + number / 64] |=
                        1 << (number % 64);
                }
            }
        }
        Ok(self.index.get_or_init(|| RowIndex { used, digits, words, sets }))
    }
}

/// Tables compare by their rows alone, so building the index does not move one within a sorted set.
impl Ord for Rows {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.width, &self.sets).cmp(&(other.width, &other.sets))
    }
}

impl PartialOrd for Rows {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Rows {}

/// For each column and digit, the set of rows that allow it. It is no larger than the rows themselves.
#[derive(Clone, Debug)]
pub(crate) struct RowIndex {
    /// The digits that some row allows.
    pub used: u32,
    digits: usize,
    /// The length of a set of rows.
    pub words: usize,
    sets: Vec<u64>,
}

impl RowIndex {
    /// `bit` is a used digit less one.
    #[inline(always)]
    pub fn rows_with(&self, column: usize, bit: usize) -> &[u64] {
        &self.sets[(column * self.digits + bit) * self.words..][..self.words]
    }
}
