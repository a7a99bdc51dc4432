//! Arc consistency for binary constraints: each neighbour of a cell keeps the digits that have a support in that cell.

use std::sync::Arc;

use super::{Propagate, Scratch};
use crate::{
    model::{Position, Supports},
    propagate::{
        bits::{Mask, is_fixed, lowest, ones},
        domains::{Domains, Propagation},
        store::Store,
    },
};

/// One arc of a binary constraint.
#[derive(Clone)]
pub(crate) struct Link {
    pub target: Position,
    pub supports: Arc<Supports>,
    /// From the target back to the source.
    pub backward: Arc<Supports>,
}

/// All the arcs that leave one cell.
#[derive(Clone)]
pub(crate) struct Links {
    pub source: Position,
    pub links: Vec<Link>,
}

impl Propagate for Links {
    fn cells(&self) -> &[Position] {
        std::slice::from_ref(&self.source)
    }

    fn cost(&self) -> usize {
        4 + 2 * self.links.len()
    }

    #[inline(always)]
    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let domain = store.get(self.source);
        self.links.iter().try_for_each(|link| store.keep(link.target, link.supports.of(domain))).map(|()| 0)
    }
}

/// Removes nothing, but reports the digits that one of the two cells of a binary constraint must hold, for pointing.
#[derive(Clone)]
pub(crate) struct PairDigits {
    pub cells: [Position; 2],
    pub supports: Arc<Supports>,
}

impl Propagate for PairDigits {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + 2 * self.cells.len()
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let (first, second) = (store.get(self.cells[0]), store.get(self.cells[1]));
        if is_fixed(first) || is_fixed(second) {
            return Ok(0);
        }
        // A required digit is in every allowed pair, so any one pair names the suspects.
        let suspects = lowest(first) | lowest(self.supports.of(lowest(first)) & second);
        let avoidable = |digit: Mask| self.supports.of(first & !digit) & second & !digit != 0;
        Ok(ones(suspects).map(|bit| 1 << bit).filter(|&digit| !avoidable(digit)).sum())
    }
}
