//! The candidates of every cell, and the trail of changes that led to them.
//!
//! The trail is both the queue of changes to pass on and the record that undoes them.

use super::{
    bits::{Mask, is_fixed},
    domains::{Conflict, Domains, Propagation, ensure},
};
use crate::model::Position;

/// Why a change was made.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Cause {
    #[default]
    Guess,
    /// This cell, which sees the changed one, was fixed.
    Peer(u32),
    Propagator(u32),
    Clause(u32),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub cell: Position,
    pub before: Mask,
    pub after: Mask,
}

/// No domain is ever empty: a change that would empty one is refused.
#[derive(Clone)]
pub(crate) struct Store {
    /// Padded, so that vectors can read a small board whole.
    domains: Vec<Mask>,
    cells: usize,
    /// Has room for every possible change and one more, so that recording needs no branch.
    trail: Vec<Change>,
    changes: usize,
    /// The cell that the latest conflict would have emptied, if it came about that way.
    pub emptied: Option<Position>,
}

impl Store {
    pub fn new(cells: usize, digits: u8) -> Self {
        let trail = vec![Change::default(); cells * usize::from(digits) + 1];
        Self { domains: vec![1; cells.max(128)], cells, trail, changes: 0, emptied: None }
    }

    /// Starts afresh from these domains, as `prepare` narrows them. Cells that are fixed by then go on the trail, so that
    /// their peers hear of them.
    pub fn load(
        &mut self,
        domains: impl Iterator<Item = Mask>,
        prepare: impl FnOnce(&mut [Mask]) -> Propagation,
    ) -> Propagation {
        self.changes = 0;
        self.domains.iter_mut().zip(domains).for_each(|(own, domain)| *own = domain);
        prepare(&mut self.domains[..self.cells])?;
        for (cell, &domain) in (0..).zip(&self.domains[..self.cells]) {
            ensure(domain != 0)?;
            self.trail[self.changes] = Change { cell, before: domain, after: domain };
            self.changes += usize::from(is_fixed(domain));
        }
        Ok(())
    }

    pub fn domains(&self) -> &[Mask] {
        &self.domains[..self.cells]
    }

    /// The first 128 domains, with any value past the last cell.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn padded(&self) -> &[Mask] {
        &self.domains[..128]
    }

    #[inline(always)]
    pub fn trail(&self) -> &[Change] {
        &self.trail[..self.changes]
    }

    /// Sets a domain without recording it on the trail.
    pub fn overwrite(&mut self, cell: Position, domain: Mask) {
        self.domains[usize::from(cell)] = domain;
    }

    pub fn forget_trail(&mut self) {
        self.changes = 0;
    }

    /// Undoes all but the first `changes` changes.
    pub fn undo_to(&mut self, changes: usize) {
        for change in self.trail[changes..self.changes].iter().rev() {
            self.domains[usize::from(change.cell)] = change.before;
        }
        self.changes = changes;
    }
}

impl Domains for Store {
    #[inline(always)]
    fn get(&self, cell: Position) -> Mask {
        self.domains[usize::from(cell)]
    }

    #[inline(always)]
    fn keep(&mut self, cell: Position, allowed: Mask) -> Propagation {
        let domain = &mut self.domains[usize::from(cell)];
        let (before, after) = (*domain, *domain & allowed);
        if after == 0 {
            self.emptied = Some(cell);
            return Err(Conflict);
        }
        *domain = after;
        self.trail[self.changes] = Change { cell, before, after };
        self.changes += usize::from(before != after);
        Ok(())
    }
}
