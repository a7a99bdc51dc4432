//! A puzzle's groups of drawings, as a user who corrects a reading needs them.

use serde::Serialize;

use super::{Reading, figures::Group, groups_of, meanings::MEANINGS};
use crate::{formats::import::builder::Import, grid::Cell};

/// The drawings of one shape and colour in another program's puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct DrawingGroup {
    /// As in "green lines". The group "the words" stands for the rules that have no drawing.
    pub name: String,
    /// As in "lines".
    pub shape: &'static str,
    /// As `#rrggbb`, if it tells groups of this shape apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// The cells of each drawing.
    pub figures: Vec<Vec<Cell>>,
    /// The rules that it was given, such as "German whispers".
    pub assumed: Vec<String>,
    /// The rules that it can be given.
    pub fits: Vec<FittingRule>,
}

/// A rule that drawings have the shape of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FittingRule {
    /// As in "renban lines".
    pub rule: &'static str,
    /// Whether a number may follow it, as in "whispers 4".
    pub takes_number: bool,
}

impl Reading {
    pub fn listed(&self, import: &Import) -> Vec<DrawingGroup> {
        let listed = |group: Group| {
            let own = self.assumptions.iter().filter(|assumption| assumption.group == group.name);
            DrawingGroup {
                shape: group.shape.noun().0,
                color: group.ink.map(|ink| ink.hex()),
                figures: group
                    .figures
                    .iter()
                    .map(|figure| [&figure.bulb[..], &figure.cells].concat())
                    .collect(),
                assumed: own.map(|assumption| assumption.name.clone()).collect(),
                fits: fitting(import, &group),
                name: group.name,
            }
        };
        groups_of(import).into_iter().map(listed).collect()
    }
}

fn fitting(import: &Import, group: &Group) -> Vec<FittingRule> {
    let mut fits: Vec<FittingRule> = Vec::new();
    for meaning in MEANINGS.iter().filter(|meaning| meaning.shapes.contains(&group.shape)) {
        let rules = |number| meaning.assume(import, group, number).map(|assumption| assumption.rules);
        let is_valid =
            meaning.assume(import, group, None).is_some_and(|it| import.document_with(&[&it]).is_ok());
        if is_valid && fits.iter().all(|known| known.rule != meaning.name) {
            fits.push(FittingRule { rule: meaning.name, takes_number: rules(Some(2)) != rules(Some(3)) });
        }
    }
    fits
}
