//! What rules are lowered to: the solver's [`Model`], made by a [`Builder`] that takes cells and keeps its invariants.

mod builder;
mod var;

pub(crate) use builder::{Builder, TableKey};
pub(crate) use ninefold_solver::model::{
    Automaton, Constraint, Graph, HouseKind, Join, MAX_VARIABLES, MappedTerm, Model, PairTable, Path,
    Pattern, Position, Primitive, Regions, Role, Rows, Tally, Term, Transition,
};
pub(crate) use var::Var;
