//! What a drawing shows of a step.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    explain::{Area, Deduction, Link, Mark, Step},
    grid::Cell,
};

/// It reads a [`Step`]'s JSON, and passes over the words.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Evidence {
    pub cells: Vec<Cell>,
    pub(super) placements: Vec<Deduction>,
    pub(super) eliminations: Vec<Deduction>,
    pub(super) candidates: Vec<Mark>,
    pub(super) links: Vec<Link>,
    pub(super) letters: BTreeMap<char, Vec<Cell>>,
    pub(super) houses: Vec<Area>,
    pub(super) rules: Vec<usize>,
}

impl From<Step> for Evidence {
    fn from(
        Step { cells, placements, eliminations, candidates, links, letters, houses, rules, .. }: Step,
    ) -> Self {
        Self { cells, placements, eliminations, candidates, links, letters, houses, rules }
    }
}

impl Evidence {
    pub fn of_cells(cells: &[Cell]) -> Self {
        Self { cells: cells.to_vec(), ..Self::default() }
    }

    /// With the conclusions of all these steps in place of its own.
    pub fn concluding(self, steps: &[Step]) -> Self {
        let placements = steps.iter().flat_map(|step| &step.placements).copied().collect();
        let eliminations = steps.iter().flat_map(|step| &step.eliminations).copied().collect();
        Self { placements, eliminations, ..self }
    }
}
