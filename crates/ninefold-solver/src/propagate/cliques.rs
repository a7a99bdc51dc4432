//! Greedy clique partition of the peer graph, which finds the cells of a constraint whose digits all differ.

use super::bits::ones;
use crate::{model::Position, peers::Peers};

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
