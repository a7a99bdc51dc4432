//! Naked and hidden singles for all the all-different groups of a small board, as one step of the engine. They are most
//! of what propagation does, and need neither the queue nor a call for each house.

#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(target_arch = "x86_64")]
mod shuffle;
#[cfg(test)]
mod tests;

use super::{
    bits::{Mask, ones, placed, when},
    domains::{Domains, Propagation, ensure},
    lists::Lists,
    store::Store,
};
use crate::model::Position;

/// What four vectors and two hold, less a lane of each for padding.
const MOST_CELLS: usize = 127;
const MOST_GROUPS: usize = 63;
/// These bound the time of [`sweep_singles`], which consults no limits.
const MOST_SWEPT_GROUPS: usize = 2000;
const MOST_SWEEPS: usize = 16;

/// A bit for each group.
pub(crate) type GroupSet = u64;

pub(crate) struct Singles {
    all_groups: GroupSet,
    groups_of: [GroupSet; MOST_CELLS],
    kernel: Kernel,
}

/// All reach the same fixpoint, so a search does not depend on the processor.
enum Kernel {
    /// The cells of each group.
    Portable(Lists<Position>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Box<lanes::Lanes<fearless_simd::Avx2>>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Box<lanes::Lanes<fearless_simd::Avx512>>),
}

impl Kernel {
    fn portable(groups: &[&[Position]]) -> Self {
        let mut lists = Lists::with_capacity(groups.len(), 9 * groups.len());
        groups.iter().for_each(|group| lists.push(group.iter().copied()));
        Self::Portable(lists)
    }

    fn best(groups: &[&[Position]]) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = fearless_simd::Level::new().as_avx512() {
            return Self::Avx512(Box::new(lanes::Lanes::new(simd, groups)));
        } else if let Some(simd) = fearless_simd::Level::new().as_avx2() {
            return Self::Avx2(Box::new(lanes::Lanes::new(simd, groups)));
        }
        Self::portable(groups)
    }
}

impl Singles {
    /// The work of one call, in the meter's units.
    pub const COST: usize = 80;

    /// The first `house_count` groups are houses, and `allowed` tells what each cell may hold. Returns `None` if the
    /// groups or their digits do not fit the lanes.
    pub fn new(stated: &[&[Position]], house_count: usize, allowed: &[Option<Mask>]) -> Option<Self> {
        Self::with_kernel(stated, house_count, allowed, Kernel::best)
    }

    fn with_kernel(
        stated: &[&[Position]],
        house_count: usize,
        allowed: &[Option<Mask>],
        kernel: impl Fn(&[&[Position]]) -> Kernel,
    ) -> Option<Self> {
        let fits = |&cell: &Position| {
            usize::from(cell) < MOST_CELLS && allowed[usize::from(cell)].unwrap_or(0) >> 16 == 0
        };
        let (mut groups, mut groups_of) = (Vec::with_capacity(MOST_GROUPS), [0; MOST_CELLS]);
        let mut houses: GroupSet = 0;
        for (at, &group) in stated.iter().enumerate() {
            group.iter().all(fits).then_some(())?;
            // A house covers the groups that lie within it.
            if group.iter().fold(houses, |houses, &cell| houses & groups_of[usize::from(cell)]) == 0 {
                (groups.len() < MOST_GROUPS).then_some(())?;
                group.iter().for_each(|&cell| groups_of[usize::from(cell)] |= 1 << groups.len());
                houses |= GroupSet::from(at < house_count) << groups.len();
                groups.push(group);
            }
        }
        (!groups.is_empty()).then(|| Self {
            all_groups: (1 << groups.len()) - 1,
            groups_of,
            kernel: kernel(&groups),
        })
    }

    pub fn all_groups(&self) -> GroupSet {
        self.all_groups
    }

    #[inline(always)]
    pub fn groups_of(&self, cell: usize) -> GroupSet {
        self.groups_of.get(cell).copied().unwrap_or(0)
    }

    /// Goes on to a fixpoint. Only the groups that are `due` have changed since the last one.
    pub fn propagate(&self, store: &mut Store, mut due: GroupSet) -> Propagation {
        match &self.kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(lanes) => lanes.propagate(store),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(lanes) => lanes.propagate(store),
            Kernel::Portable(groups) => {
                while due != 0 {
                    for group in ones(due) {
                        due &= !(1 << group);
                        let cells = &groups[group];
                        let census = Census::of(cells, store.domains())?;
                        for &cell in if census.removes { cells } else { &[] } {
                            let (domain, left) = (store.get(cell), census.leaves(store.get(cell)));
                            store.keep(cell, left)?;
                            due |= if left == domain { 0 } else { self.groups_of(cell.into()) };
                        }
                    }
                }
                Ok(())
            }
        }
    }
}

/// The singles of one group.
struct Census {
    /// The digits of its fixed cells.
    taken: Mask,
    /// The digits that it must hold in their one place.
    hidden: Mask,
    /// Whether those remove anything.
    removes: bool,
    /// Whether all its cells are fixed.
    is_full: bool,
}

impl Census {
    #[inline(always)]
    fn of(cells: &[Position], domains: &[Mask]) -> Propagation<Self> {
        let (mut once, mut twice, mut taken, mut clashes) = (0, 0, 0, 0);
        for &cell in cells {
            let domain = domains[usize::from(cell)];
            let digit = placed(domain);
            (once, twice) = (once | domain, twice | (once & domain));
            (taken, clashes) = (taken | digit, clashes | (taken & digit));
        }
        let digits = once.count_ones() as usize;
        ensure(clashes == 0 && digits >= cells.len())?;
        let hidden = when(digits == cells.len(), once & !twice & !taken);
        Ok(Self {
            taken,
            hidden,
            removes: hidden | (taken & twice) != 0,
            is_full: taken == once && twice == 0,
        })
    }

    /// What is left of one cell's domain: nothing, if two digits need the cell.
    #[inline(always)]
    fn leaves(&self, domain: Mask) -> Mask {
        let needed = domain & self.hidden;
        let free = domain & !self.taken | placed(domain);
        placed(needed) | when(needed == 0, free)
    }
}

/// The singles that givens cause on a large board, group by group. Most groups change in the first sweeps, and a queue
/// would only add branches. It stops once few do, and may leave a domain empty.
///
/// `swept` gets the domains from before the last sweep, if there is one: the digits fixed there have left their groups.
pub(super) fn sweep_singles(
    groups: &Lists<Position>,
    domains: &mut [Mask],
    swept: &mut Vec<Mask>,
) -> Propagation {
    if groups.len() > MOST_SWEPT_GROUPS {
        return Ok(());
    }
    let mut open = Vec::from_iter(groups.iter());
    for _ in 0..MOST_SWEEPS {
        domains.clone_into(swept);
        let (mut changed, mut kept) = (0, 0);
        for at in 0..open.len() {
            let group = open[at];
            let census = Census::of(group, domains)?;
            open[kept] = group;
            kept += usize::from(!census.is_full);
            if census.removes {
                for &cell in group {
                    domains[usize::from(cell)] = census.leaves(domains[usize::from(cell)]);
                }
                changed += 1;
            }
        }
        open.truncate(kept);
        if 8 * changed <= groups.len() {
            break;
        }
    }
    Ok(())
}
