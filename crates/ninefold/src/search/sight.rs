//! Which cells *see* each other, that is, can never hold the same digit.

use super::bits::ones;
use crate::model::Position;

/// A square matrix of bits. No cell sees itself.
#[derive(Clone)]
pub(super) struct Sight {
    words: usize,
    rows: Vec<u64>,
}

impl Sight {
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(64);
        Self { words, rows: vec![0; words * cells] }
    }

    /// Records that the cells, which are all different ones, see each other.
    pub fn join(&mut self, cells: &[Position]) {
        for &cell in cells {
            let row = &mut self.rows[usize::from(cell) * self.words..][..self.words];
            for &other in cells {
                row[usize::from(other / 64)] |= u64::from(other != cell) << (other % 64);
            }
        }
    }

    #[inline(always)]
    pub fn sees(&self, cell: Position, other: Position) -> bool {
        self.rows[usize::from(cell) * self.words + usize::from(other / 64)] >> (other % 64) & 1 != 0
    }

    pub fn all_see(&self, cells: &[Position]) -> bool {
        cells.iter().enumerate().all(|(at, &cell)| cells[..at].iter().all(|&other| self.sees(cell, other)))
    }

    /// Splits the cells into few sets, each of cells that all see each other.
    pub fn split(&self, cells: &[Position], mut emit: impl FnMut(&[Position])) {
        if self.all_see(cells) {
            return emit(cells);
        }
        for chunk in cells.chunks(64) {
            let mut seen = [0u64; 64];
            for (seen, &cell) in seen.iter_mut().zip(chunk) {
                *seen =
                    chunk.iter().rev().fold(0, |set, &other| set << 1 | u64::from(self.sees(cell, other)));
            }
            let mut left = u64::MAX >> (64 - chunk.len());
            while let Some(clique) =
                ones(left).map(|start| grow_clique(&seen, left, start)).max_by_key(|set| set.count_ones())
            {
                let mut members = [0; 64];
                for (member, index) in members.iter_mut().zip(ones(clique)) {
                    *member = chunk[index];
                }
                emit(&members[..clique.count_ones() as usize]);
                left &= !clique;
            }
        }
    }
}

/// A set of mutually adjacent vertices among `left`, grown greedily from `start`.
fn grow_clique(adjacent: &[u64; 64], left: u64, start: usize) -> u64 {
    let (mut clique, mut joinable) = (1 << start, adjacent[start] & left);
    while let Some(next) = ones(joinable).next() {
        clique |= 1 << next;
        joinable &= adjacent[next];
    }
    clique
}
