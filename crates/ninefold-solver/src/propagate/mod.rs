//! Constraint propagation: a model is compiled to a network of propagators, which the engine runs on a store of domains
//! until it reaches a fixpoint.

pub(crate) mod bits;
pub(crate) mod cliques;
pub(crate) mod compile;
pub(crate) mod domains;
pub(crate) mod engine;
pub(crate) mod lists;
pub(crate) mod meter;
pub(crate) mod network;
pub(crate) mod propagators;
mod readers;
mod singles;
pub(crate) mod store;
