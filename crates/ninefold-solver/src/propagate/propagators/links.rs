//! Arc consistency for binary constraints: each neighbour of a cell keeps the digits that have a support in that cell.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::{Propagate, Scratch};
use crate::{
    model::{Position, Supports},
    propagate::{
        bits::{Mask, is_fixed, lowest, ones},
        domains::{Domains, Propagation},
        store::Store,
    },
};

/// The arcs of some binary constraints with one table and one source.
#[derive(Clone)]
pub(crate) struct Link {
    pub targets: ArrayVec<Position, 10>,
    pub supports: Arc<Supports>,
    /// From a target back to the source.
    pub backward: Arc<Supports>,
}

/// All the arcs that leave one cell.
#[derive(Clone)]
pub(crate) struct Links {
    pub source: Position,
    pub links: Vec<Link>,
}

impl Links {
    pub fn new(source: Position) -> Self {
        Self { source, links: Vec::new() }
    }

    pub fn add(&mut self, target: Position, supports: &Arc<Supports>, backward: &Arc<Supports>) {
        match self.links.last_mut() {
            Some(last) if Arc::ptr_eq(&last.supports, supports) && !last.targets.is_full() => {
                last.targets.push(target)
            }
            _ => {
                // Most cells have one or two.
                self.links.reserve_exact(if self.links.is_empty() { 2 } else { 0 });
                let (supports, backward) = (Arc::clone(supports), Arc::clone(backward));
                self.links.push(Link { targets: ArrayVec::from_iter([target]), supports, backward });
            }
        }
    }

    /// Each target with its link.
    pub fn arcs(&self) -> impl Iterator<Item = (Position, &Link)> {
        self.links.iter().flat_map(|link| link.targets.iter().map(move |&target| (target, link)))
    }

    pub fn arc_count(&self) -> usize {
        self.links.iter().map(|link| link.targets.len()).sum()
    }
}

impl Propagate for Links {
    fn cells(&self) -> &[Position] {
        std::slice::from_ref(&self.source)
    }

    fn cost(&self) -> usize {
        4 + 2 * self.arc_count()
    }

    #[inline(always)]
    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let domain = store.get(self.source);
        self.links
            .iter()
            .try_for_each(|link| store.keep_in_all(&link.targets, link.supports.of(domain)))
            .map(|()| 0)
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
