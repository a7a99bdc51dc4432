//! What a propagator needs of the variables that it narrows: to read a domain, and to remove digits from it.

use super::bits::{Mask, ones};
use crate::model::Position;

/// The domains cannot be completed to a solution.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict;

/// The result of narrowing domains.
pub(crate) type Propagation<T = ()> = Result<T, Conflict>;

#[inline(always)]
pub(crate) fn ensure(holds: bool) -> Propagation {
    if holds { Ok(()) } else { Err(Conflict) }
}

/// The domains of some cells: the search's trailed store, or the bare slice that the logic passes. None is ever empty.
pub(crate) trait Domains {
    fn get(&self, cell: Position) -> Mask;

    /// Removes the cell's digits that are not in `allowed`. If none would be left, fails and changes nothing.
    fn keep(&mut self, cell: Position, allowed: Mask) -> Propagation;

    /// Every digit that some of the cells may hold.
    #[inline(always)]
    fn union(&self, cells: &[Position]) -> Mask {
        cells.iter().fold(0, |union, &cell| union | self.get(cell))
    }

    #[inline(always)]
    fn keep_in_all(&mut self, cells: &[Position], allowed: Mask) -> Propagation {
        cells.iter().try_for_each(|&cell| self.keep(cell, allowed))
    }

    /// Removes `digit` from all the cells but `source`.
    #[inline(always)]
    fn clear_around(&mut self, source: Position, digit: Mask, cells: &[Position]) -> Propagation {
        // Most cells have lost the digit already, and reading alone is much cheaper than recording.
        for cells in cells.chunks(64) {
            let holds = |&cell: &Position| u64::from((self.get(cell) & digit != 0) & (cell != source));
            let holders = cells.iter().rev().fold(0, |holders, cell| 2 * holders + holds(cell));
            ones(holders).try_for_each(|at| self.keep(cells[at], !digit))?;
        }
        Ok(())
    }
}
