//! What a layout's clues amount to, worked out once and only as far as a solve needs it.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::{Overlap, Total, equivalence::Equivalences, leftovers, totals, twins};
use crate::{
    grid::Digits,
    logic::{Clue, Layout},
    model::{PairTable, Pattern, Primitive},
};

const LONGEST_LINE: usize = 128;

/// The kinds of clue that have techniques of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Mark,
    Pair,
    PairOnLine,
    /// Two cells with the same digit. They are listed as a pair too.
    Twins,
    /// A total of digits that its own rule keeps different.
    Cage,
    /// Any other total.
    Sum,
    /// Cells that add up to one cell, or to the number that a few spell.
    Arrow,
    /// Two groups with the same total.
    Balance,
    Run,
    Sandwich,
    PrefixSum,
    Skyline,
    Count,
    Other,
}

/// Pair clues of one rule that join its cells in a row.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub rule: usize,
    pub cells: Vec<usize>,
    /// The condition from each cell to the next.
    pub table: Arc<PairTable>,
    pub clues: Range<usize>,
}

/// Something known about some cells.
#[derive(Clone, Copy)]
pub(crate) enum Fact<'a> {
    Clue(&'a Clue),
    Line(&'a Line),
    Total(&'a Total),
}

impl<'a> Fact<'a> {
    pub fn cells(self) -> &'a [usize] {
        match self {
            Self::Clue(clue) => &clue.cells,
            Self::Line(line) => &line.cells,
            Self::Total(total) => &total.sum.cells,
        }
    }

    /// The one constraint that states it, unless it is a line.
    pub fn clue(self) -> Option<&'a Clue> {
        match self {
            Self::Clue(clue) => Some(clue),
            Self::Line(_) => None,
            Self::Total(total) => Some(&total.sum),
        }
    }
}

/// Facts are numbered: clues, lines, the totals of one house, those of several, then those of equivalences.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    by_shape: [Vec<usize>; Shape::Other as usize + 1],
    lines: Vec<Line>,
    house_totals: OnceLock<Vec<Total>>,
    wide_totals: OnceLock<Vec<Total>>,
    overlaps: OnceLock<Vec<Arc<Overlap>>>,
    equivalences: OnceLock<Equivalences>,
}

impl Survey {
    fn new(layout: &Layout) -> Self {
        let mut by_shape: [Vec<usize>; _] = Default::default();
        let (mut lines, mut start) = (Vec::new(), 0);
        for clues in layout.clues.chunk_by(|one, other| one.rule == other.rule) {
            let range = start..start + clues.len();
            let line = line_of(clues.iter(), &range).or_else(|| line_of(clues.iter().rev(), &range));
            start = range.end;
            for (index, clue) in range.zip(clues) {
                let shape = if line.is_some() { Shape::PairOnLine } else { Shape::of(layout, clue) };
                by_shape[shape as usize].push(index);
                if twins::are_twins(clue) {
                    by_shape[Shape::Twins as usize].push(index);
                }
            }
            lines.extend(line);
        }
        let (house_totals, wide_totals, overlaps, equivalences) = Default::default();
        Self { by_shape, lines, house_totals, wide_totals, overlaps, equivalences }
    }
}

impl Shape {
    fn of(layout: &Layout, clue: &Clue) -> Self {
        let is_cage = || layout.groups.iter().chain(&layout.houses).any(|group| group.rule == clue.rule);
        match &clue.primitive {
            Primitive::Domain { .. } => Self::Mark,
            Primitive::Pair { .. } => Self::Pair,
            Primitive::Sum { terms, .. } => {
                let negative = || terms.iter().filter(|term| term.weight < 0);
                match negative().count() {
                    0 if clue.cells.len() == 1 || clue.distinct && is_cage() => Self::Cage,
                    0 => Self::Sum,
                    1 => Self::Arrow,
                    _ if negative().any(|term| term.weight <= -9) => Self::Arrow,
                    _ => Self::Balance,
                }
            }
            Primitive::Count { .. } => Self::Count,
            Primitive::Sequence { pattern, .. } => match pattern {
                Pattern::Run => Self::Run,
                Pattern::Sandwich { .. } => Self::Sandwich,
                Pattern::PrefixSum { .. } => Self::PrefixSum,
                Pattern::Skyline { .. } => Self::Skyline,
                Pattern::Variety { .. } => Self::Count,
                Pattern::Isomorphic => Self::Other,
            },
            Primitive::Distinct { .. } | Primitive::Table { .. } => Self::Other,
        }
    }
}

/// The line that the clues form, if each is the same pair condition and each new cell follows the last.
fn line_of<'a>(clues: impl Iterator<Item = &'a Clue> + Clone, range: &Range<usize>) -> Option<Line> {
    let first = clues.clone().next().filter(|_| range.len() > 1)?;
    let (table, mut cells) = (table_of(first)?, vec![first.cells[0]]);
    for clue in clues.clone() {
        table_of(clue).filter(|other| Arc::ptr_eq(other, table) && cells.len() <= LONGEST_LINE)?;
        if !cells.contains(&clue.cells[1]) {
            cells.push(clue.cells[1]);
        }
    }
    let is_joined = |step: &[usize]| clues.clone().any(|clue| clue.cells == step);
    let is_line = clues.clone().all(|clue| cells.contains(&clue.cells[0])) && cells.windows(2).all(is_joined);
    is_line.then(|| Line { rule: first.rule, cells, table: Arc::clone(table), clues: range.clone() })
}

pub(super) fn table_of(clue: &Clue) -> Option<&Arc<PairTable>> {
    if let Primitive::Pair { table, .. } = &clue.primitive { Some(table) } else { None }
}

impl Clue {
    /// For a pair clue with `digit` in `cell`: the other cell, and the digits that the clue allows there.
    pub fn partners(&self, cell: usize, digit: u8) -> Option<(usize, Digits)> {
        let table = table_of(self)?;
        let (other, allowed) = if self.cells[0] == cell {
            (self.cells[1], &table.seconds)
        } else {
            (self.cells[0], &table.firsts)
        };
        Some((other, allowed[usize::from(digit - 1)]))
    }
}

impl Layout {
    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::new(self))
    }

    pub fn fact(&self, number: usize) -> Fact<'_> {
        if let Some(clue) = self.clues.get(number) {
            return Fact::Clue(clue);
        }
        let survey = self.survey();
        if let Some(line) = survey.lines.get(number - self.clues.len()) {
            return Fact::Line(line);
        }
        let (number, narrow) = (number - self.lines().end, self.totals_of_one_house());
        if let Some(total) = narrow.get(number) {
            return Fact::Total(total);
        }
        let (number, wide) = (number - narrow.len(), self.totals_of_several());
        Fact::Total(wide.get(number).unwrap_or_else(|| &self.equivalences().totals[number - wide.len()]))
    }

    pub(super) fn shaped(&self, shape: Shape) -> impl Iterator<Item = usize> + Clone + '_ {
        self.survey().by_shape[shape as usize].iter().copied()
    }

    pub(super) fn lines(&self) -> Range<usize> {
        self.clues.len()..self.clues.len() + self.survey().lines.len()
    }

    /// Whether a clue is one of the pairs that make up a line.
    pub(super) fn is_part_of_line(&self, clue: usize, line: usize) -> bool {
        matches!(self.fact(line), Fact::Line(line) if line.clues.contains(&clue))
    }

    /// The clues and the lines.
    pub(super) fn stated_facts(&self) -> Range<usize> {
        0..self.lines().end
    }

    pub(super) fn house_totals(&self) -> Range<usize> {
        self.lines().end..self.lines().end + self.totals_of_one_house().len()
    }

    /// The totals of one house, then those of several.
    pub(super) fn totals(&self) -> Range<usize> {
        self.lines().end..self.house_totals().end + self.totals_of_several().len()
    }

    pub(super) fn overlaps(&self) -> &[Arc<Overlap>] {
        self.survey().overlaps.get_or_init(|| leftovers::overlaps(self))
    }

    pub(super) fn equivalences(&self) -> &Equivalences {
        self.survey().equivalences.get_or_init(|| Equivalences::new(self))
    }

    fn totals_of_one_house(&self) -> &[Total] {
        self.survey().house_totals.get_or_init(|| totals::of_one_house(self))
    }

    fn totals_of_several(&self) -> &[Total] {
        self.survey().wide_totals.get_or_init(|| totals::of_several_houses(self, self.totals_of_one_house()))
    }
}
