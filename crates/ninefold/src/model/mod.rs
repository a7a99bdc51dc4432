//! What rules are lowered to: the solver's [`Model`], made by a [`Builder`] that takes cells and keeps its invariants.

mod builder;

pub(crate) use builder::Builder;
pub(crate) use ninefold_solver::model::{
    Constraint, HouseKind, Model, PairTable, Pattern, Position, Primitive, Role, Rows, Tally, Term,
};
