//! Entries for nodes, found by the node's first cell and its digit.

use crate::logic::{Topology, reason::Node};

pub(crate) struct ByStart<T> {
    lists: Vec<Vec<T>>,
    digits: usize,
}

impl<T: Clone> ByStart<T> {
    pub fn new(topology: &Topology) -> Self {
        Self {
            lists: vec![Vec::new(); topology.board.positions() * topology.digits()],
            digits: topology.digits(),
        }
    }

    pub fn add(&mut self, node: &Node, entry: T) {
        let slot = self.slot(node.cells.first().unwrap_or(0), node.digit);
        self.lists[slot].push(entry);
    }

    #[inline]
    pub fn at(&self, cell: usize, digit: u8) -> &[T] {
        &self.lists[self.slot(cell, digit)]
    }

    #[inline]
    fn slot(&self, cell: usize, digit: u8) -> usize {
        cell * self.digits + usize::from(digit - 1)
    }
}
