//! A puzzle's groups of drawings, as a user who corrects a reading needs them.

use serde::Serialize;

use super::{
    Reading,
    group::{Figure, Group},
    groups_of,
    meanings::MEANINGS,
};
use crate::{deadline, formats::import::builder::Import, grid::Cell};

/// The steps of compiling within which a rule shows whether it suits the board.
const STEPS_TO_TRY: i64 = 10_000;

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
        let subjects = Vec::from_iter(self.assumptions.iter().map(|assumption| assumption.subject));
        let listed = |group: Group| {
            let own = self.assumptions.iter().filter(|assumption| assumption.group == group.name);
            DrawingGroup {
                shape: group.shape.noun().0,
                color: group.ink.map(|ink| ink.hex()),
                figures: group.figures.iter().map(Figure::all_cells).collect(),
                assumed: own.map(|assumption| assumption.name.clone()).collect(),
                fits: fitting(import, &group, &subjects),
                name: group.name,
            }
        };
        groups_of(import).into_iter().map(listed).collect()
    }
}

fn fitting(import: &Import, group: &Group, settings: &[&str]) -> Vec<FittingRule> {
    let mut fits: Vec<FittingRule> = Vec::new();
    for meaning in MEANINGS.iter().filter(|meaning| meaning.shapes.contains(&group.shape)) {
        let rules = |number| meaning.assume(import, group, Some(number)).map(|assumption| assumption.rules);
        let (is_fit, takes_number) = match meaning.template() {
            Some(template) => {
                // One that takes long to compile, or needs more than itself to be valid, is taken on trust.
                let is_valid = |it| {
                    !template.stands_alone()
                        || deadline::rationed(STEPS_TO_TRY, || import.document_with(&[&it]).is_ok()).0
                            != Some(false)
                };
                let is_fit = template.can_stand(import, settings)
                    && meaning.assume(import, group, Some(2)).is_some_and(is_valid);
                (is_fit, template.takes_number())
            }
            None => {
                let usual = meaning.assume(import, group, None);
                (usual.is_some_and(|it| import.document_with(&[&it]).is_ok()), rules(2) != rules(3))
            }
        };
        if is_fit && fits.iter().all(|known| known.rule != meaning.name) {
            fits.push(FittingRule { rule: meaning.name, takes_number });
        }
    }
    fits
}
