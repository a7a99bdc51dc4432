//! The peer graph, for the search and the logic. Two cells are peers, or *see* each other, if they can never hold the
//! same digit.

use std::ops::Deref;

use crate::cell_set::CellSet;

/// An adjacency matrix of bits, which reads as a slice of each cell's peers. No cell sees itself.
#[derive(Clone, Debug)]
pub struct Peers(Vec<CellSet>);

impl Peers {
    /// No cell sees another yet.
    pub fn new(cells: usize) -> Self {
        Self(vec![CellSet::new(); cells])
    }

    /// Records that the cells all see each other.
    #[inline]
    pub fn add_group(&mut self, group: &CellSet) {
        for cell in group.iter() {
            self.0[cell] |= group;
            self.0[cell].remove(cell);
        }
    }

    /// Records that two cells see each other.
    #[inline]
    pub fn add_pair(&mut self, cell: impl Into<usize>, other: impl Into<usize>) {
        let (cell, other) = (cell.into(), other.into());
        self.0[cell].insert(other);
        self.0[other].insert(cell);
    }

    /// Whether the two are peers.
    #[inline(always)]
    pub fn sees(&self, cell: impl Into<usize>, other: impl Into<usize>) -> bool {
        self.0[cell.into()].contains(other.into())
    }

    /// Whether the cells are a clique, so that their digits all differ.
    #[inline]
    pub fn all_see(&self, cells: &[impl Into<usize> + Copy]) -> bool {
        cells.iter().enumerate().all(|(at, &cell)| cells[..at].iter().all(|&other| self.sees(cell, other)))
    }

    /// The other cells that see at least two of these.
    pub(crate) fn seen_twice(&self, cells: &[impl Into<usize> + Copy]) -> CellSet {
        let (mut once, mut twice) = (CellSet::new(), CellSet::new());
        for &cell in cells {
            twice |= &(&once & &self.0[cell.into()]);
            once |= &self.0[cell.into()];
        }
        cells.iter().for_each(|&cell| twice.remove(cell.into()));
        twice
    }
}

impl Deref for Peers {
    type Target = [CellSet];

    #[inline]
    fn deref(&self) -> &[CellSet] {
        &self.0
    }
}
