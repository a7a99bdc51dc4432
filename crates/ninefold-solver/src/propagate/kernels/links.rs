//! The pair rules of one cell: each neighbour keeps the digits that go with some digit of this cell.

use std::sync::Arc;

use crate::{
    digits::Digits,
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, lowest, ones},
        store::{Step, Store},
    },
};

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

#[derive(Clone)]
pub(crate) struct Link {
    pub target: Position,
    pub supports: Arc<Supports>,
    /// From the target back to the source.
    pub backward: Arc<Supports>,
}

#[derive(Clone)]
pub(crate) struct Links {
    pub source: Position,
    pub links: Vec<Link>,
}

impl Links {
    #[inline(always)]
    pub fn propagate(&self, store: &mut Store) -> Step {
        let domain = store.get(self.source);
        self.links.iter().try_for_each(|link| store.keep(link.target, link.supports.of(domain)))
    }
}

/// A pair rule that only reports the digits which one of its two cells must hold.
#[derive(Clone)]
pub(crate) struct Couple {
    pub cells: [Position; 2],
    pub supports: Arc<Supports>,
}

impl Couple {
    pub fn required(&self, store: &Store) -> Mask {
        let (first, second) = (store.get(self.cells[0]), store.get(self.cells[1]));
        if is_fixed(first) || is_fixed(second) {
            return 0;
        }
        // A required digit is in every allowed pair, so any one pair names the suspects.
        let suspects = lowest(first) | lowest(self.supports.of(lowest(first)) & second);
        let avoidable = |digit: Mask| self.supports.of(first & !digit) & second & !digit != 0;
        ones(suspects).map(|bit| 1 << bit).filter(|&digit| !avoidable(digit)).sum()
    }
}
