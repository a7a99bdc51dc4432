//! Measures a route: its band, the effort that it takes, and whether the puzzle is fit to publish.

mod alternatives;
mod card;
mod effort;
mod fields;
mod publishing;
mod quality;
pub(crate) mod se;
mod symmetry;

pub use card::{Grade, GradeOptions, Usage};
use ninefold_solver::limits::{Stopped, Watch};
pub use publishing::{Issue, Severity};
pub use quality::Quality;
pub use symmetry::Symmetry;

use crate::{
    document::Document,
    explain::{Example, Narrator},
    logic::{Route, State},
    model::Model,
};

/// A puzzle with one solution, and its solve.
pub(crate) struct Solved<'a> {
    pub document: &'a Document,
    pub model: &'a Model,
    /// The position before the first step.
    pub start: &'a State<'a>,
    /// By position, with 0 at holes.
    pub solution: &'a [u8],
    pub route: &'a Route,
    /// The steps in words, if they were found under fog: their reasons are then not about `start`'s topology.
    pub told: Option<&'a [Example]>,
}

impl Solved<'_> {
    pub fn grade(&self, options: &GradeOptions, watch: &Watch) -> Result<Grade, Stopped> {
        let effort = effort::Effort::of(self);
        let issues = publishing::run(self, &effort, &options.quality, watch)?;
        let usage =
            |(technique, uses)| Usage { technique, uses, alternatives: alternatives::find(self, technique) };
        Ok(Grade {
            difficulty: rounded(effort.difficulty(), 100.0),
            time: rounded(effort.minutes(), 10.0),
            band: self.route.band(),
            contains: self.route.techniques().into_iter().map(usage).collect(),
            reject: issues.iter().any(|issue| issue.severity == Severity::Reject),
            issues,
            se: if options.se { se::rate(self.model, self.solution, watch)? } else { None },
            time_p80: options.time_p80.then(|| rounded(effort.minutes_for_most(), 10.0)),
            symmetry: options.symmetry.then(|| Symmetry::of_givens(&self.document.givens)),
            steps: options.steps.then(|| self.steps()),
        })
    }

    /// The card's `time` alone.
    pub fn minutes(&self) -> f64 {
        rounded(effort::Effort::of(self).minutes(), 10.0)
    }

    /// The solve as it is explained.
    pub fn steps(&self) -> Vec<crate::explain::Step> {
        if self.told.is_some() {
            self.worded(self.route)
        } else {
            self.worded(&self.route.focused(self.start))
        }
    }

    fn worded(&self, route: &Route) -> Vec<crate::explain::Step> {
        if let Some(told) = self.told {
            return told.iter().map(|example| example.step.clone()).collect();
        }
        Narrator::new(self.document, self.start.clone()).tell(&route.steps)
    }
}

fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}
