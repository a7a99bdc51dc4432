//! A puzzle as the solvers see it: a constraint satisfaction problem with a few kinds of constraint, and no rule names.
//!
//! Its variables are the board's positions and, after them, any number of *hidden* variables, whose values need only
//! exist: two solutions are the same if their cells' digits are. Where a primitive speaks of cells and digits, it takes
//! hidden variables and their values too.
//!
//! No constraint names a hole. Only an automaton, [`Pattern::Isomorphic`], [`Pattern::Rank`] and [`Pattern::Same`] may
//! name a variable twice.

mod automaton;
mod graph;
mod pair;
mod primitive;
mod regions;
mod rows;

use std::sync::Arc;

pub(crate) use automaton::Step;
pub use automaton::{Automaton, Transition};
pub use graph::Graph;
pub use pair::PairTable;
pub(crate) use pair::Supports;
pub use primitive::{HouseKind, MappedTerm, Pattern, Primitive, Tally, Term};
pub use regions::{Join, Regions};
pub use rows::Rows;

use crate::digits::Digits;

/// A variable: an index into the board's rectangle in reading order, or past its end for a hidden variable.
pub type Position = u16;

/// The most positions that a model may have.
pub const MAX_POSITIONS: usize = 10_000;
/// The most positions and hidden variables that a model may have together.
pub const MAX_VARIABLES: usize = 16_384;

/// Room for the constraints or propagators of most puzzles. Memory costs nothing until it is touched, where a list that
/// grows touches fresh pages each time.
pub(crate) const ROOMY: usize = 256;

/// The part that a constraint plays in its rule, which the primitive alone no longer shows. The search ignores it. The
/// logic chooses its techniques and its words by it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// The primitive says it all.
    Plain,
    /// A cage: a total of digits that the same rule keeps different, or of one cell.
    DistinctTotal,
    /// An arrow: cells that add up to one cell, or to the decimal number that a few spell.
    TotalInCells,
    /// Two groups of cells with the same total.
    Balance,
    /// One of the pairs along a path. They all share this allocation and one table, and have the earlier cell first.
    Along(Arc<Path>),
}

/// Cells in order, each of which is paired with the next few.
#[derive(Debug, PartialEq, Eq)]
pub struct Path {
    /// It may come back to a cell. A loop ends with its first cell again.
    pub cells: Vec<Position>,
    /// How many of the cells after it each is paired with: 1 on a thermometer, and 2 on an entropic line.
    pub reach: usize,
}

/// A primitive, and where it came from.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// The index of the rule that it was lowered from.
    pub rule: usize,
    /// The part that it plays in that rule.
    pub role: Role,
    /// What it demands.
    pub primitive: Primitive,
}

/// The cells, their domains and the constraints on them.
#[derive(Clone, Debug)]
pub struct Model {
    /// The board's width.
    pub cols: u16,
    /// The largest digit.
    pub digits: u8,
    /// For each position, whether it has no cell.
    pub holes: Vec<bool>,
    /// For each position, what the givens and candidate lists allow. Holes allow nothing.
    pub domains: Vec<Digits>,
    /// For each hidden variable, how many values it has, from 1 to 32. The values count from 1, as digits do.
    pub hidden: Vec<u8>,
    /// In the order of their rules.
    pub constraints: Vec<Constraint>,
}

impl Model {
    /// A model in which every cell may hold any digit.
    pub fn new(cols: u16, digits: u8, holes: Vec<bool>) -> Self {
        let domains =
            holes.iter().map(|&hole| if hole { Digits::NONE } else { Digits::up_to(digits) }).collect();
        Self { cols, digits, holes, domains, hidden: Vec::new(), constraints: Vec::with_capacity(ROOMY) }
    }

    /// Whether the variable is no position of the board.
    pub fn is_hidden(&self, variable: Position) -> bool {
        usize::from(variable) >= self.holes.len()
    }

    /// The largest value of a variable.
    pub fn values(&self, variable: Position) -> u8 {
        usize::from(variable).checked_sub(self.holes.len()).map_or(self.digits, |index| self.hidden[index])
    }
}
