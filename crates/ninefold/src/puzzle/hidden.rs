//! What a puzzle hides: fog, and what a solution has besides its digits.

use ninefold_solver::limits::Limits;

use super::Puzzle;
use crate::{
    check,
    grid::{Grid, HiddenValues, Variable, Witness},
};

impl Puzzle {
    /// Whether it has a `fog` rule. Such a puzzle is solved and checked as any other, but its hints, steps, grade
    /// and pictures use only [what is lit](super::Progress::as_lit).
    pub fn has_fog(&self) -> bool {
        self.document.has_fog()
    }

    /// Shading, regions and hidden numbers that go with a solution. Where several choices do, it is one of them.
    /// There are none if the puzzle hides nothing, the grid is no solution, or the limits run out.
    pub fn hidden_values(&self, solution: &Grid, limits: &Limits) -> Option<HiddenValues> {
        let document = &self.document;
        if document.version() == 1 || !solution.is_full() || !check::conflicts(document, solution).is_empty()
        {
            return None;
        }
        self.shown_values(&document.witness(solution, limits).ok()??)
    }

    pub(super) fn shown_values(&self, witness: &Witness) -> Option<HiddenValues> {
        let document = &self.document;
        let (mut found, blank) = (HiddenValues::default(), || vec![None; document.board.positions()]);
        for (variable, &value) in witness {
            match variable {
                Variable::Layer(layer, cell) => {
                    let values = match layer.name.as_str() {
                        "shaded" => found.shading.get_or_insert_with(blank),
                        "region" => found.regions.get_or_insert_with(blank),
                        name => found.layers.entry(name.into()).or_insert_with(blank),
                    };
                    layer
                        .given
                        .iter()
                        .for_each(|(&cell, &given)| values[document.board.position(cell)] = Some(given));
                    values[document.board.position(*cell)] = Some(value);
                }
                unknown => _ = found.unknowns.insert(unknown.to_string(), value),
            }
        }
        (!witness.is_empty()).then_some(found)
    }
}
