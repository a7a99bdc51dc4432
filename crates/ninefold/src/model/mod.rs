//! A puzzle as the solvers see it: a few kinds of constraint, and no rule names.
//!
//! Cells are board positions. A [`Builder`] makes the model and keeps its invariants: no constraint names
//! a hole, and none but [`Pattern::Isomorphic`] names a cell twice.

mod builder;
mod primitive;

pub(crate) use builder::Builder;
pub(crate) use primitive::{HouseKind, PairTable, Pattern, Primitive, Rows, Tally, Term};

use crate::grid::{Board, Digits};

/// A position on the [`Board`].
pub(crate) type Position = u16;

/// A primitive, and the index of the rule that it was lowered from.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub rule: usize,
    pub primitive: Primitive,
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub board: Board,
    /// For each position, what the givens and candidate lists allow. Holes allow nothing.
    pub domains: Vec<Digits>,
    /// In the order of their rules.
    pub constraints: Vec<Constraint>,
}
