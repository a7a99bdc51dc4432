//! The constraint solvers behind `ninefold`. They know a [`Model`](model::Model) of a few primitives, and no rule,
//! file format or sentence.
//!
//! This crate is a part of `ninefold`, which pins its version. Its interface may change in any release.

pub mod cell_set;
pub mod classic;
pub mod digits;
pub mod implied;
pub mod limits;
pub mod model;
pub mod narrow;
pub mod peers;
mod presolve;
mod propagate;
#[cfg(test)]
mod random_models;
#[cfg(any(test, feature = "reference"))]
pub mod reference;
pub mod search;
