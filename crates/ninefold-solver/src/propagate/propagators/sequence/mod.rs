//! The global constraints on a list of cells, one file for each [`Pattern`].

mod isomorphic;
mod lunchbox;
mod prefix_sum;
mod rank;
mod run;
mod same;
mod sandwich;
mod skyline;
mod variety;

use fearless_simd::dispatch;

use self::{lunchbox::Lunchbox, prefix_sum::PrefixSum, rank::Rank, sandwich::Sandwich, skyline::Skyline};
use super::{Propagate, Scratch, totals::Effort};
use crate::{
    model::{Pattern, Position},
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct Sequence {
    pub cells: Vec<Position>,
    pub pattern: Pattern,
    pub digits: u8,
    /// Whether all the cells see each other.
    pub distinct: bool,
}

impl Sequence {
    /// Digits whose place decides much, each with the cells of which one holds it.
    pub fn key_digits(&self) -> Vec<(Mask, Vec<Position>)> {
        let Pattern::Rank { length, first, smaller, may_tie } = self.pattern else { return Vec::new() };
        Rank::new(&self.cells, length, first, smaller, may_tie).starts().collect()
    }
}

impl Propagate for Sequence {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        let cells = self.cells.len();
        match self.pattern {
            Pattern::Run | Pattern::Variety { .. } => 8 + 6 * cells,
            Pattern::Isomorphic | Pattern::Skyline { .. } | Pattern::PrefixSum { .. } => 30 * cells,
            Pattern::Sandwich { .. } | Pattern::Lunchbox { .. } => 100 * cells,
            Pattern::Rank { .. } => cells,
            Pattern::Same { .. } => 12 * cells,
        }
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        narrow_sequence(&self.cells, self.pattern, self.digits, self.distinct, Effort::Bounds, store, scratch)
    }
}

/// Returns digits that some open cell must hold.
#[inline(always)]
pub(crate) fn narrow_sequence(
    cells: &[Position],
    pattern: Pattern,
    digits: u8,
    distinct: bool,
    effort: Effort,
    store: &mut impl Domains,
    scratch: &mut Scratch,
) -> Propagation<Mask> {
    // No line has a total or a count near this, and it keeps the arithmetic in range.
    let capped = |number: u64| number.min(1 << 30) as i64;
    match pattern {
        Pattern::Run => return run::propagate(cells, store),
        Pattern::Sandwich { sum } => {
            Sandwich { cells, total: capped(sum), digits, distinct, effort }.propagate(store, scratch)
        }
        Pattern::PrefixSum { sum } => {
            PrefixSum { cells, total: capped(sum), digits, distinct, effort }.propagate(store, scratch)
        }
        Pattern::Skyline { seen } => {
            Skyline { cells, seen: capped(seen) as usize, digits, distinct }.propagate(store, scratch)
        }
        Pattern::Variety { count } => variety::propagate(cells, capped(count) as u32, store),
        Pattern::Isomorphic => isomorphic::propagate(cells, store),
        Pattern::Lunchbox { sum, offset } => {
            Lunchbox { cells, total: capped(sum), offset: offset.into(), effort }.propagate(store, scratch)
        }
        Pattern::Rank { length, first, smaller, may_tie } => {
            Rank::new(cells, length, first, smaller, may_tie).propagate(store)
        }
        Pattern::Same { sets } => dispatch!(scratch.level, _ => same::propagate(cells, sets, store)),
    }
    .map(|()| 0)
}
