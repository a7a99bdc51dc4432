//! What an expression is applied to.

use std::sync::Arc;

use super::parse::Expression;
use crate::grid::Cell;

/// What a name of the rule, or an argument of its lambda, stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Cell(Cell),
    /// The value that a `values` rule gives a cell.
    Valued(Arc<Valuation>, Cell),
    List(Vec<Argument>),
}

impl Argument {
    pub fn list(cells: &[Cell]) -> Self {
        Self::List(cells.iter().copied().map(Self::Cell).collect())
    }

    /// In order, with any repeats.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Cell(cell) | Self::Valued(_, cell) => vec![*cell],
            Self::List(items) => items.iter().flat_map(Self::cells).collect(),
        }
    }
}

/// A number that depends on one cell, which the expression knows by a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Valuation {
    pub name: String,
    pub expression: Expression,
}

/// One of the places where a rule holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Instance {
    /// The list that the name in `each` stands for here.
    pub each: Option<(String, Argument)>,
    /// What a scope hands to the lambda. With none, the expression is the condition itself.
    pub arguments: Vec<Argument>,
}
