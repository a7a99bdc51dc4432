//! The propagators. Each is sound (it removes only digits that are in no solution) and checking (once all its cells are
//! fixed, it fails exactly if its constraint is broken). They keep no state between calls, and need not reach their own
//! fixpoint in one.
//!
//! A propagator may assume that peers differ, since the engine enforces that. Those written over
//! [`Domains`](super::domains::Domains) also serve the logic, through [`narrow`](crate::narrow).

mod any_of;
mod cardinality;
mod connected;
mod distinct;
mod linear;
mod links;
mod matching;
mod pointing;
mod regions;
mod regular;
mod same_digits;
mod sequence;
pub mod subset_sum;
mod sum;
mod table;
mod totals;
mod tuples;

use fearless_simd::Level;

pub(crate) use self::{
    any_of::{AnyOf, Branch, clear_fixed_digits, narrow_any_of},
    cardinality::{Cardinality, Quota},
    connected::{Connected, narrow_connected},
    distinct::{Distinct, House},
    linear::{Linear, as_sum, narrow_linear},
    links::{Link, Links, PairDigits},
    matching::Matching,
    pointing::{CommonPeers, Pointing, WithPointing},
    regions::{Reach, RegionDigits, SameLabel, Shards, region_propagators},
    regular::{Regular, narrow_regular},
    same_digits::SameDigits,
    sequence::{Sequence, narrow_sequence},
    sum::Sum,
    table::{Table, narrow_table},
    totals::{Effort, combinations, pair_with_sum},
    tuples::{Tuple, Tuples},
};
use super::{bits::Mask, domains::Propagation, store::Store};
use crate::model::{Position, Transition};

/// What the search needs of each kind of [`Propagator`].
trait Propagate {
    /// The cells whose changes wake it.
    fn cells(&self) -> &[Position];

    /// Roughly the work of one call, in the meter's units.
    fn cost(&self) -> usize;

    /// Narrows the domains. Returns digits that some of its cells must hold, for [`WithPointing`]; 0 is safe.
    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask>;

    /// Finds a reason for the learner. No solution lies within the store's domains: gives the cells back digits, up to
    /// their `ceilings`, while that stays so. Returns false, with the store as it was, to leave that to replay.
    fn widen(&self, _store: &mut Store, _ceilings: &[Mask], _scratch: &mut Scratch) -> bool {
        false
    }
}

/// Declares [`Propagator`] with a variant for each type. An enum, unlike a trait object, lets the implied constraints,
/// the learners and the SIMD backtracker look inside.
macro_rules! propagators {
    ($($kind:ident($stored:ty)),*) => {
        #[derive(Clone)]
        pub(crate) enum Propagator {
            $($kind($stored)),*
        }

        impl Propagator {
            pub fn cells(&self) -> &[Position] {
                match self { $(Self::$kind(propagator) => propagator.cells()),* }
            }

            pub fn cost(&self) -> usize {
                match self { $(Self::$kind(propagator) => propagator.cost()),* }
            }

            pub fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
                match self { $(Self::$kind(propagator) => propagator.widen(store, ceilings, scratch)),* }
            }

            fn narrow(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
                match self { $(Self::$kind(propagator) => propagator.propagate(store, scratch)),* }
            }
        }
    };
}

propagators! {
    Links(Links), House(House), Distinct(Distinct), Cardinality(Box<Cardinality>), Sum(Sum), Linear(Linear),
    Table(Table), Tuples(Tuples), Sequence(Sequence), Regular(Regular), AnyOf(AnyOf), Connected(Connected),
    RegionDigits(RegionDigits), SameLabel(SameLabel), Shards(Shards), Reach(Reach), SameDigits(SameDigits),
    PairDigits(PairDigits), WithPointing(WithPointing), Pointing(Pointing), Matching(Matching)
}

impl Propagator {
    /// Whether it waits for the other dear ones too. It seldom finds anything while they still do.
    pub fn goes_last(&self) -> bool {
        matches!(self, Self::Reach(_) | Self::Connected(_))
    }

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
    transitions: Vec<Transition>,
    states: Vec<regular::States>,
    spans: Vec<(i128, i128)>,
    totals: Vec<u128>,
    /// One for each level of nested disjunctions.
    spare_lists: Vec<Vec<(Position, Mask)>>,
    survey: connected::Survey,
    partition: regions::Partition,
    flood: regions::Flood,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            cells: Vec::new(),
            masks: Vec::new(),
            words: Vec::new(),
            parts: Vec::new(),
            transitions: Vec::new(),
            states: Vec::new(),
            spans: Vec::new(),
            totals: Vec::new(),
            spare_lists: Vec::new(),
            survey: connected::Survey::default(),
            partition: regions::Partition::default(),
            flood: regions::Flood::default(),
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
