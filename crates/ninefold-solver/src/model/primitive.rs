//! The kinds of constraint that every rule is lowered to.

use std::sync::Arc;

use super::Position;
use crate::digits::Digits;

#[derive(Clone, Debug)]
pub enum Primitive {
    /// The cell holds one of these digits. With no digits, it marks a rule that cannot be met.
    Domain { cell: Position, digits: Digits },
    /// No digit repeats. There may be more cells than digits.
    Distinct { cells: Vec<Position>, house: Option<HouseKind> },
    /// The two cells hold a pair that the table allows.
    Pair { first: Position, second: Position, table: Arc<PairTable> },
    /// The weighted digits add up to `total`. No weight is zero.
    Sum { terms: Vec<Term>, total: i64 },
    /// The number of cells that hold one of `digits` fits the tally.
    Count { cells: Vec<Position>, digits: Digits, tally: Tally },
    /// Some row of the table allows the digit of every cell.
    Table { cells: Vec<Position>, rows: Arc<Rows> },
    /// The digits, in the order of the cells, form the pattern.
    Sequence { cells: Vec<Position>, pattern: Pattern },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    Row,
    Column,
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub cell: Position,
    pub weight: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    Exactly(usize),
    AtLeast(usize),
    NoneOrExactly(usize),
}

/// Conditions that a table could state only at an exponential size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Different consecutive digits in any order. A `Distinct` on the same cells comes with it.
    Run,
    /// Exactly one 1 and one largest digit, with digits that add up to `sum` between them.
    Sandwich { sum: u64 },
    /// The first X digits add up to `sum`, where X is the first digit.
    PrefixSum { sum: u64 },
    /// Exactly `seen` digits exceed all before them.
    Skyline { seen: u64 },
    /// Exactly `count` different digits.
    Variety { count: u64 },
    /// The second half of the cells is the first half with its digits renamed one to one.
    Isomorphic,
}

/// The pairs of digits that two cells may hold, looked up from either side by `digit - 1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PairTable {
    pub seconds: Vec<Digits>,
    pub firsts: Vec<Digits>,
}

impl PairTable {
    pub fn new(digits: u8, allows: impl Fn(u8, u8) -> bool) -> Self {
        let pairs = (1..=digits).flat_map(|a| (1..=digits).map(move |b| [a, b]));
        Self::of_pairs(digits, pairs.filter(|&[a, b]| allows(a, b)))
    }

    pub fn of_pairs(digits: u8, pairs: impl Iterator<Item = [u8; 2]>) -> Self {
        let mut table =
            Self { seconds: vec![Digits::NONE; digits.into()], firsts: vec![Digits::NONE; digits.into()] };
        pairs.for_each(|[first, second]| {
            table.seconds[usize::from(first - 1)] |= Digits::only(second);
            table.firsts[usize::from(second - 1)] |= Digits::only(first);
        });
        table
    }

    pub fn allows(&self, first: u8, second: u8) -> bool {
        self.seconds[usize::from(first - 1)].contains(second)
    }
}

/// The rows of a table. A row holds a *set* of digits for each cell and allows every way to pick from
/// them, which keeps rules such as "all inner digits lie between the ends" small.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rows {
    width: usize,
    sets: Vec<Digits>,
}

impl Rows {
    /// `sets` holds the rows one after another; `width` is at least 1.
    pub fn new(width: usize, sets: Vec<Digits>) -> Self {
        debug_assert!(width > 0 && sets.len().is_multiple_of(width));
        Self { width, sets }
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, Digits> {
        self.sets.chunks_exact(self.width)
    }
}
