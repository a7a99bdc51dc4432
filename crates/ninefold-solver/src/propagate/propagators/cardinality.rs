//! The global cardinality constraint, by counting: how many of some cells hold a digit of each of several disjoint
//! sets.

use fearless_simd::dispatch;

use super::{Propagate, Scratch, distinct::Occurrences};
use crate::{
    digits::Digits,
    model::{Automaton, Position, Tally},
    peers::Peers,
    propagate::{
        bits::{Mask, is_fixed},
        cliques::Splitter,
        domains::{Domains, Propagation, ensure},
        lists::Lists,
        store::Store,
    },
};

/// Bounds on how many cells hold one of `digits`: an among constraint.
#[derive(Clone, Copy)]
pub(crate) struct Quota {
    digits: Mask,
    least: usize,
    most: usize,
    /// Whether a count of zero is allowed too.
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

    /// Its digits, if it has several.
    fn set(&self) -> Mask {
        if is_fixed(self.digits) { 0 } else { self.digits }
    }

    /// Narrows `cells`, and returns how many more of them must take a counted digit. `parts` splits them into sets of
    /// mutual peers, and `common_peers`, unless it is empty, has the cells that see all of each part.
    #[inline(always)]
    pub fn enforce<'a, D: Domains>(
        &self,
        cells: &[Position],
        parts: impl Iterator<Item = &'a [Position]> + Clone,
        common_peers: impl Iterator<Item = &'a [Position]>,
        store: &mut D,
    ) -> Propagation<usize> {
        let (mut sure, mut possible) = (0, 0);
        for &cell in cells {
            sure += usize::from(store.get(cell) & !self.digits == 0);
            possible += usize::from(store.get(cell) & self.digits != 0);
        }
        if is_fixed(self.digits) {
            possible = parts.clone().filter(|part| store.union(part) & self.digits != 0).count();
        }
        self.conclude((sure, possible), cells, parts, common_peers, store)
    }

    /// [`Self::enforce`], given how many cells surely hold a counted digit and how many can. They may have been counted
    /// on wider domains.
    #[inline(always)]
    fn conclude<'a, D: Domains>(
        &self,
        (sure, possible): (usize, usize),
        cells: &[Position],
        parts: impl Iterator<Item = &'a [Position]> + Clone,
        common_peers: impl Iterator<Item = &'a [Position]>,
        store: &mut D,
    ) -> Propagation<usize> {
        if self.optional && sure == 0 {
            if possible > 0 && (possible < self.least || self.most == 0) {
                store.keep_in_all(cells, !self.digits)?;
            }
            return Ok(0);
        }
        ensure(sure <= self.most && possible >= self.least)?;
        if sure == possible {
            return Ok(0);
        } else if sure == self.most {
            for &cell in cells {
                if store.get(cell) & !self.digits != 0 {
                    store.keep(cell, !self.digits)?;
                }
            }
        } else if possible == self.least {
            // Every part that can hold the one digit does.
            for (part, common_peers) in parts.clone().zip(common_peers) {
                if is_fixed(self.digits) && store.union(part) & self.digits != 0 {
                    store.keep_in_all(common_peers, !self.digits)?;
                }
            }
            for part in parts.clone() {
                let can_hold = |store: &D, cell| store.get(cell) & self.digits != 0;
                if !is_fixed(self.digits) || part.iter().filter(|&&cell| can_hold(store, cell)).count() == 1 {
                    for &cell in part {
                        store.keep(cell, if can_hold(store, cell) { self.digits } else { Mask::MAX })?;
                    }
                }
            }
        }
        Ok(self.least.saturating_sub(sure))
    }
}

/// For each digit, the parts that hold it and those that can. One pass serves all the quotas of a
/// single digit.
#[derive(Default)]
struct Census {
    sure: [u16; Mask::BITS as usize],
    possible: [u16; Mask::BITS as usize],
}

impl Census {
    #[inline(always)]
    fn of(parts: &Lists<Position>, store: &Store) -> Self {
        let mut census = Self::default();
        for part in parts.iter() {
            let Occurrences { anywhere, fixed, .. } = Occurrences::of(part, store);
            for bit in 0..Mask::BITS as usize {
                census.sure[bit] += u16::from(fixed & 1 << bit != 0);
                census.possible[bit] += u16::from(anywhere & 1 << bit != 0);
            }
        }
        census
    }

    /// Returns `None` unless the quota is of one digit.
    #[inline(always)]
    fn counts(&self, quota: &Quota) -> Option<(usize, usize)> {
        let bit = quota.digits.is_power_of_two().then(|| quota.digits.ilog2() as usize)?;
        Some((self.sure[bit].into(), self.possible[bit].into()))
    }
}

#[derive(Clone)]
pub(crate) struct Cardinality {
    pub cells: Vec<Position>,
    /// The cells, in sets that each hold a digit at most once.
    parts: Lists<Position>,
    /// For each part, the other cells that see all of it, once these have been worked out.
    common_peers: Lists<Position>,
    pub quotas: Vec<Quota>,
    /// The digits of all the quotas.
    counted: Mask,
    /// The digits of those that count several.
    in_sets: Mask,
}

impl Cardinality {
    pub fn new(cells: &[Position], quota: Quota, peers: &impl Splitter) -> Self {
        let mut parts = Lists::with_capacity(4, cells.len());
        peers.split(cells, |part| parts.push(part.iter().copied()));
        Self {
            cells: cells.to_vec(),
            parts,
            common_peers: Lists::default(),
            quotas: vec![quota],
            counted: quota.digits,
            in_sets: quota.set(),
        }
    }

    /// The same quotas, with the cells split another way.
    pub fn regrouped(&self, splitter: &impl Splitter, peers: &Peers) -> Self {
        let mut cardinality = Self::new(&self.cells, self.quotas[0], splitter);
        for part in cardinality.parts.iter() {
            let sees_all = |&other: &Position| part.iter().all(|&cell| peers.sees(cell, other));
            cardinality
                .common_peers
                .push(peers[usize::from(part[0])].iter().map(|peer| peer as Position).filter(sees_all));
        }
        Self { quotas: self.quotas.clone(), counted: self.counted, in_sets: self.in_sets, ..cardinality }
    }

    /// Takes on a quota if it is on the same cells and on other digits.
    pub fn absorb(&mut self, cells: &[Position], quota: Quota) -> bool {
        let fits =
            self.cells == cells && self.counted & quota.digits == 0 && quota.digits != 0 && self.counted != 0;
        if fits {
            self.quotas.push(quota);
            self.counted |= quota.digits;
            self.in_sets |= quota.set();
        }
        fits
    }

    /// The digits and the count of each quota that is in play, if all the digits `in_play` fall under ones that are met
    /// exactly or not at all.
    pub fn all_or_nothing(&self, in_play: Mask) -> Option<Vec<(Mask, usize)>> {
        let quotas = self.quotas.iter().filter(|quota| quota.digits & in_play != 0);
        (in_play & !self.counted == 0 && quotas.clone().all(|quota| quota.optional && quota.most > 0))
            .then(|| quotas.map(|quota| (quota.digits, quota.most)).collect())
    }

    /// The same constraint on at most 15 cells with these domains. A state has four bits of count for each quota.
    pub fn automaton(&self, domains: &[Digits]) -> Automaton {
        let tally = |_, &counts: &u128, digit: u8| {
            let quota = self.quotas.iter().position(|quota| Digits(quota.digits).contains(digit));
            Some(counts + quota.map_or(0, |at| 1 << (4 * at)))
        };
        Automaton::unrolled(domains, [0], tally, |counts| {
            self.quotas.iter().enumerate().all(|(at, quota)| {
                let count = counts.unbounded_shr(4 * at as u32) as usize & 15;
                (quota.least..=quota.most).contains(&count) || quota.optional && count == 0
            })
        })
    }

    #[inline(always)]
    fn enforce(&self, quota: &Quota, store: &mut Store) -> Propagation<usize> {
        quota.enforce(&self.cells, self.parts.iter(), self.common_peers.iter(), store)
    }

    /// If the quotas that are short need all the cells that could help them, those hold nothing else.
    fn share_cells(&self, wanted: Mask, missing: usize, store: &mut Store) -> Propagation {
        let can_help = |domain: Mask| {
            let is_sure =
                || domain & self.in_sets != 0 && self.quotas.iter().any(|quota| domain & !quota.digits == 0);
            (domain & wanted != 0) & !is_fixed(domain) && !is_sure()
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
    fn choose_quotas(&self, census: &Census, store: &mut Store) -> Propagation<Mask> {
        let (cells, anywhere) = (self.cells.len(), store.union(&self.cells));
        if cells >= 128
            || anywhere & !self.counted != 0
            || self.quotas.iter().any(|quota| !quota.optional || quota.most > cells)
        {
            return Ok(0);
        }
        let may_use = |quota: &Quota| anywhere & quota.digits != 0;
        let may_skip = |quota: &Quota| match census.counts(quota) {
            Some((sure, _)) => sure == 0,
            None => self.cells.iter().all(|&cell| store.get(cell) & !quota.digits != 0),
        };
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

impl Propagate for Cardinality {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + self.cells.len() * self.quotas.len()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        // The digits of the quotas that are still short, and how many more cells they need together.
        let (mut wanted, mut missing, mut required) = (0, 0, 0);
        let changes = store.trail().len();
        let has_single_digits = self.counted != self.in_sets;
        let census = if has_single_digits {
            dispatch!(scratch.level, _ => Census::of(&self.parts, store))
        } else {
            Census::default()
        };
        for quota in &self.quotas {
            let short_by = match census.counts(quota) {
                Some(counts) => {
                    quota.conclude(counts, &self.cells, self.parts.iter(), self.common_peers.iter(), store)
                }
                None => self.enforce(quota, store),
            }?;
            wanted |= if short_by > 0 { quota.digits } else { 0 };
            required |= if short_by > 0 && is_fixed(quota.digits) { quota.digits } else { 0 };
            missing += short_by;
        }
        // After a change the counts are stale, and the propagator will run again.
        if self.quotas.len() > 1 && store.trail().len() == changes {
            self.share_cells(wanted, missing, store)?;
            if self.quotas[0].optional {
                required |= self.choose_quotas(&census, store)?;
            }
        }
        Ok(required)
    }
}
