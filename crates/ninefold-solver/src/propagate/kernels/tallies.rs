//! How many of some cells hold a digit of each of several disjoint sets.

use crate::{
    model::{Position, Tally},
    propagate::{
        bits::{Mask, is_fixed},
        lists::Lists,
        sight::{Sight, Splitter},
        store::{Step, Store, ensure},
    },
};

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    digits: Mask,
    least: usize,
    most: usize,
    /// Whether no cell at all will do as well.
    optional: bool,
}

impl Quota {
    pub fn new(digits: Mask, tally: Tally) -> Self {
        let (least, most, optional) = match tally {
            Tally::Exactly(times) => (times, times, false),
            Tally::AtLeast(times) => (times, usize::MAX, false),
            Tally::NoneOrExactly(times) => (times, times, true),
        };
        Self { digits, least, most, optional }
    }
}

#[derive(Clone)]
pub(crate) struct Tallies {
    pub cells: Vec<Position>,
    /// The cells, in sets that each hold a digit at most once.
    parts: Lists<Position>,
    /// For each part, the other cells that see all of it, once these have been worked out.
    onlookers: Lists<Position>,
    pub quotas: Vec<Quota>,
    /// The digits of all the quotas.
    counted: Mask,
}

impl Tallies {
    pub fn new(cells: &[Position], quota: Quota, sight: &impl Splitter) -> Self {
        let mut parts = Lists::with_capacity(4, cells.len());
        sight.split(cells, |part| parts.push(part.iter().copied()));
        Self {
            cells: cells.to_vec(),
            parts,
            onlookers: Lists::default(),
            quotas: vec![quota],
            counted: quota.digits,
        }
    }

    /// The same quotas, with the cells split another way.
    pub fn regrouped(&self, splitter: &impl Splitter, sight: &Sight) -> Self {
        let mut tallies = Self::new(&self.cells, self.quotas[0], splitter);
        for part in tallies.parts.iter() {
            let sees_all = |&other: &Position| part.iter().all(|&cell| sight.sees(cell, other));
            tallies.onlookers.push(sight.seen_by(part[0]).filter(sees_all));
        }
        Self { quotas: self.quotas.clone(), counted: self.counted, ..tallies }
    }

    /// Takes on a quota if it is on the same cells and on other digits.
    pub fn absorb(&mut self, cells: &[Position], quota: Quota) -> bool {
        let fits = self.cells == cells && self.counted & quota.digits == 0 && quota.digits != 0;
        if fits {
            self.quotas.push(quota);
            self.counted |= quota.digits;
        }
        fits
    }

    /// Returns digits that some open cell must hold.
    pub fn narrow(&self, store: &mut Store) -> Step<Mask> {
        // The digits of the quotas that are still short, and how many more cells they need together.
        let (mut wanted, mut missing, mut required) = (0, 0, 0);
        let changes = store.trail().len();
        for quota in &self.quotas {
            let short_by = self.enforce(quota, store)?;
            wanted |= if short_by > 0 { quota.digits } else { 0 };
            required |= if short_by > 0 && is_fixed(quota.digits) { quota.digits } else { 0 };
            missing += short_by;
        }
        // After a change the counts are stale, and the kernel will run again.
        if self.quotas.len() > 1 && store.trail().len() == changes {
            self.share_cells(wanted, missing, store)?;
            if self.quotas[0].optional {
                required |= self.choose_quotas(store)?;
            }
        }
        Ok(required)
    }

    /// Applies one quota, and returns how many more cells it needs.
    #[inline(always)]
    fn enforce(&self, quota: &Quota, store: &mut Store) -> Step<usize> {
        let (mut sure, mut possible) = (0, 0);
        for part in self.parts.iter() {
            let mut holders = 0;
            for &cell in part {
                sure += usize::from(store.get(cell) & !quota.digits == 0);
                holders += usize::from(store.get(cell) & quota.digits != 0);
            }
            possible += if is_fixed(quota.digits) { holders.min(1) } else { holders };
        }
        if quota.optional && sure == 0 {
            if possible < quota.least || quota.most == 0 {
                store.keep_in_all(&self.cells, !quota.digits)?;
            }
            return Ok(0);
        }
        ensure(sure <= quota.most && possible >= quota.least)?;
        if sure == quota.most {
            for &cell in &self.cells {
                if store.get(cell) & !quota.digits != 0 {
                    store.keep(cell, !quota.digits)?;
                }
            }
        } else if possible == quota.least && sure < possible {
            // Every part that can hold the one digit does.
            for (part, onlookers) in self.parts.iter().zip(self.onlookers.iter()) {
                if is_fixed(quota.digits) && store.union(part) & quota.digits != 0 {
                    store.keep_in_all(onlookers, !quota.digits)?;
                }
            }
            for part in self.parts.iter() {
                let can_hold = |store: &Store, cell| store.get(cell) & quota.digits != 0;
                if !is_fixed(quota.digits) || part.iter().filter(|&&cell| can_hold(store, cell)).count() == 1
                {
                    for &cell in part {
                        store.keep(cell, if can_hold(store, cell) { quota.digits } else { Mask::MAX })?;
                    }
                }
            }
        }
        Ok(quota.least.saturating_sub(sure))
    }

    /// If the quotas that are short need all the cells that could help them, those hold nothing else.
    fn share_cells(&self, wanted: Mask, missing: usize, store: &mut Store) -> Step {
        let can_help = |domain: Mask| {
            domain & wanted != 0 && self.quotas.iter().all(|quota| domain & !quota.digits != 0)
        };
        let helpers = self.cells.iter().filter(|&&cell| can_help(store.get(cell))).count();
        ensure(helpers >= missing)?;
        if helpers == missing && missing > 0 {
            for &cell in &self.cells {
                if can_help(store.get(cell)) {
                    store.keep(cell, wanted)?;
                }
            }
        }
        Ok(())
    }

    /// If every cell falls under an all-or-nothing quota, the sizes of those in use add up to the number of
    /// cells. Returns the single digits that are in use.
    fn choose_quotas(&self, store: &mut Store) -> Step<Mask> {
        let (cells, anywhere) = (self.cells.len(), store.union(&self.cells));
        if cells >= 128
            || anywhere & !self.counted != 0
            || self.quotas.iter().any(|quota| !quota.optional || quota.most > cells)
        {
            return Ok(0);
        }
        let may_use = |quota: &Quota| anywhere & quota.digits != 0;
        let may_skip = |quota: &Quota| self.cells.iter().all(|&cell| store.get(cell) & !quota.digits != 0);
        // Sets of totals: what the quotas before each one can reach, and what those after it can complete.
        let mut reachable = [1u128; Mask::BITS as usize + 2];
        for (at, quota) in self.quotas.iter().enumerate() {
            let before = reachable[at];
            reachable[at + 1] = if may_use(quota) { before << quota.most } else { 0 }
                | if may_skip(quota) { before } else { 0 };
        }
        let (mut completable, mut unused, mut required) = (1u128 << cells, 0, 0);
        ensure(reachable[self.quotas.len()] & completable != 0)?;
        for (at, quota) in self.quotas.iter().enumerate().rev() {
            let using = if may_use(quota) { completable >> quota.most & reachable[at] } else { 0 };
            let skipping = if may_skip(quota) { completable & reachable[at] } else { 0 };
            unused |= if using == 0 { quota.digits } else { 0 };
            required |=
                if skipping == 0 && is_fixed(quota.digits) && quota.most > 0 { quota.digits } else { 0 };
            completable = using | skipping;
        }
        store.keep_in_all(&self.cells, !unused)?;
        for quota in self.quotas.iter().filter(|quota| quota.digits & required != 0) {
            self.enforce(&Quota { optional: false, ..*quota }, store)?;
        }
        Ok(required)
    }
}
