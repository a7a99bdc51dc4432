//! Narrows the options of one constraint's cells with the solver's propagators.

pub(super) use ninefold_solver::narrow::sum;

use super::{Constraint, Topology};
use crate::grid::Digits;

/// `options` follows the order of the constraint's cells. Returns false if the constraint cannot be met. It never
/// removes a digit that some way of meeting the constraint uses, and it is exact once every cell has one option.
pub(crate) fn narrow(constraint: &Constraint, topology: &Topology, options: &mut [Digits]) -> bool {
    ninefold_solver::narrow::narrow(
        &constraint.primitive,
        topology.board.digits(),
        constraint.distinct,
        options,
    )
}

/// Roughly what [`narrow`] costs, in the units of a search's budget.
pub(super) fn cost(constraint: &Constraint, topology: &Topology) -> usize {
    ninefold_solver::narrow::cost(
        &constraint.primitive,
        topology.digits(),
        constraint.distinct,
        constraint.cells.len(),
    )
}
