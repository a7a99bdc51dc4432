//! The constraints gathered into what a person sees as one clue: a whole line, a cage, a quadruple.

use std::sync::Arc;

use crate::{
    grid::Digits,
    logic::{
        Constraint, ConstraintRef, Topology,
        constraint::{Clue, Clues, ConstraintKind, Part, table_of},
        equation::{Addend, Equation},
    },
    model::{Primitive, Role},
};

/// A rule with more constraints than this covers the grid, and is not taken in at a glance, unless it is a line. By
/// hand.
const MOST_PARTS: usize = 8;
/// The most cells of a total of houses that counts as a clue. By hand: a person treats so many as a cage.
const MOST_TOTAL_CELLS: usize = 4;

impl Clues {
    pub(super) fn new(topology: &Topology) -> Self {
        let lists = vec![Vec::new(); topology.variables()];
        let mut clues = Self {
            all: Vec::new(),
            at: lists.clone(),
            around: lists.clone(),
            twins: lists,
            crossings: Vec::new(),
        };
        let mut first = 0;
        for of_rule in topology.constraints.chunk_by(|one, other| one.rule == other.rule) {
            if of_rule.len() <= MOST_PARTS && !are_separate_lists(of_rule)
                || matches!(of_rule[0].role, Role::Along(_))
            {
                let line =
                    topology.line_of(first..first + of_rule.len()).filter(|line| line.is_a_set(topology));
                let as_a_set = line.map(|line| Arc::clone(&line.table));
                clues.add(Clue { as_a_set, ..Clue::new(topology, of_rule) });
            } else {
                for (id, constraint) in (first..).zip(of_rule) {
                    if table_of(constraint).is_some() {
                        constraint.cells.iter().for_each(|&cell| clues.around[cell].push(id));
                    } else {
                        clues.add(Clue::new(topology, std::slice::from_ref(constraint)));
                    }
                }
            }
            first += of_rule.len();
        }
        for (index, clue) in clues.all.iter().enumerate() {
            for house in topology.houses_sharing(&clue.cells) {
                let seats =
                    (1..).zip(&topology.houses[house].cells).filter(|(_, cell)| clue.cells.contains(cell));
                let seats: Digits = seats.map(|(seat, _)| seat).collect();
                clues.crossings.extend((seats.len() < topology.digits()).then_some((index, house, seats.0)));
            }
        }
        for id in topology.of_kind(ConstraintKind::Twins) {
            topology.constraints[id].cells.iter().for_each(|&cell| clues.twins[cell].push(id));
        }
        for id in topology.totals() {
            if let ConstraintRef::Total(total) = topology.lookup(id)
                && total.sum.cells.len() <= MOST_TOTAL_CELLS
            {
                let rules = total.pieces.iter().map(|&piece| topology.constraints[piece].rule).collect();
                clues.add(Clue {
                    rules,
                    total: Some(id),
                    ..Clue::new(topology, std::slice::from_ref(&total.sum))
                });
            }
        }
        for constraint in
            topology.veiled.iter().filter(|each| !matches!(each.primitive, Primitive::Regions(_)))
        {
            clues.add(Clue::new(topology, std::slice::from_ref(constraint)));
        }
        clues
    }

    fn add(&mut self, clue: Clue) {
        clue.cells.iter().for_each(|&cell| self.at[cell].push(self.all.len()));
        self.all.push(clue);
    }
}

impl Clue {
    /// One constraint, line or total, taken by itself.
    pub fn of(topology: &Topology, subject: ConstraintRef) -> Self {
        match subject {
            ConstraintRef::Stated(constraint) => Self::new(topology, std::slice::from_ref(constraint)),
            ConstraintRef::Line(line) => Self::new(topology, &topology.constraints[line.constraints.clone()]),
            ConstraintRef::Total(total) => Self::new(topology, std::slice::from_ref(&total.sum)),
        }
    }

    fn new(topology: &Topology, constraints: &[Constraint]) -> Self {
        let mut cells: Vec<_> = constraints.iter().flat_map(|each| each.cells.iter().copied()).collect();
        cells.sort_unstable();
        cells.dedup();
        let part = |constraint: &Constraint| Part {
            seats: constraint.cells.iter().map(|cell| cells.partition_point(|other| other < cell)).collect(),
            groups: groups_of(topology, constraint),
            constraint: constraint.clone(),
        };
        let parts = constraints.iter().map(part).collect();
        Self { rules: vec![constraints[0].rule], total: None, cells, parts, as_a_set: None }
    }
}

/// Whether they are one automaton or table on several lists of cells, each of which is a clue of its own.
fn are_separate_lists(parts: &[Constraint]) -> bool {
    parts.iter().any(|part| matches!(part.primitive, Primitive::Automaton { .. } | Primitive::Table { .. }))
        && !parts[0].cells.iter().any(|cell| parts.iter().all(|part| part.cells.contains(cell)))
}

/// The terms of a sum on cells, as places in the constraint, in groups of one weight that all see each other.
fn groups_of(topology: &Topology, constraint: &Constraint) -> Vec<(i64, Vec<usize>)> {
    let Primitive::Sum { terms, .. } = &constraint.primitive else { return Vec::new() };
    if constraint.cells.iter().any(|&cell| topology.is_hidden(cell)) {
        return Vec::new();
    }
    let terms = terms.iter().map(|term| Addend {
        cell: term.cell.into(),
        weight: term.weight,
        options: Digits::NONE,
    });
    let mut equation = Equation { terms: terms.collect(), rest: 0 };
    let ends = equation.group(topology);
    let place = |term: &Addend| constraint.cells.iter().position(|&cell| cell == term.cell);
    equation.groups(&ends).map(|group| (group[0].weight, group.iter().filter_map(place).collect())).collect()
}
