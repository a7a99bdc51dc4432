//! What rules are lowered to: the solver's [`Model`], made by a [`Builder`] that takes cells and keeps its invariants.

mod builder;
mod var;

pub(crate) use builder::Builder;
pub(crate) use ninefold_solver::model::{
    Automaton, Graph, Join, MAX_VARIABLES, MappedTerm, Regions, Transition,
};
pub(crate) use ninefold_solver::model::{
    Constraint, HouseKind, Model, PairTable, Pattern, Position, Primitive, Role, Rows, Tally, Term,
};
pub(crate) use var::Var;
