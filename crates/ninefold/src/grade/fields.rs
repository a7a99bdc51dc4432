//! The card's fields by name, as flags, requests and other languages ask for them.

use super::GradeOptions;
use crate::{error::Result, json::reading};

/// The keys that every card has.
const USUAL: [&str; 12] = [
    "format",
    "format_version",
    "grader",
    "band",
    "band_index",
    "difficulty",
    "time",
    "contains",
    "contains_complete",
    "contains_truncated",
    "issues",
    "reject",
];

impl GradeOptions {
    /// The name and the meaning of each field that a card has only on request.
    pub const FIELDS: &[(&str, &str)] = &[
        (
            "se",
            "For classics, the rating on Sudoku Explainer's scale: hardest step/hardest to the first digit/first step",
        ),
        ("time_p80", "The minutes that are enough for four players in five"),
        ("symmetry", "The symmetries of the givens' pattern"),
        ("steps", "The solve, as `explain` gives it"),
    ];

    /// Adds the [fields](Self::FIELDS) with these names. Naming a key that every card has changes nothing.
    ///
    /// ```
    /// use ninefold::{GradeOptions, Limits, Puzzle};
    ///
    /// let puzzle: Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let grade = puzzle.grade(&GradeOptions::new().fields(["band", "time_p80"])?, &Limits::new())?;
    /// assert!(grade.time_p80.is_some() && grade.steps.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A card has no field of some name.
    pub fn fields(self, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        names.into_iter().try_fold(self, |options, name| options.field(name.as_ref()))
    }

    fn field(self, name: &str) -> Result<Self> {
        match name {
            "se" => Ok(self.se(true)),
            "time_p80" => Ok(self.time_p80(true)),
            "symmetry" => Ok(self.symmetry(true)),
            "steps" => Ok(self.steps(true)),
            _ if USUAL.contains(&name) => Ok(self),
            _ => {
                let known: Vec<_> = Self::FIELDS.iter().map(|&(name, _)| name).chain(USUAL).collect();
                Err(reading::unknown("field", name, &known))
            }
        }
    }
}
