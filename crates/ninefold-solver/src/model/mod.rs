//! A puzzle as the solvers see it: a constraint satisfaction problem with a few kinds of constraint, and no rule names.
//!
//! No constraint names a hole, and none but [`Pattern::Isomorphic`] names a cell twice.

mod primitive;
mod rows;

pub use primitive::{HouseKind, PairTable, Pattern, Primitive, Tally, Term};
pub use rows::Rows;

use crate::digits::Digits;

/// An index into the board's rectangle, in reading order.
pub type Position = u16;

/// The most positions that a model may have.
pub const MAX_POSITIONS: usize = 10_000;

/// What a sum stands for, which its merged terms no longer show. Solvers ignore it; explanations are named after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The primitive says it all.
    Plain,
    /// A total of digits that the same rule keeps different, or of one cell.
    DistinctTotal,
    /// Cells that add up to one cell, or to the decimal number that a few spell.
    TotalInCells,
    /// Two groups of cells with the same total.
    Balance,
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
    /// In the order of their rules.
    pub constraints: Vec<Constraint>,
}

impl Model {
    /// A model in which every cell may hold any digit.
    pub fn new(cols: u16, digits: u8, holes: Vec<bool>) -> Self {
        let domains =
            holes.iter().map(|&hole| if hole { Digits::NONE } else { Digits::up_to(digits) }).collect();
        Self { cols, digits, holes, domains, constraints: Vec::with_capacity(32) }
    }
}
