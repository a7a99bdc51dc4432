//! An X-sum, by constructive disjunction over X: the first X digits add up to a total, where X is the first digit.

use crate::{
    model::Position,
    propagate::{
        bits::{Mask, ones, up_to},
        domains::{Domains, Propagation},
        propagators::{
            Scratch, room,
            totals::{Effort, narrow_stretch},
        },
    },
};

pub(super) struct PrefixSum<'a> {
    pub cells: &'a [Position],
    pub total: i64,
    pub digits: u8,
    /// Whether all the cells see each other.
    pub distinct: bool,
    pub effort: Effort,
}

impl PrefixSum<'_> {
    pub fn propagate(&self, store: &mut impl Domains, scratch: &mut Scratch) -> Propagation {
        let length = self.cells.len();
        let is_house = self.distinct && length == usize::from(self.digits);
        let (kept, prefix) = room(&mut scratch.masks, 2 * length).split_at_mut(length);
        kept.fill(0);
        for bit in ones(store.get(self.cells[0]) & up_to(length as i64)) {
            let (count, first): (usize, Mask) = (bit + 1, 1 << bit);
            let others = up_to(self.digits.into()) & if self.distinct { !first } else { Mask::MAX };
            let (prefix, beyond) = (&mut prefix[1..count], &self.cells[count..]);
            prefix
                .iter_mut()
                .zip(&self.cells[1..])
                .for_each(|(domain, &cell)| *domain = store.get(cell) & others);
            let needed = if is_house { others & !store.union(beyond) } else { 0 };
            if let Ok(taken) =
                narrow_stretch(prefix, self.total - count as i64, self.distinct, needed, self.effort)
            {
                kept[0] |= first;
                kept[1..].iter_mut().zip(&*prefix).for_each(|(kept, domain)| *kept |= domain);
                kept[count..].iter_mut().for_each(|kept| *kept |= others & !taken);
            }
        }
        self.cells.iter().zip(kept).try_for_each(|(&cell, kept)| store.keep(cell, *kept))
    }
}
