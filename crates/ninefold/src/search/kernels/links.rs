//! The pair rules of one cell: each neighbour keeps the digits that go with some digit of this cell.

use std::sync::Arc;

use crate::{
    grid::Digits,
    model::Position,
    search::{
        bits::Mask,
        store::{Step, Store},
    },
};

const DIGITS_PER_CHUNK: usize = 5;

/// One direction of a pair table, tabulated for every subset of each five digits.
pub(in crate::search) struct Supports {
    chunks: Vec<[Mask; 1 << DIGITS_PER_CHUNK]>,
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
        Self { chunks: partners.chunks(DIGITS_PER_CHUNK).map(tabulate).collect() }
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
pub(in crate::search) struct Link {
    pub target: Position,
    pub supports: Arc<Supports>,
}

#[derive(Clone)]
pub(in crate::search) struct Links {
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
