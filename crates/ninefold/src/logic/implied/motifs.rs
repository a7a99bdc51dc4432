//! What is known of some clues at sight, before any digit: those that they bar, and magic squares.

use crate::{
    logic::{
        Constraint, Topology,
        constraint::{Barred, table_of},
    },
    model::Primitive,
};

/// By hand: a puzzle with more kinds of mark or pair than this takes the rest one at a time.
const MOST_KINDS: usize = 32;

pub(super) fn barred(topology: &Topology) -> Vec<Barred> {
    let (all, mut kinds) = (topology.board.all_digits(), Vec::<Barred>::new());
    for (id, constraint) in topology.constraints.iter().enumerate() {
        let allowed = match &constraint.primitive {
            Primitive::Domain { digits, .. } => *digits,
            Primitive::Pair { table, .. } => {
                table.supported(0, all, constraint.distinct) | table.supported(1, all, constraint.distinct)
            }
            _ => continue,
        };
        let (digits, table) = (all - allowed, table_of(constraint));
        if digits.is_empty() || allowed.is_empty() {
            continue;
        }
        let is_alike = |kind: &Barred| {
            kind.digits == digits && table_of(&topology.constraints[kind.constraints[0]]) == table
        };
        let at = kinds.iter().position(is_alike).unwrap_or(kinds.len());
        if at == kinds.len() && at < MOST_KINDS {
            kinds.push(Barred { digits, are_marks: table.is_none(), ..Barred::default() });
        }
        if let Some(kind) = kinds.get_mut(at) {
            kind.constraints.push(id);
            constraint.cells.iter().for_each(|&cell| kind.cells.insert(cell));
        }
    }
    kinds
}

/// The rule of each, and its centre, corners and sides.
pub(super) fn magic_squares(topology: &Topology) -> Vec<(usize, [usize; 9])> {
    let of_rules = topology.constraints.chunk_by(|one, other| one.rule == other.rule);
    let squares = of_rules.filter(|lines| lines.len() == 8 && topology.digits() == 9);
    squares.filter_map(|lines| Some((lines[0].rule, magic_square(topology, lines)?))).collect()
}

/// Nine different digits make 15 in just eight ways, so eight different lines are all of them. The 5 is then on four
/// lines, each even digit on three, and each other on two.
fn magic_square(topology: &Topology, lines: &[Constraint]) -> Option<[usize; 9]> {
    let is_line = |(at, line): (usize, &Constraint)| {
        let makes_15 = matches!(&line.primitive, Primitive::Sum { terms, total: 15 } if terms.iter().all(|term| term.weight == 1));
        makes_15 && line.cells.len() == 3 && lines[..at].iter().all(|other| other.cells != line.cells)
    };
    lines.iter().enumerate().all(is_line).then_some(())?;
    let mut cells: Vec<_> = lines.iter().flat_map(|line| line.cells.iter().copied()).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
        .sort_by_key(|cell| std::cmp::Reverse(lines.iter().filter(|line| line.cells.contains(cell)).count()));
    topology.all_differ(&cells).then_some(())?;
    cells.try_into().ok()
}
