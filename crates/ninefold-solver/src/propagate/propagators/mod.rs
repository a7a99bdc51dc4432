//! The propagators. Each is sound (it removes only digits that are in no solution) and checking (once all its cells are
//! fixed, it fails exactly if its constraint is broken). They keep no state between calls, and need not reach their own
//! fixpoint in one.
//!
//! A propagator may assume that peers differ, since the engine enforces that. Those written over
//! [`Domains`](super::domains::Domains) also serve the logic, through [`narrow`](crate::narrow).

mod cardinality;
mod distinct;
mod links;
mod matching;
mod pointing;
mod same_digits;
mod sequence;
mod sum;
mod table;
mod totals;
mod wide_sum;

use fearless_simd::Level;

pub(crate) use self::{
    cardinality::{Cardinality, Quota},
    distinct::{Distinct, House},
    links::{Link, Links, PairDigits, Supports, narrow_pair},
    matching::Matching,
    pointing::{CommonPeers, Pointing, WithPointing},
    same_digits::SameDigits,
    sequence::{Sequence, narrow_sequence},
    sum::Sum,
    table::{Table, narrow_table},
    totals::{combinations, pair_with_sum},
    wide_sum::WideSum,
};
use super::{bits::Mask, domains::Propagation, store::Store};
use crate::model::Position;

/// What the search needs of each kind of [`Propagator`].
trait Propagate {
    /// The cells whose changes wake it.
    fn cells(&self) -> &[Position];

    /// Roughly the work of one call, in the meter's units.
    fn cost(&self) -> usize;

    /// Narrows the domains. Returns digits that some of its cells must hold, for [`WithPointing`]; 0 is safe.
    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask>;
}

/// Declares [`Propagator`] with a variant for each type. An enum, unlike a trait object, lets the implied constraints,
/// the learners and the SIMD backtracker look inside.
macro_rules! propagators {
    ($($kind:ident),*) => {
        #[derive(Clone)]
        pub(crate) enum Propagator {
            $($kind($kind)),*
        }

        impl Propagator {
            pub fn cells(&self) -> &[Position] {
                match self { $(Self::$kind(propagator) => propagator.cells()),* }
            }

            pub fn cost(&self) -> usize {
                match self { $(Self::$kind(propagator) => propagator.cost()),* }
            }

            fn narrow(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
                match self { $(Self::$kind(propagator) => propagator.propagate(store, scratch)),* }
            }
        }
    };
}

propagators! {
    Links, House, Distinct, Cardinality, Sum, WideSum, Table, Sequence,
    SameDigits, PairDigits, WithPointing, Pointing, Matching
}

impl Propagator {
    /// The two most frequent kinds are inlined into the engine's loop.
    #[inline(always)]
    pub fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation {
        match self {
            Self::Links(propagator) => propagator.propagate(store, scratch).map(drop),
            Self::House(propagator) => propagator.propagate(store, scratch).map(drop),
            _ => self.narrow(store, scratch).map(drop),
        }
    }
}

/// Working space that propagators share, so that none allocates once it has grown.
#[derive(Clone)]
pub(crate) struct Scratch {
    /// The instructions that this processor has.
    pub level: Level,
    cells: Vec<Position>,
    masks: Vec<Mask>,
    words: Vec<u64>,
    parts: Vec<sum::OpenPart>,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            cells: Vec::new(),
            masks: Vec::new(),
            words: Vec::new(),
            parts: Vec::new(),
        }
    }
}

/// The first `length` items of a buffer, with whatever they held before.
#[inline(always)]
fn room<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}
