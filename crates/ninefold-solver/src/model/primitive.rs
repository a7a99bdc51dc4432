//! The kinds of constraint that every rule is lowered to.

use std::{ops::RangeInclusive, sync::Arc};

use super::{Position, automaton::Automaton, graph::Graph, pair::PairTable, regions::Regions, rows::Rows};
use crate::digits::Digits;

/// A constraint of one of the few kinds that the solvers know.
#[derive(Clone, Debug)]
pub enum Primitive {
    /// A unary constraint.
    Domain {
        /// The cell that is limited.
        cell: Position,
        /// What it may hold. The empty set marks a rule that cannot be met.
        digits: Digits,
    },
    /// All-different: no digit repeats.
    Distinct {
        /// There may be more cells than digits.
        cells: Vec<Position>,
        /// Set for a row, column or box, so that the logic can name it. The search ignores it.
        house: Option<HouseKind>,
    },
    /// A binary constraint, given by its allowed pairs.
    Pair {
        /// The cell that holds the first digit of a pair.
        first: Position,
        /// The cell that holds the second.
        second: Position,
        /// It may be shared between constraints.
        table: Arc<PairTable>,
    },
    /// A linear equation.
    Sum {
        /// The left side.
        terms: Vec<Term>,
        /// The right side.
        total: i64,
    },
    /// Among: a limit on how many cells hold a digit of a set.
    Count {
        /// The cells that are looked at.
        cells: Vec<Position>,
        /// The digits that count.
        digits: Digits,
        /// How many cells must hold one.
        tally: Tally,
    },
    /// A table constraint: some row allows the digit of every cell.
    Table {
        /// One for each column.
        cells: Vec<Position>,
        /// Constraints that share an allocation are indexed once.
        rows: Arc<Rows>,
    },
    /// A global constraint on a list of cells.
    Sequence {
        /// In the order in which the pattern reads them.
        cells: Vec<Position>,
        /// What their digits form.
        pattern: Pattern,
    },
    /// Regular: an automaton accepts the values, read in order.
    Automaton {
        /// A variable may occur more than once.
        cells: Vec<Position>,
        /// It may be shared between constraints.
        automaton: Arc<Automaton>,
    },
    /// A linear form over mapped values.
    Linear {
        /// What is added up.
        terms: Vec<MappedTerm>,
        /// The totals allowed.
        totals: RangeInclusive<i64>,
    },
    /// A disjunction: all the primitives of some branch hold.
    AnyOf {
        /// Every variable that the branches name, rising. [`Primitive::any_of`] works them out.
        cells: Vec<Position>,
        /// They may hold disjunctions in turn.
        branches: Arc<[Vec<Primitive>]>,
    },
    /// The variables that hold a value of a set form one connected piece of a graph.
    Connected {
        /// The variable at each vertex.
        cells: Vec<Position>,
        /// The edges.
        graph: Arc<Graph>,
        /// The values that put a vertex in the piece.
        digits: Digits,
        /// How many vertices the piece may have. It may be empty if this starts at 0.
        sizes: RangeInclusive<usize>,
    },
    /// Chaos construction.
    Regions(Box<Regions>),
}

impl Primitive {
    /// The disjunction of these branches.
    pub fn any_of(branches: Vec<Vec<Self>>) -> Self {
        let mut cells: Vec<_> = branches.iter().flatten().flat_map(Self::variables).collect();
        cells.sort_unstable();
        cells.dedup();
        Self::AnyOf { cells, branches: branches.into() }
    }

    /// The variables that it names, in its own order. Regions list their cells, labels and joins.
    pub fn variables(&self) -> Vec<Position> {
        match self {
            Self::Domain { cell, .. } => vec![*cell],
            Self::Pair { first, second, .. } => vec![*first, *second],
            Self::Sum { terms, .. } => terms.iter().map(|term| term.cell).collect(),
            Self::Linear { terms, .. } => terms.iter().map(|term| term.cell).collect(),
            Self::Regions(regions) => {
                let Regions { cells, labels, joins, .. } = &**regions;
                cells.iter().chain(labels).copied().chain(joins.iter().map(|join| join.variable)).collect()
            }
            Self::Distinct { cells, .. }
            | Self::Count { cells, .. }
            | Self::Table { cells, .. }
            | Self::Sequence { cells, .. }
            | Self::Automaton { cells, .. }
            | Self::AnyOf { cells, .. }
            | Self::Connected { cells, .. } => cells.clone(),
        }
    }
}

/// A number that depends on one variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MappedTerm {
    /// No other term of the form has it.
    pub cell: Position,
    /// The number for each of the variable's values, by `value - 1`.
    pub amounts: Vec<i64>,
}

/// The houses of an ordinary sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HouseKind {
    /// A horizontal line.
    Row,
    /// A vertical line.
    Column,
    /// A box, regular or jigsaw.
    Box,
}

/// A cell's digit times a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// No other term of the sum has it.
    pub cell: Position,
    /// Never zero.
    pub weight: i64,
}

/// The numbers of cells that a [`Primitive::Count`] allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tally {
    /// This number alone.
    Exactly(usize),
    /// This number or more.
    AtLeast(usize),
    /// This number or zero.
    NoneOrExactly(usize),
}

/// Conditions that a table could state only at an exponential size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Different consecutive digits in any order. A `Distinct` on the same cells comes with it.
    Run,
    /// Exactly one 1 and one largest digit, with a given total between them.
    Sandwich {
        /// The total, without those two.
        sum: u64,
    },
    /// An X-sum: the first X digits have a given total, where X is the first digit.
    PrefixSum {
        /// The total, X included.
        sum: u64,
    },
    /// Skyscrapers: a given number of digits exceed all before them.
    Skyline {
        /// The number, the first digit included.
        seen: u64,
    },
    /// NValue: the cells hold a given number of different digits.
    Variety {
        /// That number.
        count: u64,
    },
    /// The second half of the cells is the first half with its digits renamed one to one.
    Isomorphic,
    /// Different digits, with a given total between the smallest and the largest. A `Distinct` on the same cells comes
    /// with it.
    Lunchbox {
        /// The total, without those two.
        sum: u64,
        /// What each digit counts for beyond its index.
        offset: i8,
    },
    /// The cells spell numbers of one length: one that is ranked, then as many for each of three sides. The ranked one
    /// and exactly one of each side, its *rival*, start with a given digit, and those four repeat no digit.
    Rank {
        /// The digits of each number.
        length: u8,
        /// The digit that those four start with.
        first: u8,
        /// How many rivals are smaller than the ranked number.
        smaller: u8,
        /// Whether a rival may equal it.
        may_tie: bool,
    },
    /// The cells are sets of one size, one after another, that all hold the same digits equally often.
    Same {
        /// How many.
        sets: usize,
    },
}
