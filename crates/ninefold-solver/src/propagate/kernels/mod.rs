//! The propagators. Each removes only digits that are in no solution, and once all its cells are fixed it
//! fails exactly if its constraint is broken. They keep no state between calls.
//!
//! A kernel may rely on cells that see each other being different, since other kernels enforce that.

mod distinct;
mod isomorphic;
mod links;
mod matching;
mod prefix_sum;
mod run;
mod same_digits;
mod sandwich;
mod shadows;
mod skyline;
mod sum;
mod table;
mod tallies;
mod totals;
mod variety;
mod wide_sum;

use fearless_simd::{Level, dispatch};

pub(crate) use self::{
    distinct::{Distinct, House},
    isomorphic::Isomorphic,
    links::{Couple, Link, Links, Supports},
    matching::Matching,
    prefix_sum::PrefixSum,
    run::Run,
    same_digits::SameDigits,
    sandwich::Sandwich,
    shadows::{Pointing, Shadowed, Shadows},
    skyline::Skyline,
    sum::Sum,
    table::{RowIndex, Table},
    tallies::{Quota, Tallies},
    totals::{combinations, pair_with_sum},
    variety::Variety,
    wide_sum::WideSum,
};
use super::{
    bits::Mask,
    store::{Step, Store},
};
use crate::model::Position;

/// Working space that kernels share, so that none allocates once it has grown.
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

#[derive(Clone)]
pub(crate) enum Kernel {
    Links(Links),
    House(House),
    Distinct(Distinct),
    Run(Run),
    Tallies(Tallies),
    Sum(Sum),
    WideSum(WideSum),
    Variety(Variety),
    Isomorphic(Isomorphic),
    Table(Table),
    Skyline(Skyline),
    PrefixSum(PrefixSum),
    Sandwich(Sandwich),
    SameDigits(SameDigits),
    Couple(Couple),
    Shadowed(Shadowed),
    Pointing(Pointing),
    Matching(Matching),
}

impl Kernel {
    #[inline(always)]
    pub fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Step {
        match self {
            Self::Links(kernel) => kernel.propagate(store),
            Self::House(kernel) => kernel.propagate(store),
            _ => self.narrow(store, scratch).map(drop),
        }
    }

    /// Propagates, and returns digits that some of the kernel's cells must hold.
    fn narrow(&self, store: &mut Store, scratch: &mut Scratch) -> Step<Mask> {
        match self {
            Self::Run(kernel) => return kernel.narrow(store),
            Self::Tallies(kernel) => return kernel.narrow(store),
            Self::Sum(kernel) => return dispatch!(scratch.level, _ => kernel.narrow(store, scratch)),
            Self::Couple(kernel) => return Ok(kernel.required(store)),
            Self::Links(kernel) => kernel.propagate(store),
            Self::House(kernel) => kernel.propagate(store),
            Self::Distinct(kernel) => kernel.propagate(store),
            Self::WideSum(kernel) => kernel.propagate(store),
            Self::Variety(kernel) => kernel.propagate(store),
            Self::Isomorphic(kernel) => kernel.propagate(store),
            Self::Table(kernel) => kernel.propagate(store, scratch),
            Self::Skyline(kernel) => kernel.propagate(store, scratch),
            Self::PrefixSum(kernel) => kernel.propagate(store, scratch),
            Self::Sandwich(kernel) => kernel.propagate(store, scratch),
            Self::SameDigits(kernel) => kernel.propagate(store),
            Self::Shadowed(kernel) => kernel.propagate(store, scratch),
            Self::Pointing(kernel) => kernel.propagate(store),
            Self::Matching(kernel) => kernel.propagate(store),
        }
        .map(|()| 0)
    }

    /// The cells whose changes the kernel must hear of.
    pub fn cells(&self) -> &[Position] {
        match self {
            Self::Links(kernel) => std::slice::from_ref(&kernel.source),
            Self::Couple(kernel) => &kernel.cells,
            Self::Shadowed(shadowed) => shadowed.kernel.cells(),
            Self::House(House { cells, .. })
            | Self::Distinct(Distinct { cells, .. })
            | Self::Run(Run { cells })
            | Self::Matching(Matching { cells })
            | Self::SameDigits(SameDigits { cells })
            | Self::Pointing(Pointing { cells, .. })
            | Self::Tallies(Tallies { cells, .. })
            | Self::Sum(Sum { cells, .. })
            | Self::WideSum(WideSum { cells, .. })
            | Self::Variety(Variety { cells, .. })
            | Self::Isomorphic(Isomorphic { cells })
            | Self::Table(Table { cells, .. })
            | Self::Skyline(Skyline { cells, .. })
            | Self::PrefixSum(PrefixSum { cells, .. })
            | Self::Sandwich(Sandwich { cells, .. }) => cells,
        }
    }

    /// Roughly the work of one call.
    pub fn cost(&self) -> usize {
        let cells = self.cells().len();
        match self {
            Self::Links(kernel) => 4 + 2 * kernel.links.len(),
            Self::House(_) | Self::Distinct(_) => 4 + cells,
            Self::Run(_) | Self::Matching(_) | Self::Sum(_) | Self::Variety(_) => 8 + 6 * cells,
            Self::Tallies(kernel) => 4 + cells * kernel.quotas.len(),
            Self::Table(kernel) => kernel.cost(),
            Self::WideSum(_) | Self::Isomorphic(_) | Self::Skyline(_) | Self::PrefixSum(_) => 30 * cells,
            Self::Sandwich(_) => 100 * cells,
            Self::SameDigits(_) | Self::Couple(_) => 4 + 2 * cells,
            Self::Shadowed(shadowed) => shadowed.kernel.cost() + shadowed.shadows.size() / 8,
            Self::Pointing(kernel) => 4 + kernel.shadows.size() / 2,
        }
    }
}
