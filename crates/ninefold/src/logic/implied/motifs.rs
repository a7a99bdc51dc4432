//! What is known of some clues at sight, before any digit: those that they bar, and magic squares.

use std::{cmp::Reverse, collections::BTreeSet};

use crate::{
    logic::{
        Constraint, Topology,
        constraint::{Barred, MagicSquare, table_of},
        digit_sets::union,
        narrow::narrow,
    },
    model::Primitive,
};

/// By hand: a puzzle with more kinds of mark or pair than this takes the rest one at a time.
const MOST_KINDS: usize = 32;

pub(super) fn barred(topology: &Topology) -> Vec<Barred> {
    let (all, mut kinds) = (topology.board.all_digits(), Vec::<Barred>::new());
    for (id, constraint) in topology.constraints.iter().enumerate() {
        let mut cells = constraint.cells.clone();
        let allowed = match &constraint.primitive {
            Primitive::Domain { digits, .. } => *digits,
            Primitive::Pair { table, .. } => {
                table.supported(0, all, constraint.distinct) | table.supported(1, all, constraint.distinct)
            }
            Primitive::Table { .. } => {
                let mut options = vec![all; cells.len()];
                narrow(constraint, topology, &mut options);
                let mut is_restricted = options.iter().map(|&left| left != all);
                cells.retain(|_| is_restricted.next() == Some(true));
                union(options.into_iter().filter(|&left| left != all))
            }
            _ => continue,
        };
        let (digits, table) = (all - allowed, table_of(constraint));
        let are_marks = matches!(constraint.primitive, Primitive::Domain { .. });
        if digits.is_empty() || allowed.is_empty() {
            continue;
        }
        let is_alike = |kind: &Barred| {
            (kind.digits, kind.are_marks) == (digits, are_marks)
                && table_of(&topology.constraints[kind.constraints[0]]) == table
        };
        let at = kinds.iter().position(is_alike).unwrap_or(kinds.len());
        if at == kinds.len() && at < MOST_KINDS {
            kinds.push(Barred { digits, are_marks, ..Barred::default() });
        }
        if let Some(kind) = kinds.get_mut(at) {
            kind.constraints.push(id);
            cells.into_iter().for_each(|cell| kind.cells.insert(cell));
        }
    }
    kinds
}

/// Those that one rule states, and those that several state within a house.
pub(super) fn magic_squares(topology: &Topology) -> Vec<MagicSquare> {
    let makes_15 = |line: &&Constraint| {
        matches!(&line.primitive, Primitive::Sum { terms, total: 15 }
            if terms.len() == 3 && terms.iter().all(|term| term.weight == 1))
    };
    let lines: Vec<_> = topology.constraints.iter().filter(makes_15).collect();
    if lines.len() < 8 || topology.digits() != 9 {
        return Vec::new();
    }
    let of_rules = lines.chunk_by(|one, other| one.rule == other.rule).map(<[_]>::to_vec);
    let of_houses = topology.houses.iter().map(|house| {
        lines.iter().copied().filter(|line| line.cells.iter().all(|&cell| house.set.contains(cell))).collect()
    });
    let mut squares: Vec<_> =
        of_rules.chain(of_houses).filter_map(|lines| magic_square(topology, &lines)).collect();
    squares.sort_by_key(|square| square.cells);
    squares.dedup_by_key(|square| square.cells);
    squares
}

/// Nine different digits make 15 in just eight ways, so eight different lines are all of them. The 5 is then on four
/// lines, each even digit on three, and each other on two.
fn magic_square(topology: &Topology, lines: &[&Constraint]) -> Option<MagicSquare> {
    let sets: BTreeSet<BTreeSet<_>> = lines.iter().map(|line| line.cells.iter().copied().collect()).collect();
    let mut cells = Vec::from_iter(BTreeSet::from_iter(sets.iter().flatten().copied()));
    cells.sort_by_key(|cell| Reverse(sets.iter().filter(|line| line.contains(cell)).count()));
    (sets.len() == 8 && topology.all_differ(&cells)).then_some(())?;
    let rules = BTreeSet::from_iter(lines.iter().map(|line| line.rule));
    Some(MagicSquare { rules: rules.into_iter().collect(), cells: cells.try_into().ok()? })
}
