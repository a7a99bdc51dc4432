//! A digit that must be among some cells cannot be in a cell that sees all its places there.

use super::{Kernel, Scratch};
use crate::{
    model::Position,
    propagate::{
        bits::Mask,
        lists::Lists,
        sight::Sight,
        store::{Step, Store},
    },
};

/// The outside cells that see several of a set of cells, grouped by which of them they see.
#[derive(Clone)]
pub(crate) struct Shadows {
    /// Two lists for each shadow: the cells of the set that it does not see, then its own cells.
    lists: Lists<Position>,
}

impl Shadows {
    pub const MAX_CELLS: usize = 32;

    /// Returns `None` if there is no shadow.
    pub fn of(cells: &[Position], sight: &Sight) -> Option<Self> {
        if cells.len() > Self::MAX_CELLS {
            return None;
        }
        let mut shaded: Vec<(u32, Position)> = Vec::with_capacity(64);
        sight.each_seen_twice(cells, |other| {
            let subset =
                cells.iter().rev().fold(0, |subset, &cell| subset << 1 | u32::from(sight.sees(other, cell)));
            shaded.push((subset, other));
        });
        shaded.sort_unstable();
        let mut lists = Lists::with_capacity(16, 64);
        for shadow in shaded.chunk_by(|a, b| a.0 == b.0) {
            let unseen = cells.iter().enumerate().filter(|(at, _)| shadow[0].0 >> at & 1 == 0);
            lists.push(unseen.map(|(_, &cell)| cell));
            lists.push(shadow.iter().map(|&(_, cell)| cell));
        }
        (!shaded.is_empty()).then_some(Self { lists })
    }

    /// Keeps the shaded cells that are `wanted`, given the cells of the set that they do not see.
    pub fn filtered(&self, wanted: impl Fn(&[Position], Position) -> bool) -> Option<Self> {
        let mut lists = Lists::default();
        for (unseen, shaded) in self.iter() {
            let kept: Vec<Position> = shaded.iter().copied().filter(|&cell| wanted(unseen, cell)).collect();
            if !kept.is_empty() {
                lists.push(unseen.iter().copied());
                lists.push(kept);
            }
        }
        (lists.len() > 0).then_some(Self { lists })
    }

    pub fn size(&self) -> usize {
        self.lists.total()
    }

    /// For each shadow, the cells of the set that it does not see, and its own cells.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&[Position], &[Position])> {
        (0..self.lists.len() / 2).map(|shadow| (&self.lists[2 * shadow], &self.lists[2 * shadow + 1]))
    }

    #[inline(always)]
    fn clear(&self, required: Mask, store: &mut Store) -> Step {
        for (unseen, shaded) in self.iter() {
            let confined = required & !store.union(unseen);
            if confined != 0 {
                store.keep_in_all(shaded, !confined)?;
            }
        }
        Ok(())
    }
}

/// A kernel whose required digits are cleared from its shadows.
#[derive(Clone)]
pub(crate) struct Shadowed {
    pub kernel: Box<Kernel>,
    pub shadows: Shadows,
}

impl Shadowed {
    pub fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Step {
        match self.kernel.narrow(store, scratch)? {
            0 => Ok(()),
            required => self.shadows.clear(required, store),
        }
    }
}

/// The shadows of a house.
#[derive(Clone)]
pub(crate) struct Pointing {
    pub cells: Vec<Position>,
    pub all_digits: Mask,
    pub shadows: Shadows,
}

impl Pointing {
    pub fn propagate(&self, store: &mut Store) -> Step {
        let fixed = super::distinct::Census::of(&self.cells, store).fixed;
        self.shadows.clear(self.all_digits & !fixed, store)
    }
}
