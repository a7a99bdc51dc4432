//! The propagators. Each removes only digits that are in no solution, and once all its cells are fixed it
//! fails exactly if its constraint is broken. They keep no state between calls.
//!
//! A kernel may rely on cells that see each other being different, since other kernels enforce that.

mod distinct;
mod isomorphic;
mod links;
mod prefix_sum;
mod run;
mod sandwich;
mod skyline;
mod sum;
mod table;
mod tallies;
mod totals;
mod variety;
mod wide_sum;

pub(super) use self::{
    distinct::Distinct,
    isomorphic::Isomorphic,
    links::{Link, Links, Supports},
    prefix_sum::PrefixSum,
    run::Run,
    sandwich::Sandwich,
    skyline::Skyline,
    sum::Sum,
    table::{RowIndex, Table},
    tallies::{Quota, Tallies},
    variety::Variety,
    wide_sum::WideSum,
};
use super::{
    bits::Mask,
    store::{Step, Store},
};
use crate::model::Position;

/// Working space that kernels share, so that none allocates once it has grown.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    cells: Vec<Position>,
    masks: Vec<Mask>,
    words: Vec<u64>,
    parts: Vec<sum::OpenPart>,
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
pub(super) enum Kernel {
    Links(Links),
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
}

impl Kernel {
    #[inline(always)]
    pub fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Step {
        match self {
            Self::Links(kernel) => kernel.propagate(store),
            Self::Distinct(kernel) => kernel.propagate(store),
            Self::Run(kernel) => kernel.propagate(store),
            Self::Tallies(kernel) => kernel.propagate(store),
            Self::Sum(kernel) => kernel.propagate(store, scratch),
            Self::WideSum(kernel) => kernel.propagate(store),
            Self::Variety(kernel) => kernel.propagate(store),
            Self::Isomorphic(kernel) => kernel.propagate(store),
            Self::Table(kernel) => kernel.propagate(store, scratch),
            Self::Skyline(kernel) => kernel.propagate(store, scratch),
            Self::PrefixSum(kernel) => kernel.propagate(store, scratch),
            Self::Sandwich(kernel) => kernel.propagate(store, scratch),
        }
    }

    /// The cells whose changes the kernel must hear of.
    pub fn cells(&self) -> &[Position] {
        match self {
            Self::Links(kernel) => std::slice::from_ref(&kernel.source),
            Self::Distinct(Distinct { cells, .. })
            | Self::Run(Run { cells })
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

    /// Kernels of a lower rank run first.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Links(_) => 0,
            Self::Distinct(_) => 1,
            Self::Run(_) | Self::Tallies(_) | Self::Sum(_) | Self::WideSum(_) | Self::Variety(_) => 2,
            Self::Isomorphic(_)
            | Self::Table(_)
            | Self::Skyline(_)
            | Self::PrefixSum(_)
            | Self::Sandwich(_) => 3,
        }
    }

    /// Roughly the work of one call.
    pub fn cost(&self) -> usize {
        let cells = self.cells().len();
        match self {
            Self::Links(kernel) => 4 + 2 * kernel.links.len(),
            Self::Distinct(_) => 4 + cells,
            Self::Run(_) | Self::Sum(_) | Self::Variety(_) => 8 + 6 * cells,
            Self::Tallies(kernel) => 4 + cells * kernel.quotas.len(),
            Self::Table(kernel) => kernel.cost(),
            Self::WideSum(_) | Self::Isomorphic(_) | Self::Skyline(_) | Self::PrefixSum(_) => 30 * cells,
            Self::Sandwich(_) => 100 * cells,
        }
    }
}
