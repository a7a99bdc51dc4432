//! Implied (redundant) constraints, which follow from the houses and the stated constraints whatever the givens.
//!
//! [`ninefold_solver::implied`] derives the innies, outies and leftovers. This chooses those that a person could follow.

mod clues;
mod equivalences;
mod index;
mod motifs;
mod overlaps;
mod totals;
mod unions;
