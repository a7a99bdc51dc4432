//! Arc consistency for binary constraints: each neighbour of a cell keeps the digits that have a support in that cell.

use std::sync::Arc;

use super::{Propagate, Scratch};
use crate::{
    digits::Digits,
    model::{PairTable, Position},
    propagate::{
        bits::{Mask, is_fixed, lowest, ones},
        domains::{Domains, Propagation},
        store::Store,
    },
};

/// Nine digits then take two look-ups, in tables of 32 words.
const DIGITS_PER_CHUNK: usize = 5;

/// One direction of a pair table, tabulated for every subset of each five digits.
pub(crate) struct Supports {
    chunks: Vec<[Mask; 1 << DIGITS_PER_CHUNK]>,
    pub never_equal: bool,
    pub always_equal: bool,
}

impl Supports {
    pub fn new(partners: &[Digits]) -> Self {
        let tabulate = |partners: &[Digits]| {
            let mut chunk = [0; 1 << DIGITS_PER_CHUNK];
            for (bit, partner) in partners.iter().enumerate() {
                for subset in 0..1 << bit {
                    chunk[1 << bit | subset] = chunk[subset] | partner.0;
                }
            }
            chunk
        };
        let digits = || partners.iter().enumerate().map(|(bit, partners)| (1 << bit, partners.0));
        Self {
            chunks: partners.chunks(DIGITS_PER_CHUNK).map(tabulate).collect(),
            never_equal: digits().all(|(digit, partners)| partners & digit == 0),
            always_equal: digits().all(|(digit, partners)| partners & !digit == 0),
        }
    }

    /// The digits that go with some digit of `domain`.
    #[inline(always)]
    pub fn of(&self, mut domain: Mask) -> Mask {
        let mut partners = 0;
        for chunk in &self.chunks {
            partners |= chunk[domain as usize % chunk.len()];
            domain >>= DIGITS_PER_CHUNK;
        }
        partners
    }
}

/// One arc of a binary constraint.
#[derive(Clone)]
pub(crate) struct Link {
    pub target: Position,
    pub supports: Arc<Supports>,
    /// From the target back to the source.
    pub backward: Arc<Supports>,
}

/// All the arcs that leave one cell.
#[derive(Clone)]
pub(crate) struct Links {
    pub source: Position,
    pub links: Vec<Link>,
}

impl Propagate for Links {
    fn cells(&self) -> &[Position] {
        std::slice::from_ref(&self.source)
    }

    fn cost(&self) -> usize {
        4 + 2 * self.links.len()
    }

    #[inline(always)]
    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let domain = store.get(self.source);
        self.links.iter().try_for_each(|link| store.keep(link.target, link.supports.of(domain))).map(|()| 0)
    }
}

/// Arc consistency on one pair, straight from its table, for a caller that has compiled no [`Supports`]. If the cells are
/// `distinct`, a digit is no support for itself.
pub(crate) fn narrow_pair(
    [first, second]: [Position; 2],
    table: &PairTable,
    distinct: bool,
    store: &mut impl Domains,
) -> Propagation {
    let supported = |domain: Mask, partners: &[Digits]| {
        ones(domain).fold(0, |supported, bit| supported | (partners[bit].0 & !(Mask::from(distinct) << bit)))
    };
    store.keep(second, supported(store.get(first), &table.seconds))?;
    store.keep(first, supported(store.get(second), &table.firsts))
}

/// Removes nothing, but reports the digits that one of the two cells of a binary constraint must hold, for pointing.
#[derive(Clone)]
pub(crate) struct PairDigits {
    pub cells: [Position; 2],
    pub supports: Arc<Supports>,
}

impl Propagate for PairDigits {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        4 + 2 * self.cells.len()
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let (first, second) = (store.get(self.cells[0]), store.get(self.cells[1]));
        if is_fixed(first) || is_fixed(second) {
            return Ok(0);
        }
        // A required digit is in every allowed pair, so any one pair names the suspects.
        let suspects = lowest(first) | lowest(self.supports.of(lowest(first)) & second);
        let avoidable = |digit: Mask| self.supports.of(first & !digit) & second & !digit != 0;
        Ok(ones(suspects).map(|bit| 1 << bit).filter(|&digit| !avoidable(digit)).sum())
    }
}
