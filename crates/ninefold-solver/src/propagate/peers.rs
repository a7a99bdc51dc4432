//! The peer graph. Two cells are peers, or *see* each other, if they can never hold the same digit.

use super::{bits::ones, lists::Lists, meter::Meter};
use crate::{limits::Stopped, model::Position};

/// An adjacency matrix of bits. No cell sees itself.
#[derive(Clone)]
pub(crate) struct Peers {
    words: usize,
    rows: Vec<u64>,
}

impl Peers {
    /// No cell sees another yet.
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(64);
        Self { words, rows: vec![0; words * cells] }
    }

    /// Records that the cells of each group all see each other.
    pub fn add_groups(&mut self, groups: &Lists<Position>, meter: &mut Meter) -> Result<(), Stopped> {
        let words = self.words;
        let mut members = vec![0; words];
        for group in groups.iter() {
            meter.add_work(group.len() * words)?;
            members.fill(0);
            group.iter().for_each(|&cell| members[usize::from(cell / 64)] |= 1 << (cell % 64));
            for &cell in group {
                let row = &mut self.rows[usize::from(cell) * words..][..words];
                row.iter_mut().zip(&members).for_each(|(word, members)| *word |= members);
                row[usize::from(cell / 64)] ^= 1 << (cell % 64);
            }
        }
        Ok(())
    }

    /// Records that `cell` sees `other`, but not yet the reverse.
    pub fn add(&mut self, cell: Position, other: Position) {
        self.rows[usize::from(cell) * self.words + usize::from(other / 64)] |= 1 << (other % 64);
    }

    pub fn row(&self, cell: Position) -> &[u64] {
        &self.rows[usize::from(cell) * self.words..][..self.words]
    }

    pub fn seen_by(&self, cell: Position) -> impl Iterator<Item = Position> {
        (0..)
            .zip(self.row(cell))
            .flat_map(|(word, &bits): (Position, _)| ones(bits).map(move |bit| word * 64 + bit as Position))
    }

    /// Visits the other cells that see at least two of these.
    pub fn each_seen_twice(&self, cells: &[Position], mut visit: impl FnMut(Position)) {
        for word in 0..self.words {
            let (mut once, mut twice, mut own) = (0, 0, 0);
            for &cell in cells {
                twice |= once & self.row(cell)[word];
                once |= self.row(cell)[word];
                own |= u64::from(usize::from(cell / 64) == word) << (cell % 64);
            }
            ones(twice & !own).for_each(|bit| visit((word * 64 + bit) as Position));
        }
    }

    #[inline(always)]
    pub fn sees(&self, cell: Position, other: Position) -> bool {
        self.rows[usize::from(cell) * self.words + usize::from(other / 64)] >> (other % 64) & 1 != 0
    }

    pub fn all_see(&self, cells: &[Position]) -> bool {
        cells.iter().enumerate().all(|(at, &cell)| cells[..at].iter().all(|&other| self.sees(cell, other)))
    }
}

/// A way to find the all-different parts of a sum or a count.
pub(crate) trait Splitter {
    /// Partitions the cells into few cliques of peers.
    fn split(&self, cells: &[Position], emit: impl FnMut(&[Position]));
}

impl Splitter for Peers {
    fn split(&self, cells: &[Position], mut emit: impl FnMut(&[Position])) {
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
