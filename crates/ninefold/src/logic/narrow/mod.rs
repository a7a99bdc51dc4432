//! Narrows the options of one constraint's cells with the solver's propagators.

mod linear;
mod needed;

pub(super) use needed::{MOST_TRIED, needed_cells};
pub(super) use ninefold_solver::narrow::sum;
use ninefold_solver::narrow::{narrow as narrow_plainly, narrow_branches};

use super::{Constraint, Topology};
use crate::{grid::Digits, model::Primitive};

/// `options` follows the order of the constraint's cells. Returns false if the constraint cannot be met. It never
/// removes a digit that some way of meeting the constraint uses, and it is exact once every cell has one option.
pub(crate) fn narrow(constraint: &Constraint, topology: &Topology, options: &mut [Digits]) -> bool {
    narrow_primitive(&constraint.primitive, constraint.distinct, topology, options)
}

/// Adds to the solver's propagators the knowledge of which cells see each other.
fn narrow_primitive(
    primitive: &Primitive,
    distinct: bool,
    topology: &Topology,
    options: &mut [Digits],
) -> bool {
    let digits = topology.board.digits();
    match primitive {
        Primitive::AnyOf { cells, branches } => {
            narrow_branches(cells, branches, digits, options, &|part, own| {
                let cells = Vec::from_iter(part.variables().into_iter().map(usize::from));
                let distinct =
                    !cells.iter().any(|&cell| topology.is_hidden(cell)) && topology.all_differ(&cells);
                narrow_primitive(part, distinct, topology, own)
            })
        }
        Primitive::Linear { terms, totals } => {
            narrow_plainly(primitive, digits, distinct, options)
                && linear::narrow(terms, totals, topology, options)
        }
        _ => narrow_plainly(primitive, digits, distinct, options),
    }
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
