//! The grade card, `sudoku-grade` version 1.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Issue, Quality, Symmetry};
use crate::{
    explain::Step,
    grade::se::ExplainerRating,
    logic::{Band, Technique},
};

/// How hard a puzzle is, and whether it is fit to publish. Its figures hold within one release.
///
/// It serialises as a `sudoku-grade` card.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// 0 for one empty cell, about 4 to 7 for daily classics, and open above. Size adds time, not difficulty.
    pub difficulty: f64,
    /// The minutes that an average player needs.
    pub time: f64,
    /// The band of the hardest technique needed.
    pub band: Band,
    /// The techniques used, easiest first.
    pub contains: Vec<Usage>,
    /// The publishing checks that fired.
    pub issues: Vec<Issue>,
    /// Whether some issue is grave enough to reject the puzzle.
    pub reject: bool,
    /// On request, and only for a classic 9×9: the rating on Sudoku Explainer's scale.
    pub se: Option<ExplainerRating>,
    /// On request: the minutes that are enough for four players in five.
    pub time_p80: Option<f64>,
    /// On request: the symmetries of the givens' pattern.
    pub symmetry: Option<Vec<Symmetry>>,
    /// On request: the solve.
    pub steps: Option<Vec<Step>>,
}

/// One technique's part in a solve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// The technique.
    pub technique: Technique,
    /// The number of its steps.
    pub uses: usize,
    /// Techniques of the same band, each of which would do instead.
    pub alternatives: Vec<Technique>,
}

impl Usage {
    /// The code and its alternatives, such as `SKY/ERE`.
    pub fn chip(&self) -> String {
        let codes: Vec<_> =
            [self.technique].iter().chain(&self.alternatives).map(|each| each.code()).collect();
        codes.join("/")
    }
}

/// What a [`Grade`] should hold beyond the usual, and how strict its checks are.
#[derive(Clone, Debug, Default)]
pub struct GradeOptions {
    pub(super) quality: Quality,
    pub(super) se: bool,
    pub(super) time_p80: bool,
    pub(super) symmetry: bool,
    pub(super) steps: bool,
}

impl GradeOptions {
    /// The plain card, with the default checks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tunes the publishing checks.
    #[must_use]
    pub fn quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// Adds [`Grade::se`].
    #[must_use]
    pub fn se(self, se: bool) -> Self {
        Self { se, ..self }
    }

    /// Adds [`Grade::time_p80`].
    #[must_use]
    pub fn time_p80(self, time_p80: bool) -> Self {
        Self { time_p80, ..self }
    }

    /// Adds [`Grade::symmetry`].
    #[must_use]
    pub fn symmetry(self, symmetry: bool) -> Self {
        Self { symmetry, ..self }
    }

    /// Adds [`Grade::steps`].
    #[must_use]
    pub fn steps(self, steps: bool) -> Self {
        Self { steps, ..self }
    }
}

#[derive(Serialize)]
struct Grader {
    name: &'static str,
    version: &'static str,
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut card = serializer.serialize_map(None)?;
        card.serialize_entry("format", "sudoku-grade")?;
        card.serialize_entry("format_version", &1)?;
        card.serialize_entry("grader", &Grader { name: "ninefold", version: env!("CARGO_PKG_VERSION") })?;
        card.serialize_entry("difficulty", &self.difficulty)?;
        card.serialize_entry("time", &self.time)?;
        card.serialize_entry("band", &self.band)?;
        card.serialize_entry("band_index", &self.band.index())?;
        card.serialize_entry("contains", &self.contains)?;
        // The list is always complete: trial and error finishes any route, and a timeout gives no card at all.
        card.serialize_entry("contains_complete", &true)?;
        card.serialize_entry("contains_truncated", &false)?;
        card.serialize_entry("issues", &self.issues)?;
        card.serialize_entry("reject", &self.reject)?;
        entry_if_any(&mut card, "se", self.se)?;
        entry_if_any(&mut card, "time_p80", self.time_p80)?;
        entry_if_any(&mut card, "symmetry", self.symmetry.as_ref())?;
        entry_if_any(&mut card, "steps", self.steps.as_ref())?;
        card.end()
    }
}

impl Serialize for Usage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let alternatives: Vec<_> = self.alternatives.iter().map(|technique| technique.code()).collect();
        let mut entry = serializer.serialize_map(None)?;
        entry.serialize_entry("code", self.technique.code())?;
        entry.serialize_entry("chip", &self.chip())?;
        entry.serialize_entry("name", self.technique.name())?;
        entry.serialize_entry("band", &self.technique.band().index())?;
        entry_if_any(&mut entry, "uses", (self.technique.band() > Band::VeryEasy).then_some(self.uses))?;
        entry_if_any(&mut entry, "alternatives", (!alternatives.is_empty()).then_some(alternatives))?;
        entry.end()
    }
}

fn entry_if_any<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(key, &value))
}
