//! Sorts the stated constraints by kind, gathers the pairs along each path into a line, and gives every constraint an id.

use std::{ops::Range, sync::Arc};

use super::{motifs, overlaps, totals};
use crate::{
    grid::Digits,
    logic::{
        Constraint, ConstraintRef, Line, Overlap, Topology, Total,
        constraint::{Barred, Clues, ConstraintIndex, ConstraintKind, Equivalences, MagicSquare, table_of},
    },
    model::{Pattern, Primitive, Role},
};

/// By hand: longer paths are left as separate pairs, since the techniques on lines take quadratic time.
const LONGEST_LINE: usize = 128;

impl ConstraintIndex {
    fn new(topology: &Topology) -> Self {
        let mut by_kind: [Vec<usize>; _] = Default::default();
        let (mut lines, mut start) = (Vec::new(), 0);
        let share_path = |one: &Constraint, other: &Constraint| matches!((&one.role, &other.role), (Role::Along(one), Role::Along(other)) if Arc::ptr_eq(one, other));
        for constraints in topology.constraints.chunk_by(share_path) {
            let range = start..start + constraints.len();
            let line = Line::along(&constraints[0], range.clone());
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
        let (house_totals, wide_totals, overlaps, equivalences, clues) = Default::default();
        let (barred, magic_squares) = (motifs::barred(topology), motifs::magic_squares(topology));
        Self {
            by_kind,
            lines,
            house_totals,
            wide_totals,
            overlaps,
            equivalences,
            barred,
            magic_squares,
            clues,
        }
    }
}

impl ConstraintKind {
    pub fn of(constraint: &Constraint) -> Self {
        match &constraint.primitive {
            Primitive::Domain { .. } => Self::Mark,
            Primitive::Pair { .. } => Self::Pair,
            Primitive::Sum { .. } => match constraint.role {
                Role::Plain | Role::Along(_) => Self::Sum,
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
                Pattern::Isomorphic
                | Pattern::Lunchbox { .. }
                | Pattern::Rank { .. }
                | Pattern::Same { .. } => Self::Other,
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

impl Line {
    /// Whether only its set of digits matters: they differ, and any two go together in either order, as on a nabner line.
    pub fn is_a_set(&self, topology: &Topology) -> bool {
        self.pairs_all() && self.table.seconds == self.table.firsts && topology.all_differ(&self.cells)
    }

    pub fn pairs_all(&self) -> bool {
        self.reach + 1 >= self.cells.len()
    }

    /// The line of the path that `first` and the other `constraints` lie along. A path that goes on to new cells after
    /// coming back to one has no single order, and stays separate pairs, as does one that pairs a cell with itself.
    fn along(first: &Constraint, constraints: Range<usize>) -> Option<Self> {
        let Role::Along(path) = &first.role else { return None };
        if constraints.len() < 2 || path.cells.len() > LONGEST_LINE {
            return None;
        }
        let mut cells = Vec::new();
        for (at, &cell) in path.cells.iter().enumerate() {
            match path.cells[..at].iter().rposition(|&earlier| earlier == cell) {
                None if cells.len() == at => cells.push(usize::from(cell)),
                Some(earlier) if at - earlier > path.reach => {}
                _ => return None,
            }
        }
        Some(Self {
            rule: first.rule,
            cells,
            reach: path.reach,
            table: Arc::clone(table_of(first)?),
            constraints,
        })
    }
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

    /// The line that just these constraints make up.
    pub fn line_of(&self, constraints: Range<usize>) -> Option<&Line> {
        self.index().lines.iter().find(|line| line.constraints == constraints)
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

    pub fn barred(&self) -> &[Barred] {
        &self.index().barred
    }

    pub fn magic_squares(&self) -> &[MagicSquare] {
        &self.index().magic_squares
    }

    pub fn clues(&self) -> &Clues {
        self.index().clues.get_or_init(|| Clues::new(self))
    }

    fn totals_of_one_house(&self) -> &[Total] {
        self.index().house_totals.get_or_init(|| totals::of_one_house(self))
    }

    fn totals_of_several(&self) -> &[Total] {
        self.index().wide_totals.get_or_init(|| totals::of_several_houses(self, self.totals_of_one_house()))
    }
}

/// A pair that must be equal, or an arrow of one cell.
fn is_equality(constraint: &Constraint) -> bool {
    match &constraint.primitive {
        Primitive::Pair { table, .. } => {
            (1..).zip(&table.seconds).all(|(digit, &set)| set == Digits::only(digit))
        }
        Primitive::Sum { terms, total: 0 } => {
            matches!(&terms[..], [one, other] if one.weight == -other.weight)
        }
        _ => false,
    }
}
