//! Implied (redundant) constraints, which follow from the houses and the stated constraints whatever the givens.

mod equivalences;
mod index;
mod overlaps;
mod totals;
