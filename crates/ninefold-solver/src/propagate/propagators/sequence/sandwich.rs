//! A sandwich, by constructive disjunction over the places of its *crusts*, the one 1 and the one largest digit: the
//! digits between them add up to a total.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, largest, only, smallest, up_to},
        domains::{Domains, Propagation, ensure},
        propagators::{
            Scratch,
            distinct::Occurrences,
            room,
            totals::{Effort, narrow_stretch},
        },
    },
};

/// On an extremely long line, placings of the crusts are tried only once they take no more work than this. Set
/// by hand, to bound the time of one call.
const MAX_WORK: usize = 100_000;

pub(super) struct Sandwich<'a> {
    pub cells: &'a [Position],
    pub total: i64,
    pub digits: u8,
    /// Whether all the cells see each other.
    pub distinct: bool,
    pub effort: Effort,
}

impl Sandwich<'_> {
    pub fn propagate(&self, store: &mut impl Domains, scratch: &mut Scratch) -> Propagation {
        let length = self.cells.len();
        if self.digits == 1 {
            return ensure(length == 1 && self.total == 0);
        }
        let crusts = 1 | only(self.digits.into());
        if !self.distinct {
            self.keep_crusts_single(crusts, store)?;
            let places =
                |crust: Mask| self.cells.iter().filter(|&&cell| store.get(cell) & crust != 0).count();
            if (places(1) * places(crusts - 1)).saturating_mul(length) > MAX_WORK {
                return Ok(());
            }
        }
        let (domains, rest) = room(&mut scratch.masks, 3 * length).split_at_mut(length);
        let (kept, filling) = rest.split_at_mut(length);
        domains.iter_mut().zip(self.cells).for_each(|(domain, &cell)| *domain = store.get(cell));
        kept.fill(0);
        for left in 0..length {
            if domains[left] & crusts != 0 {
                self.try_from(left, crusts, domains, kept, filling);
            }
            if domains[left] & !crusts == 0 {
                break;
            }
        }
        self.cells.iter().zip(kept).try_for_each(|(&cell, kept)| store.keep(cell, *kept))
    }

    fn keep_crusts_single(&self, crusts: Mask, store: &mut impl Domains) -> Propagation {
        let occurrences = Occurrences::of(self.cells, store);
        ensure(occurrences.anywhere & crusts == crusts)?;
        for crust in [1, crusts - 1] {
            if let Some(&holder) = self.cells.iter().find(|&&cell| store.get(cell) == crust) {
                store.clear_around(holder, crust, self.cells)?;
            }
        }
        Ok(())
    }

    /// Adds to `kept` what each placing with its first crust at `left` allows.
    fn try_from(&self, left: usize, crusts: Mask, domains: &[Mask], kept: &mut [Mask], filling: &mut [Mask]) {
        let opposite = |domain: Mask| ((domain & 1) * (crusts - 1)) | Mask::from(domain & (crusts - 1) != 0);
        let (mut least, mut most) = (0, 0);
        for right in left + 1..domains.len() {
            let right_crusts = domains[right] & opposite(domains[left]);
            if right_crusts != 0
                && most >= self.total
                && let Ok(outer) = self.try_filling(left, right, crusts, domains, filling)
            {
                for (at, kept) in kept.iter_mut().enumerate() {
                    *kept |= match at {
                        _ if at == left => opposite(right_crusts),
                        _ if at == right => right_crusts,
                        _ if at < left || at > right => outer,
                        _ => filling[at],
                    };
                }
            }
            let inner = domains[right] & !crusts;
            (least, most) = (least + smallest(inner), most + largest(inner));
            if inner == 0 || least > self.total {
                break;
            }
        }
    }

    /// Narrows the cells between the crusts into `filling`, and returns what the cells outside may hold.
    fn try_filling(
        &self,
        left: usize,
        right: usize,
        crusts: Mask,
        domains: &[Mask],
        filling: &mut [Mask],
    ) -> Propagation<Mask> {
        let outside = || domains[..left].iter().chain(&domains[right + 1..]);
        let is_house = self.distinct && domains.len() == usize::from(self.digits);
        let needed = if is_house {
            outside().fold(up_to(self.digits.into()) & !crusts, |left, domain| left & !domain)
        } else {
            0
        };
        let filling = &mut filling[left + 1..right];
        filling
            .iter_mut()
            .zip(&domains[left + 1..right])
            .for_each(|(inner, domain)| *inner = domain & !crusts);
        let outer = !(crusts | narrow_stretch(filling, self.total, self.distinct, needed, self.effort)?);
        ensure(outside().all(|domain| domain & outer != 0)).map(|()| outer)
    }
}
