//! Tells whether a model is a plain 9×9, however its file spells the houses.

use super::Candidates;
use crate::model::{Model, Position, Primitive};

/// The candidates of a model that holds the 27 standard houses, limits on single cells, and nothing else.
pub fn candidates_of(model: &Model) -> Option<Candidates> {
    if (model.domains.len(), model.cols, model.digits) != (81, 9, 9) || !model.hidden.is_empty() {
        return None;
    }
    let mut candidates: Candidates = std::array::from_fn(|cell| model.domains[cell].0 as u16);
    let mut houses = 0u32;
    for constraint in &model.constraints {
        match &constraint.primitive {
            Primitive::Domain { cell, digits } => candidates[usize::from(*cell)] &= digits.0 as u16,
            Primitive::Distinct { cells, .. } => houses |= 1 << standard_house(cells)?,
            _ => return None,
        }
    }
    (houses.count_ones() == 27).then_some(candidates)
}

/// Numbers the rows from 0, the columns from 9 and the boxes from 18. No cell is named twice.
fn standard_house(cells: &[Position]) -> Option<Position> {
    let houses_of = |cell: Position| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let cells: &[Position; 9] = cells.try_into().ok()?;
    let first = houses_of(cells[0]);
    (0..3)
        .find(|&kind| cells.iter().all(|&cell| houses_of(cell)[kind] == first[kind]))
        .map(|kind| first[kind])
}
