//! What a step relies on.

use crate::grid::Digits;

/// Something that a step relies on. Pruning keeps the earlier steps that made it true, so a finder must list
/// every cell and house whose *missing* candidates matter to its pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Premise {
    /// The cell has no other candidates than it has.
    Cell(usize),
    /// These digits have no other places in the house than they have.
    Places { house: usize, digits: Digits },
    /// The puzzle's rule with this index.
    Rule(usize),
}
