//! Constructive disjunction: each branch is propagated by itself and undone, and a cell keeps the digits that some
//! branch leaves it.

use std::sync::Arc;

use super::{Propagate, Propagator, Scratch};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed},
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

/// Constraints that hold together.
#[derive(Default)]
pub(crate) struct Branch {
    /// The unary constraints. They go first, since most branches fail by them.
    pub limits: Vec<(Position, Mask)>,
    /// The all-different constraints, whose forward checking the engine does only outside branches.
    pub groups: Vec<Vec<Position>>,
    pub propagators: Vec<Propagator>,
    /// The most times to run them all. A fixpoint could take time exponential in the depth of nesting.
    pub rounds: usize,
}

impl Branch {
    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation {
        self.limits.iter().try_for_each(|&(cell, digits)| store.keep(cell, digits))?;
        for _ in 0..self.rounds {
            let changes = store.trail().len();
            self.groups.iter().try_for_each(|group| clear_fixed_digits(group, store))?;
            self.propagators.iter().try_for_each(|propagator| propagator.narrow(store, scratch).map(drop))?;
            if store.trail().len() == changes {
                break;
            }
        }
        Ok(())
    }

    fn cost(&self) -> usize {
        let groups = self.groups.iter().map(|group| group.len().pow(2) / 2);
        2 + self.limits.len() + groups.chain(self.propagators.iter().map(Propagator::cost)).sum::<usize>()
    }
}

/// Forward checking of all-different.
pub(crate) fn clear_fixed_digits(cells: &[Position], store: &mut impl Domains) -> Propagation {
    for &cell in cells {
        if is_fixed(store.get(cell)) {
            store.clear_around(cell, store.get(cell), cells)?;
        }
    }
    Ok(())
}

#[derive(Clone)]
pub(crate) struct AnyOf {
    cells: Vec<Position>,
    branches: Arc<[Branch]>,
    cost: usize,
}

impl AnyOf {
    pub fn new(cells: &[Position], branches: Vec<Branch>) -> Self {
        let cost = branches.iter().map(Branch::cost).sum();
        Self { cells: cells.to_vec(), branches: branches.into(), cost }
    }
}

impl Propagate for AnyOf {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        self.cost
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        let mut narrowed = scratch.spare_lists.pop().unwrap_or_default();
        let result = narrow_any_of(&self.branches, store, &mut narrowed, |branch, store| {
            branch.propagate(store, scratch)
        });
        scratch.spare_lists.push(narrowed);
        result.map(|()| 0)
    }
}

/// Keeps the digits that `propagate` leaves in some branch. `narrowed` is working space, and comes and goes empty.
#[inline(always)]
pub(crate) fn narrow_any_of<B>(
    branches: &[B],
    store: &mut Store,
    narrowed: &mut Vec<(Position, Mask)>,
    mut propagate: impl FnMut(&B, &mut Store) -> Propagation,
) -> Propagation {
    // `narrowed` has the cells that every branch so far has narrowed, with the digits that some have left.
    let (changes, mut is_possible) = (store.trail().len(), false);
    for branch in branches {
        if propagate(branch, store).is_ok() {
            if !std::mem::replace(&mut is_possible, true) {
                narrowed.extend(store.trail()[changes..].iter().map(|change| (change.cell, 0)));
            }
            narrowed.iter_mut().for_each(|(cell, left)| *left |= store.get(*cell));
        }
        store.undo_to(changes);
        narrowed.retain(|&(cell, left)| store.get(cell) != left);
        if is_possible && narrowed.is_empty() {
            break;
        }
    }
    store.emptied = None;
    narrowed.drain(..).try_for_each(|(cell, left)| store.keep(cell, left)).and(ensure(is_possible))
}
