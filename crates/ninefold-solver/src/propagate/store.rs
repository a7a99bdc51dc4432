//! The candidates of every cell, and the trail of changes that led to them.
//!
//! The trail is both the queue of changes to pass on and the record that undoes them.

use super::{
    bits::Mask,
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
    trail: Vec<Change>,
    /// The cell that the latest conflict would have emptied, if it came about that way.
    pub emptied: Option<Position>,
}

impl Store {
    pub fn new(cells: usize, digits: u8) -> Self {
        let trail = Vec::with_capacity(cells * usize::from(digits) + 1);
        Self { domains: vec![1; cells.max(128)], cells, trail, emptied: None }
    }

    /// Starts afresh from these domains, as `prepare` narrows them.
    pub fn load(
        &mut self,
        domains: impl Iterator<Item = Mask>,
        prepare: impl FnOnce(&mut [Mask]) -> Propagation,
    ) -> Propagation {
        self.trail.clear();
        self.domains.iter_mut().zip(domains).for_each(|(own, domain)| *own = domain);
        prepare(&mut self.domains[..self.cells])?;
        ensure(!self.domains().contains(&0))
    }

    /// Puts a cell on the trail unchanged, so that its peers hear of it.
    pub fn mention(&mut self, cell: Position) {
        self.trail.push(Change { cell, before: self.get(cell), after: self.get(cell) });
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
        &self.trail
    }

    /// Sets a domain without recording it on the trail.
    pub fn overwrite(&mut self, cell: Position, domain: Mask) {
        self.domains[usize::from(cell)] = domain;
    }

    pub fn forget_trail(&mut self) {
        self.trail.clear();
    }

    /// Undoes all but the first `changes` changes.
    pub fn undo_to(&mut self, changes: usize) {
        for change in self.trail[changes..].iter().rev() {
            self.domains[usize::from(change.cell)] = change.before;
        }
        self.trail.truncate(changes);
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
        // A branch on whether anything changed could not be predicted.
        let changes = self.trail.len() + usize::from(before != after);
        self.trail.push(Change { cell, before, after });
        self.trail.truncate(changes);
        Ok(())
    }
}
