//! The constraints that techniques reason from: those that rules lower to, and those implied by them.
//!
//! This is the data alone. `implied` derives it.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::CellSet;
use crate::{
    grid::Digits,
    model::{PairTable, Primitive, Role},
};

/// A constraint that says more than "these cells differ".
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub rule: usize,
    pub role: Role,
    pub primitive: Primitive,
    /// The primitive's cells, in its order.
    pub cells: Vec<usize>,
    /// Whether all the cells see each other.
    pub distinct: bool,
}

impl Constraint {
    /// For a pair constraint with `digit` in `cell`: the other cell, and the digits that the constraint allows there.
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

pub(crate) fn table_of(constraint: &Constraint) -> Option<&Arc<PairTable>> {
    if let Primitive::Pair { table, .. } = &constraint.primitive { Some(table) } else { None }
}

/// The total of a pair constraint whose digits always have the same one.
pub(crate) fn pair_total(constraint: &Constraint) -> Option<i64> {
    let sums = (1..).zip(&table_of(constraint)?.seconds);
    let mut sums =
        sums.flat_map(|(first, seconds)| seconds.iter().map(move |second| first + i64::from(second)));
    let total = sums.next()?;
    sums.all(|sum| sum == total).then_some(total)
}

/// The kinds of constraint that have techniques of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ConstraintKind {
    Mark,
    Pair,
    PairOnLine,
    /// Two cells with the same digit. They are listed as a pair or a sum too.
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

/// The pair constraints along a path, taken together.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub rule: usize,
    /// In order, and each once. The pair that closes a loop is among the `constraints` only.
    pub cells: Vec<usize>,
    /// How many of the cells after it each cell is paired with.
    pub reach: usize,
    /// The condition from each cell to each of those.
    pub table: Arc<PairTable>,
    pub constraints: Range<usize>,
}

/// A sum that follows from taking some constraints away from the total of some houses.
#[derive(Clone, Debug)]
pub(crate) struct Total {
    /// Innies weigh positive and outies negative, unless there are only outies.
    pub sum: Constraint,
    pub houses: Vec<usize>,
    /// Instead of `houses`: two groups of cells with the same total.
    pub overlap: Option<Arc<Overlap>>,
    /// The constraints taken away.
    pub pieces: Vec<usize>,
    /// How many of the first pieces were taken from the overlap's innies. The rest were taken from its outies.
    pub from_innies: usize,
}

/// Lines, and regions that lie mostly within them.
#[derive(Debug)]
pub(crate) struct Overlap {
    pub lines: Vec<usize>,
    pub regions: Vec<usize>,
    /// The cells of the lines that no region has.
    pub innies: Vec<usize>,
    /// The cells of the regions beyond the lines. With none, there is one line more than there are regions.
    pub outies: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetPattern {
    /// Phistomefel's: the corners of a grid against the ring round its middle.
    Ring,
    /// The same with the ring's rows or columns further out.
    WiderRing,
    /// A row or column against a box that it crosses.
    Crossing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Equivalences {
    /// Each with its place in `totals`, if its constraints leave few enough cells.
    pub all: Vec<(SetPattern, Arc<Overlap>, Option<usize>)>,
    pub totals: Vec<Total>,
}

/// Digits that some marks, some pairs of one kind, or some cells of tables never hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Barred {
    pub digits: Digits,
    pub cells: CellSet,
    pub constraints: Vec<usize>,
    pub are_marks: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct MagicSquare {
    pub rules: Vec<usize>,
    /// Its centre, corners and sides.
    pub cells: [usize; 9],
}

/// What a person sees as one clue: a whole line, a cage, a quadruple, or a few innies.
#[derive(Clone, Debug)]
pub(crate) struct Clue {
    /// Its own rule, or those that a total draws on.
    pub rules: Vec<usize>,
    /// The id of the total that it is, if it is one.
    pub total: Option<usize>,
    /// Rising. Hidden variables are among them.
    pub cells: Vec<usize>,
    pub parts: Vec<Part>,
    /// What any two of its digits must meet, if only their set matters.
    pub as_a_set: Option<Arc<PairTable>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub constraint: Constraint,
    /// Where the constraint's cells are among the clue's.
    pub seats: Vec<usize>,
    /// For a sum: weights, each with places in the constraint whose cells have it and all see each other.
    pub groups: Vec<(i64, Vec<usize>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Clues {
    pub all: Vec<Clue>,
    /// For each variable, the clues on it.
    pub at: Vec<Vec<usize>>,
    /// For each variable, its pair constraints from rules that cover the grid, which are in no clue.
    pub around: Vec<Vec<usize>>,
    /// For each variable, the constraints that make it equal to another.
    pub twins: Vec<Vec<usize>>,
    /// Each clue of the puzzle's own with each house that has two or more of its cells, and others; and its seats there.
    pub crossings: Vec<(usize, usize, u32)>,
}

/// What an id stands for: a stated constraint, a line of them, or an implied total.
#[derive(Clone, Copy)]
pub(crate) enum ConstraintRef<'a> {
    Stated(&'a Constraint),
    Line(&'a Line),
    Total(&'a Total),
}

impl<'a> ConstraintRef<'a> {
    pub fn cells(self) -> &'a [usize] {
        match self {
            Self::Stated(constraint) => &constraint.cells,
            Self::Line(line) => &line.cells,
            Self::Total(total) => &total.sum.cells,
        }
    }

    /// The one constraint that states it, unless it is a line.
    pub fn single(self) -> Option<&'a Constraint> {
        match self {
            Self::Stated(constraint) => Some(constraint),
            Self::Line(_) => None,
            Self::Total(total) => Some(&total.sum),
        }
    }
}

/// The stated constraints by kind, and the implied ones, each list made when first needed.
///
/// Ids run through the stated constraints, the lines, the totals of one house, of several, and of equivalences.
#[derive(Clone, Debug)]
pub(crate) struct ConstraintIndex {
    pub by_kind: [Vec<usize>; ConstraintKind::Other as usize + 1],
    pub lines: Vec<Line>,
    pub house_totals: OnceLock<Vec<Total>>,
    pub wide_totals: OnceLock<Vec<Total>>,
    pub overlaps: OnceLock<Vec<Arc<Overlap>>>,
    pub equivalences: OnceLock<Equivalences>,
    pub barred: Vec<Barred>,
    pub magic_squares: Vec<MagicSquare>,
    pub clues: OnceLock<Clues>,
}
