//! The finders that reason from variant rules.
//!
//! A constraint, stated or implied, is known by its id in the topology. Most techniques split one into its
//! [`Cases`](super::Cases), and ask what all of them share.

pub(super) mod barred;
mod bounds;
mod census;
pub(super) mod chaos;
pub(crate) mod clash;
pub(super) mod combinations;
mod conclude;
pub(super) mod copies;
pub(crate) mod counting;
pub(super) mod equivalence;
pub(crate) mod grounds;
mod incremental;
pub(super) mod innies;
pub(super) mod kinds;
pub(super) mod last_cell;
mod ledger;
pub(super) mod leftovers;
pub(crate) mod letters;
pub(super) mod magic;
pub(super) mod outside;
pub(crate) mod pairs;
pub(super) mod required;
mod surrounded;
pub(super) mod together;
pub(super) mod twins;
pub(super) mod veiled;
