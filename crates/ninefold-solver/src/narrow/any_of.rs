//! A disjunction on a slice of domains: each branch is narrowed on a copy, and the copies are joined.

use super::{Slice, narrow};
use crate::{
    digits::Digits,
    model::{Position, Primitive},
    propagate::propagators::clear_fixed_digits,
};

/// `cells` is sorted, and `domains` follows it.
pub(super) fn narrow_any_of(
    cells: &[Position],
    branches: &[Vec<Primitive>],
    digits: u8,
    domains: &mut [Digits],
) -> bool {
    let mut joined = vec![Digits::NONE; domains.len()];
    let mut is_possible = false;
    for branch in branches {
        let mut left = domains.to_vec();
        if branch.iter().all(|primitive| narrow_within(primitive, cells, digits, &mut left)) {
            joined.iter_mut().zip(left).for_each(|(joined, left)| *joined |= left);
            is_possible = true;
        }
    }
    domains.copy_from_slice(&joined);
    is_possible
}

fn narrow_within(primitive: &Primitive, cells: &[Position], digits: u8, domains: &mut [Digits]) -> bool {
    let index_of = |variable: Position| cells.partition_point(|&cell| cell < variable) as Position;
    let indices: Vec<Position> = primitive.variables().into_iter().map(index_of).collect();
    if let Primitive::Distinct { .. } = primitive {
        return clear_fixed_digits(&indices, &mut Slice(domains)).is_ok();
    }
    let mut own: Vec<Digits> = indices.iter().map(|&index| domains[usize::from(index)]).collect();
    narrow(primitive, digits, false, &mut own)
        && indices.iter().zip(own).all(|(&index, left)| {
            domains[usize::from(index)] &= left;
            !domains[usize::from(index)].is_empty()
        })
}
