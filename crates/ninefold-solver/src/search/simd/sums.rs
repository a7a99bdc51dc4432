//! Sums on all lanes at once.
//!
//! Each cell has two *views*: its domain, and the domain's mirror image, in which the largest digit comes
//! first. A negative weight is a positive one on the mirror image, and a floor is a ceiling there, so one
//! routine that sets ceilings does all the work. It counts digits from 0.

use fearless_simd::{mask16x32, prelude::*, u16x32};

use super::vectors::{Row, Vectors};
use crate::{model::Position, propagate::propagators::Sum};

#[derive(Clone)]
struct Part {
    weight: u16,
    /// Two rows for each cell: the view in which its weight is positive, and the other one.
    views: Vec<[Position; 2]>,
}

#[derive(Clone)]
pub(super) struct LaneSum {
    parts: Vec<Part>,
    /// The total in each view.
    totals: [i16; 2],
    has_unit_weights: bool,
}

impl LaneSum {
    /// The mirror images start at row `cells`. Returns `None` if the totals do not fit a lane.
    pub fn new(sum: &Sum, cells: usize, digits: u8) -> Option<Self> {
        let digits = i64::from(digits);
        let (mut total, mut weights, mut parts) = (sum.total, 0, Vec::new());
        for (weight, members) in sum.parts() {
            total -= members.len() as i64 * if weight > 0 { weight } else { weight * digits };
            weights += members.len() as i64 * weight.abs();
            let mirror = cells as Position;
            let views =
                |&cell: &Position| if weight > 0 { [cell, cell + mirror] } else { [cell + mirror, cell] };
            parts.push(Part {
                weight: weight.unsigned_abs() as u16,
                views: members.iter().map(views).collect(),
            });
        }
        let totals = [total, weights * (digits - 1) - total];
        (weights < 1000 && total.abs() < 16_000).then(|| Self {
            has_unit_weights: parts.iter().all(|part| part.weight == 1),
            parts,
            totals: totals.map(|total| total as i16),
        })
    }

    pub fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub fn cost(&self) -> usize {
        self.parts.iter().map(|part| 30 + 40 * part.views.len()).sum()
    }
}

/// What is known of a sum's open cells.
struct Open<V> {
    count: V,
    /// The total of their smallest digits.
    least: V,
    /// Their other views, combined so that with two cells each can recover its partner's.
    mirrors: V,
}

impl<S: Simd> Vectors<S> {
    /// Lowers the ceilings in one view. `notes` has two rows for each part. Returns the lanes that fail.
    #[inline(always)]
    pub fn narrow_sum<const SIDE: usize>(
        self,
        sum: &LaneSum,
        digits: u16,
        rows: &mut [Row],
        notes: &mut [Row],
    ) -> mask16x32<S> {
        let zero = self.splat(0);
        let mut open = Open { count: zero, least: zero, mirrors: zero };
        let (mut slack, mut crowdings) = (self.splat(sum.totals[SIDE] as u16), zero);
        for (part, notes) in sum.parts.iter().zip(notes.chunks_exact_mut(2)) {
            let (least, crowding) = self.survey::<SIDE>(part, rows, &mut open, notes);
            slack -= (least + crowding) * part.weight;
            crowdings += crowding;
        }
        // With two open cells, each is the other's mirror image, shifted. The view with the rising shift applies it.
        let shift = slack + crowdings + open.least - (digits - 1);
        let is_pair =
            open.count.simd_eq(if sum.has_unit_weights { 2 } else { u16::MAX }) & shift.simd_lt(0x8000);
        let pair_power = self.power(shift);
        for (part, notes) in sum.parts.iter().zip(notes.chunks_exact(2)) {
            let room = self.divide(slack, part.weight, digits);
            let (crowding, top) = (self.load(&notes[0]), self.load(&notes[1]));
            let (own_power, ceiling) = (self.power(room + crowding + 1), top * self.power(room) - 1);
            for views in &part.views {
                let domain = self.get(rows, views[SIDE]);
                let partners = (open.mirrors ^ self.get(rows, views[1 - SIDE])) * pair_power;
                let allowed =
                    (self.lowest(domain) * own_power - 1) & is_pair.select(ceiling & partners, ceiling);
                self.set(rows, views[SIDE], self.is_open(domain).select(domain & allowed, domain));
            }
        }
        slack.simd_ge(0x8000)
    }

    /// Returns the total of a part's smallest digits, and its *crowding*: how much more it needs because
    /// they must differ. Notes the crowding, and the digit after the last that the cheapest filling uses.
    #[inline(always)]
    fn survey<const SIDE: usize>(
        self,
        part: &Part,
        rows: &[Row],
        open: &mut Open<u16x32<S>>,
        notes: &mut [Row],
    ) -> (u16x32<S>, u16x32<S>) {
        let zero = self.splat(0);
        let (mut least, mut open_least, mut available) = (zero, zero, zero);
        for views in &part.views {
            let domain = self.get(rows, views[SIDE]);
            let (is_open, smallest) = (self.is_open(domain), ((domain - 1) & !domain).count_ones());
            least += smallest;
            open_least += self.when(is_open, smallest);
            available |= self.when(is_open, domain);
            open.count += self.when(is_open, self.splat(1));
            open.mirrors ^= self.when(is_open, self.get(rows, views[1 - SIDE]));
        }
        open.least += open_least;
        let (mut crowding, mut top) = (zero, zero);
        if part.views.len() > 1 {
            let mut free = available;
            for views in &part.views {
                let domain = self.get(rows, views[SIDE]);
                let from_smallest = self.when(self.is_open(domain), domain | (zero - domain));
                free ^= self.lowest(free & from_smallest);
            }
            top = available ^ free;
            crowding = self.index_total(top).saturating_sub(open_least);
            top |= top >> 1;
            top |= top >> 2;
            top |= top >> 4;
            top = (top | top >> 8) + 1;
        }
        self.store(crowding, &mut notes[0]);
        self.store(top, &mut notes[1]);
        (least, crowding)
    }

    /// The quotient, or at least `digits` if it is that large.
    #[inline(always)]
    fn divide(self, slack: u16x32<S>, weight: u16, digits: u16) -> u16x32<S> {
        if weight == 1 {
            return slack;
        }
        let mut quotient = self.splat(0);
        for multiple in 1..=digits {
            quotient += self.when(slack.simd_ge(multiple * weight), self.splat(1));
        }
        quotient
    }
}
