//! The expression language of `custom` rules: its syntax, and its compilation to constraints. Plain evaluation is the
//! checker's, and shares only the syntax tree, the named cells and the numbers.

mod compile;
mod formula;
mod instance;
mod number;
mod parse;
mod spell;
mod syntax;
mod types;

pub(crate) use compile::{Part, Slot};
pub(crate) use formula::Formula;
pub(crate) use instance::{Argument, Instance, Valuation};
pub(crate) use number::Number;
pub(crate) use parse::{Expression, check_declared_name, check_list_name};
pub(crate) use syntax::{Builtin, Expr, Function, Kind, Operator};
