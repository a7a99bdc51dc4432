//! The digits of the regions, by label: naked singles, and hidden singles where a region holds every digit.

use super::widen_to;
use crate::{
    model::{Position, Regions},
    propagate::{
        bits::{Mask, is_fixed, lowest, ones, up_to},
        domains::{Domains, Propagation, ensure},
        propagators::{Propagate, Scratch},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct RegionDigits {
    /// The cells, then their labels.
    variables: Vec<Position>,
    count: usize,
    /// The digits that each region must hold.
    required: Mask,
}

/// Where one region may have each digit.
#[derive(Clone, Copy, Default)]
struct Places {
    anywhere: Mask,
    repeatedly: Mask,
    /// In a cell whose digit and label are both fixed.
    placed: Mask,
}

impl RegionDigits {
    pub fn new(regions: &Regions, digits: u8) -> Self {
        Self {
            variables: [&regions.cells[..], &regions.labels].concat(),
            count: regions.cells.len() / regions.size,
            required: if regions.size == usize::from(digits) { up_to(digits.into()) } else { 0 },
        }
    }

    /// Each cell with its label.
    fn pairs(&self) -> impl Iterator<Item = (Position, Position)> + Clone {
        let (cells, labels) = self.variables.split_at(self.variables.len() / 2);
        cells.iter().copied().zip(labels.iter().copied())
    }

    /// Also tells whether no region has a digit placed twice.
    fn survey(&self, store: &Store) -> ([Places; Mask::BITS as usize], bool) {
        let (mut regions, mut repeated) = ([Places::default(); Mask::BITS as usize], 0);
        for (cell, label) in self.pairs() {
            let (digits, labels) = (store.get(cell), store.get(label));
            let placed = if is_fixed(digits) && is_fixed(labels) { digits } else { 0 };
            for region in ones(labels) {
                let places = &mut regions[region];
                repeated |= places.placed & placed;
                places.repeatedly |= places.anywhere & digits;
                places.anywhere |= digits;
                places.placed |= placed;
            }
        }
        (regions, repeated == 0)
    }

    /// Finds a cell of a region all of whose digits are placed elsewhere in that region.
    fn blame_crowding(&self, store: &Store, regions: &[Places], reasons: &mut Vec<(Position, Mask)>) -> bool {
        self.pairs().any(|(cell, label)| {
            let (digits, region) = (store.get(cell), store.get(label));
            if !is_fixed(region) || digits & !regions[region.ilog2() as usize].placed != 0 {
                return false;
            }
            reasons.clear();
            reasons.extend([(cell, digits), (label, region)]);
            let mut left = digits;
            for (other, label) in
                self.pairs().filter(|&(other, label)| other != cell && store.get(label) == region)
            {
                let digit = store.get(other);
                if is_fixed(digit) && left & digit != 0 {
                    left &= !digit;
                    reasons.extend([(other, digit), (label, region)]);
                }
            }
            left == 0
        })
    }
}

impl Propagate for RegionDigits {
    fn cells(&self) -> &[Position] {
        &self.variables
    }

    fn cost(&self) -> usize {
        self.variables.len() * (4 + self.count / 2)
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let (regions, is_distinct) = self.survey(store);
        ensure(
            is_distinct && regions[..self.count].iter().all(|places| self.required & !places.anywhere == 0),
        )?;
        for (cell, label) in self.pairs() {
            let (digits, labels) = (store.get(cell), store.get(label));
            if is_fixed(digits) && is_fixed(labels) {
                continue;
            }
            for region in ones(labels) {
                let Places { repeatedly, placed, .. } = regions[region];
                let hidden = self.required & digits & !repeatedly;
                if hidden != 0 {
                    store.keep(label, 1 << region)?;
                    store.keep(cell, lowest(hidden))?;
                } else if is_fixed(labels) {
                    store.keep(cell, !placed)?;
                } else if digits & !placed == 0 {
                    store.keep(label, !(1 << region))?;
                }
            }
        }
        Ok(0)
    }

    fn widen(&self, store: &mut Store, ceilings: &[Mask], _: &mut Scratch) -> bool {
        let (regions, _) = self.survey(store);
        let mut reasons = Vec::new();
        if !self.blame_crowding(store, &regions, &mut reasons) {
            let missing = regions[..self.count].iter().map(|places| self.required & !places.anywhere);
            let Some((region, missing)) = missing.enumerate().find(|&(_, missing)| missing != 0) else {
                return false;
            };
            let (region, digit) = (1 << region, lowest(missing));
            // No cell has both, and a lack that is in the ceiling costs nothing.
            let lack = |(cell, label): (Position, Position)| {
                let is_by_digit = store.get(label) & region != 0 || ceilings[usize::from(cell)] & digit == 0;
                if is_by_digit { (cell, !digit) } else { (label, !region) }
            };
            reasons = self.pairs().map(lack).collect();
        }
        widen_to(&self.variables, &reasons, store, ceilings);
        true
    }
}
