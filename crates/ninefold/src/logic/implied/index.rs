//! Sorts the stated constraints by kind, finds the lines that pairs form, and gives every constraint an id.

use std::{ops::Range, sync::Arc};

use super::{overlaps, totals};
use crate::{
    grid::Digits,
    logic::{
        Constraint, ConstraintRef, Line, Overlap, Topology, Total,
        constraint::{ConstraintIndex, ConstraintKind, Equivalences, table_of},
    },
    model::{Pattern, Primitive, Role},
};

/// By hand: longer paths are left as separate pairs, since recognising one takes quadratic time.
const LONGEST_LINE: usize = 128;

impl ConstraintIndex {
    fn new(topology: &Topology) -> Self {
        let mut by_kind: [Vec<usize>; _] = Default::default();
        let (mut lines, mut start) = (Vec::new(), 0);
        for constraints in topology.constraints.chunk_by(|one, other| one.rule == other.rule) {
            let range = start..start + constraints.len();
            let line =
                line_of(constraints.iter(), &range).or_else(|| line_of(constraints.iter().rev(), &range));
            start = range.end;
            for (index, constraint) in range.zip(constraints) {
                let kind =
                    if line.is_some() { ConstraintKind::PairOnLine } else { ConstraintKind::of(constraint) };
                by_kind[kind as usize].push(index);
                if is_equality(constraint) {
                    by_kind[ConstraintKind::Twins as usize].push(index);
                }
            }
            lines.extend(line);
        }
        let (house_totals, wide_totals, overlaps, equivalences) = Default::default();
        Self { by_kind, lines, house_totals, wide_totals, overlaps, equivalences }
    }
}

impl ConstraintKind {
    fn of(constraint: &Constraint) -> Self {
        match &constraint.primitive {
            Primitive::Domain { .. } => Self::Mark,
            Primitive::Pair { .. } => Self::Pair,
            Primitive::Sum { .. } => match constraint.role {
                Role::Plain => Self::Sum,
                Role::DistinctTotal => Self::Cage,
                Role::TotalInCells => Self::Arrow,
                Role::Balance => Self::Balance,
            },
            Primitive::Count { .. } => Self::Count,
            Primitive::Sequence { pattern, .. } => match pattern {
                Pattern::Run => Self::Run,
                Pattern::Sandwich { .. } => Self::Sandwich,
                Pattern::PrefixSum { .. } => Self::PrefixSum,
                Pattern::Skyline { .. } => Self::Skyline,
                Pattern::Variety { .. } => Self::Count,
                Pattern::Isomorphic => Self::Other,
            },
            Primitive::Distinct { .. }
            | Primitive::Table { .. }
            | Primitive::Automaton { .. }
            | Primitive::Linear { .. }
            | Primitive::AnyOf { .. }
            | Primitive::Connected { .. }
            | Primitive::Regions(_) => Self::Other,
        }
    }
}

/// The line that the constraints form, if each is the same pair condition and each new cell follows the last.
fn line_of<'a>(
    constraints: impl Iterator<Item = &'a Constraint> + Clone,
    range: &Range<usize>,
) -> Option<Line> {
    let first = constraints.clone().next().filter(|_| range.len() > 1)?;
    let (table, mut cells) = (table_of(first)?, vec![first.cells[0]]);
    for constraint in constraints.clone() {
        table_of(constraint).filter(|other| Arc::ptr_eq(other, table) && cells.len() <= LONGEST_LINE)?;
        if !cells.contains(&constraint.cells[1]) {
            cells.push(constraint.cells[1]);
        }
    }
    let is_joined = |step: &[usize]| constraints.clone().any(|constraint| constraint.cells == step);
    let is_line = constraints.clone().all(|constraint| cells.contains(&constraint.cells[0]))
        && cells.windows(2).all(is_joined);
    is_line.then(|| Line { rule: first.rule, cells, table: Arc::clone(table), constraints: range.clone() })
}

impl Topology {
    fn index(&self) -> &ConstraintIndex {
        self.index.get_or_init(|| ConstraintIndex::new(self))
    }

    pub fn lookup(&self, number: usize) -> ConstraintRef<'_> {
        if let Some(constraint) = self.constraints.get(number) {
            return ConstraintRef::Stated(constraint);
        }
        let index = self.index();
        if let Some(line) = index.lines.get(number - self.constraints.len()) {
            return ConstraintRef::Line(line);
        }
        let (number, narrow) = (number - self.lines().end, self.totals_of_one_house());
        if let Some(total) = narrow.get(number) {
            return ConstraintRef::Total(total);
        }
        let (number, wide) = (number - narrow.len(), self.totals_of_several());
        ConstraintRef::Total(
            wide.get(number).unwrap_or_else(|| &self.equivalences().totals[number - wide.len()]),
        )
    }

    pub fn of_kind(&self, kind: ConstraintKind) -> impl Iterator<Item = usize> + Clone + '_ {
        self.index().by_kind[kind as usize].iter().copied()
    }

    pub fn lines(&self) -> Range<usize> {
        self.constraints.len()..self.constraints.len() + self.index().lines.len()
    }

    /// Whether a constraint is one of the pairs that make up a line.
    pub fn is_part_of_line(&self, constraint: usize, line: usize) -> bool {
        matches!(self.lookup(line), ConstraintRef::Line(line) if line.constraints.contains(&constraint))
    }

    /// The constraints and the lines.
    pub fn stated_ids(&self) -> Range<usize> {
        0..self.lines().end
    }

    pub fn house_totals(&self) -> Range<usize> {
        self.lines().end..self.lines().end + self.totals_of_one_house().len()
    }

    /// The totals of one house, then those of several.
    pub fn totals(&self) -> Range<usize> {
        self.lines().end..self.house_totals().end + self.totals_of_several().len()
    }

    pub fn overlaps(&self) -> &[Arc<Overlap>] {
        self.index().overlaps.get_or_init(|| overlaps::overlaps(self))
    }

    pub fn equivalences(&self) -> &Equivalences {
        self.index().equivalences.get_or_init(|| Equivalences::new(self))
    }

    fn totals_of_one_house(&self) -> &[Total] {
        self.index().house_totals.get_or_init(|| totals::of_one_house(self))
    }

    fn totals_of_several(&self) -> &[Total] {
        self.index().wide_totals.get_or_init(|| totals::of_several_houses(self, self.totals_of_one_house()))
    }
}

fn is_equality(constraint: &Constraint) -> bool {
    table_of(constraint)
        .is_some_and(|table| (1..).zip(&table.seconds).all(|(digit, &set)| set == Digits::only(digit)))
}
