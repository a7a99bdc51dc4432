//! A lunchbox, by constructive disjunction over the places of its *crusts*, the smallest digit and the largest: the
//! digits between them add up to a total. All its digits differ.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, between, largest, lowest, smallest, up_to},
        domains::{Domains, Propagation, ensure},
        propagators::{
            Scratch, room,
            totals::{Effort, narrow_stretch},
        },
    },
};

pub(super) struct Lunchbox<'a> {
    pub cells: &'a [Position],
    pub total: i64,
    /// What each digit counts for beyond its index.
    pub offset: i64,
    pub effort: Effort,
}

/// The digits that may be the smallest, and those that may be the largest.
#[derive(Clone, Copy)]
struct Crusts {
    low: Mask,
    high: Mask,
}

impl Crusts {
    fn inside(self) -> Mask {
        between(smallest(self.low) + 1, largest(self.high) - 1)
    }

    /// Those that leave room for all the cells, with each of these domains inside them.
    fn around(self, domains: impl Iterator<Item = Mask>, length: i64) -> Option<Self> {
        let narrow = |crusts: Self, domain| Self {
            low: crusts.low & up_to(largest(domain) - 1),
            high: crusts.high & !up_to(smallest(domain)),
        };
        let Self { low, high } = domains.fold(self, narrow);
        let low = low & up_to(largest(high) + 1 - length);
        (low != 0).then(|| Self { low, high: high & !up_to(smallest(low) + length - 2) })
    }
}

impl Lunchbox<'_> {
    pub fn propagate(&self, store: &mut impl Domains, scratch: &mut Scratch) -> Propagation {
        let length = self.cells.len();
        ensure(length <= Mask::BITS as usize)?;
        let (domains, rest) = room(&mut scratch.masks, 3 * length).split_at_mut(length);
        let (kept, placed) = rest.split_at_mut(length);
        domains.iter_mut().zip(self.cells).for_each(|(domain, &cell)| *domain = store.get(cell));
        kept.fill(0);
        let crusts = Self::crusts(domains);
        for left in (0..length).filter(|&left| domains[left] & (crusts.low | crusts.high) != 0) {
            let (mut least, mut most, mut total) = (0, 0, self.total);
            for right in left + 1..length {
                if (least..=most).contains(&total) {
                    self.try_placing([left, right], total, crusts, domains, kept, placed);
                }
                let inner = domains[right] & crusts.inside();
                (least, most, total) = (least + smallest(inner), most + largest(inner), total - self.offset);
                if inner == 0 {
                    break;
                }
            }
        }
        self.cells.iter().zip(kept).try_for_each(|(&cell, kept)| store.keep(cell, *kept))
    }

    /// What the crusts may be wherever they lie.
    fn crusts(domains: &[Mask]) -> Crusts {
        let union = domains.iter().fold(0, |union, domain| union | domain);
        let mut crusts = Crusts { low: union, high: union };
        for _ in 1..domains.len() {
            crusts.low &= up_to(largest(crusts.low) - 1);
            crusts.high &= !lowest(crusts.high);
        }
        for &domain in domains {
            crusts.low &= up_to(largest(domain));
            crusts.high &= !up_to(smallest(domain) - 1);
        }
        crusts
    }

    /// Adds to `kept` what the crusts allow at these two places, either way round.
    fn try_placing(
        &self,
        [left, right]: [usize; 2],
        total: i64,
        crusts: Crusts,
        domains: &[Mask],
        kept: &mut [Mask],
        placed: &mut [Mask],
    ) {
        let length = domains.len();
        let others = || (0..length).filter(|&at| at != left && at != right);
        for (low, high) in [(left, right), (right, left)] {
            let crusts = Crusts { low: domains[low] & crusts.low, high: domains[high] & crusts.high };
            let Some(crusts) = crusts.around([].into_iter(), length as i64) else { continue };
            let inside = crusts.inside();
            placed.iter_mut().zip(domains).for_each(|(placed, domain)| *placed = domain & inside);
            let outside = (0..left).chain(right + 1..length);
            let is_tight = inside.count_ones() as usize + 2 == length;
            let needed =
                outside.clone().fold(if is_tight { inside } else { 0 }, |needed, at| needed & !placed[at]);
            let filling = &mut placed[left + 1..right];
            let Ok(taken) = narrow_stretch(filling, total, true, needed, self.effort) else { continue };
            outside.for_each(|at| placed[at] &= !taken);
            let extremes =
                [lowest(taken), taken & !up_to(largest(taken) - 1)].into_iter().filter(|&it| it != 0);
            let Some(crusts) = crusts.around(others().map(|at| placed[at]).chain(extremes), length as i64)
            else {
                continue;
            };
            others().for_each(|at| kept[at] |= placed[at]);
            kept[low] |= crusts.low;
            kept[high] |= crusts.high;
        }
    }
}
