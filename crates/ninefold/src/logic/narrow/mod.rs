//! Narrows the options of one constraint's cells. It never removes a digit that some way of meeting the constraint
//! uses, and it is exact once every cell has one option.

mod sequence;
pub(super) mod sum;

use super::{Constraint, Topology};
use crate::{
    grid::Digits,
    model::{Pattern, Primitive, Rows, Tally},
};

/// `options` follows the order of the constraint's cells. Returns false if the constraint cannot be met.
pub(crate) fn narrow(constraint: &Constraint, topology: &Topology, options: &mut [Digits]) -> bool {
    let is_possible = match &constraint.primitive {
        Primitive::Domain { digits, .. } => {
            options[0] &= *digits;
            true
        }
        // Peers say all that there is to say.
        Primitive::Distinct { .. } => true,
        Primitive::Pair { table, .. } => {
            let partners = |of: Digits, table: &[Digits]| {
                let apart = |digit| if constraint.distinct { Digits::only(digit) } else { Digits::NONE };
                of.iter()
                    .fold(Digits::NONE, |all, digit| all | (table[usize::from(digit - 1)] - apart(digit)))
            };
            options[1] &= partners(options[0], &table.seconds);
            options[0] &= partners(options[1], &table.firsts);
            true
        }
        Primitive::Sum { terms, total } if terms.iter().all(|term| term.weight == 1) => {
            sum::plain(options, *total, constraint.distinct)
        }
        Primitive::Sum { terms, total } => sum::weighted(options, |at| terms[at].weight, *total),
        Primitive::Count { digits, tally, .. } => count(options, *digits, *tally),
        Primitive::Table { rows, .. } => table(options, rows),
        Primitive::Sequence { pattern, .. } => {
            sequence::narrow(options, *pattern, topology.board.digits(), constraint.distinct)
        }
    };
    is_possible && !options.contains(&Digits::NONE)
}

/// Roughly what [`narrow`] costs, in the units of a search's budget.
pub(super) fn cost(constraint: &Constraint, topology: &Topology) -> usize {
    let cells = constraint.cells.len();
    match &constraint.primitive {
        Primitive::Domain { .. } | Primitive::Distinct { .. } | Primitive::Pair { .. } => 2,
        Primitive::Count { .. } => cells,
        Primitive::Sum { .. } if constraint.distinct => 3 * cells * topology.digits() / 2,
        Primitive::Sum { .. } => cells * topology.digits(),
        Primitive::Table { rows, .. } => rows.iter().len() / 3 + cells,
        Primitive::Sequence { pattern: Pattern::Sandwich { .. }, .. } => {
            cells * cells * topology.digits() / 2
        }
        Primitive::Sequence { .. } => cells * topology.digits(),
    }
}

fn count(options: &mut [Digits], digits: Digits, tally: Tally) -> bool {
    let must = options.iter().filter(|&&cell| (cell - digits).is_empty()).count();
    let may = options.iter().filter(|&&cell| !(cell & digits).is_empty()).count();
    let (least, most) = match tally {
        Tally::AtLeast(count) => (count, usize::MAX),
        Tally::NoneOrExactly(count) if must == 0 => (0, if may < count { 0 } else { count }),
        Tally::Exactly(count) | Tally::NoneOrExactly(count) => (count, count),
    };
    for cell in
        options.iter_mut().filter(|cell| !(**cell - digits).is_empty() && !(**cell & digits).is_empty())
    {
        if may == least {
            *cell &= digits;
        } else if must == most {
            *cell -= digits;
        }
    }
    may >= least && must <= most
}

fn table(options: &mut [Digits], rows: &Rows) -> bool {
    let mut used = vec![Digits::NONE; options.len()];
    for row in
        rows.iter().filter(|row| row.iter().zip(&*options).all(|(&set, &cell)| !(set & cell).is_empty()))
    {
        used.iter_mut().zip(row).for_each(|(used, &set)| *used |= set);
    }
    keep(options, &used)
}

/// Keeps only the `used` digits of each cell; false if that empties a cell.
fn keep(options: &mut [Digits], used: &[Digits]) -> bool {
    options.iter_mut().zip(used).for_each(|(cell, &used)| *cell &= used);
    !options.contains(&Digits::NONE)
}

fn union(options: &[Digits]) -> Digits {
    options.iter().fold(Digits::NONE, |all, &cell| all | cell)
}

/// Whether cells that all differ might hold exactly the digits of `set`.
fn might_hold(options: &[Digits], set: Digits) -> bool {
    options.iter().all(|&cell| !(cell & set).is_empty()) && (set - union(options)).is_empty()
}
