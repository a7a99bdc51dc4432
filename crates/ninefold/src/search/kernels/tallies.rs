//! How many of some cells hold a digit of each of several disjoint sets.

use crate::{
    model::{Position, Tally},
    search::{
        bits::Mask,
        store::{Step, Store, ensure},
    },
};

#[derive(Clone, Copy)]
pub(in crate::search) struct Quota {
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
pub(in crate::search) struct Tallies {
    pub cells: Vec<Position>,
    pub quotas: Vec<Quota>,
}

impl Tallies {
    pub fn new(cells: &[Position], quota: Quota) -> Self {
        Self { cells: cells.to_vec(), quotas: vec![quota] }
    }

    pub fn accepts(&self, cells: &[Position], quota: Quota) -> bool {
        self.cells == cells && self.quotas.iter().all(|other| other.digits & quota.digits == 0)
    }

    pub fn add(&mut self, quota: Quota) {
        self.quotas.push(quota);
    }

    pub fn propagate(&self, store: &mut Store) -> Step {
        // The digits of the quotas that are still short, and how many more cells they need together.
        let (mut wanted, mut missing) = (0, 0);
        let changes = store.trail().len();
        for quota in &self.quotas {
            let short_by = self.enforce(quota, store)?;
            wanted |= if short_by > 0 { quota.digits } else { 0 };
            missing += short_by;
        }
        // After a change the counts are stale, and the kernel will run again.
        if missing == 0 || self.quotas.len() == 1 || store.trail().len() != changes {
            return Ok(());
        }
        let can_help = |domain: Mask| {
            domain & wanted != 0 && self.quotas.iter().all(|quota| domain & !quota.digits != 0)
        };
        let helpers = self.cells.iter().filter(|&&cell| can_help(store.get(cell))).count();
        if helpers <= missing {
            ensure(helpers == missing)?;
            for &cell in &self.cells {
                if can_help(store.get(cell)) {
                    store.keep(cell, wanted)?;
                }
            }
        }
        Ok(())
    }

    /// The cells that must, and the cells that may, hold a digit of the quota.
    #[inline(always)]
    fn count(&self, quota: &Quota, store: &Store) -> (usize, usize) {
        self.cells.iter().map(|&cell| store.get(cell)).fold((0, 0), |(sure, possible), domain| {
            (
                sure + usize::from(domain & !quota.digits == 0),
                possible + usize::from(domain & quota.digits != 0),
            )
        })
    }

    /// Applies one quota, and returns how many more cells it needs.
    #[inline(always)]
    fn enforce(&self, quota: &Quota, store: &mut Store) -> Step<usize> {
        let (sure, possible) = self.count(quota, store);
        if quota.optional && sure == 0 {
            if possible < quota.least || quota.most == 0 {
                store.keep_in_all(&self.cells, !quota.digits)?;
            }
            return Ok(0);
        }
        ensure(sure <= quota.most && possible >= quota.least)?;
        if sure < possible && (sure == quota.most || possible == quota.least) {
            let allowed = if sure == quota.most { !quota.digits } else { quota.digits };
            for &cell in &self.cells {
                if store.get(cell) & allowed != 0 {
                    store.keep(cell, allowed)?;
                }
            }
            return Ok(0);
        }
        Ok(quota.least.saturating_sub(sure))
    }
}
