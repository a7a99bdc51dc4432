//! Pointing (locked candidates) for any constraint: a digit that must be among some cells cannot be in a cell that sees
//! all its places there.

use super::{Propagate, Propagator, Scratch};
use crate::{
    cell_set::CellSet,
    model::Position,
    peers::Peers,
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation},
        lists::Lists,
        store::Store,
    },
};

/// The outside cells that see at least two of a set of cells, in *classes* by which of them they see.
#[derive(Clone)]
pub(crate) struct CommonPeers {
    /// Two lists for each class: the cells of the set that it does not see, then its own cells.
    lists: Lists<Position>,
}

impl CommonPeers {
    pub const MAX_CELLS: usize = 32;

    /// Returns `None` if there is no such cell, or the set is too large.
    pub fn of(cells: &[Position], peers: &Peers) -> Option<Self> {
        (cells.len() <= Self::MAX_CELLS).then(|| Self::among(&peers.seen_twice(cells), cells, peers))?
    }

    /// The same for only these outside cells.
    pub fn among(others: &CellSet, cells: &[Position], peers: &Peers) -> Option<Self> {
        let (mut other, mut left) = (Some(others.first()?), others.clone());
        let mut lists = Lists::with_capacity(16, 64);
        while let Some(first) = other {
            let mut class = left.clone();
            for &cell in cells {
                let seen = &peers[usize::from(cell)];
                if seen.contains(first) { class &= seen } else { class -= seen }
            }
            lists.push(cells.iter().copied().filter(|&cell| !peers.sees(cell, first)));
            lists.push(class.iter().map(|cell| cell as Position));
            left -= &class;
            other = left.first();
        }
        Some(Self { lists })
    }

    pub fn size(&self) -> usize {
        self.lists.total()
    }

    /// For each class, the cells of the set that it does not see, and its own cells.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&[Position], &[Position])> {
        (0..self.lists.len() / 2).map(|class| (&self.lists[2 * class], &self.lists[2 * class + 1]))
    }

    #[inline(always)]
    fn clear(&self, required: Mask, store: &mut Store) -> Propagation {
        for (unseen, targets) in self.iter() {
            let confined = required & !store.union(unseen);
            if confined != 0 && confined & store.union(targets) != 0 {
                store.keep_in_all(targets, !confined)?;
            }
        }
        Ok(())
    }
}

/// A propagator whose required digits are cleared from the common peers of their places.
#[derive(Clone)]
pub(crate) struct WithPointing {
    pub propagator: Box<Propagator>,
    pub common_peers: CommonPeers,
}

impl Propagate for WithPointing {
    fn cells(&self) -> &[Position] {
        self.propagator.cells()
    }

    fn cost(&self) -> usize {
        self.propagator.cost() + self.common_peers.size() / 8
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        match self.propagator.narrow(store, scratch)? {
            0 => Ok(0),
            required => self.common_peers.clear(required, store).map(|()| 0),
        }
    }
}

/// Pointing from a house, which requires every digit.
#[derive(Clone)]
pub(crate) struct Pointing {
    pub cells: Vec<Position>,
    pub all_digits: Mask,
    pub common_peers: CommonPeers,
}

impl Propagate for Pointing {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + self.common_peers.size() / 2
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let fixed = super::distinct::Occurrences::of(&self.cells, store).fixed;
        self.common_peers.clear(self.all_digits & !fixed, store).map(|()| 0)
    }
}
