//! Rates classics on the scale of Sudoku Explainer 1.2.1.
//!
//! The scale is defined by a solve with its own techniques, order and chain lengths, so it does not use the
//! route of `logic`. Nested chains copy the position for every assumption, hence a small, flat board.

mod board;
mod chains;
mod exclusion;
mod geometry;
mod grave;
mod locking;
mod loops;
mod pattern;
mod route;
mod singles;
mod subsets;
#[cfg(test)]
mod tests;
mod wings;
mod work;

use std::fmt;

use board::{RatedStep, Tenths};
use ninefold_solver::{
    classic,
    limits::{Stopped, Watch},
};
use route::Route;
use serde::Serialize;
use work::Work;

use crate::model::Model;

/// A classic's rating on Sudoku Explainer's scale, 1.0 to 11.9. A full grid rates 0.
///
/// ```
/// use ninefold::{GradeOptions, Limits, Puzzle};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let grade = puzzle.grade(&GradeOptions::new().se(true), &Limits::new())?;
/// assert_eq!(grade.se.map(|rating| rating.er), Some(1.2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "scale", rename = "classic")]
#[non_exhaustive]
pub struct ExplainerRating {
    /// The hardest step of the solve.
    pub er: f64,
    /// The hardest step up to the first placement.
    pub ep: f64,
    /// The first step.
    pub ed: f64,
    /// Whether the solve was given up for the work that it took. The figures then cover only its start.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

/// As `7.2/1.2/1.2`, with a `+` after the first figure if the solve was given up.
impl fmt::Display for ExplainerRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.truncated { "+" } else { "" };
        write!(f, "{:.1}{more}/{:.1}/{:.1}", self.er, self.ep, self.ed)
    }
}

/// Rates a puzzle with this one solution, if it is a classic.
pub(crate) fn rate(
    model: &Model,
    solution: &[u8],
    watch: &Watch,
) -> Result<Option<ExplainerRating>, Stopped> {
    let (Some(candidates), Ok(solution)) = (classic::candidates_of(model), solution.try_into()) else {
        return Ok(None);
    };
    let rating = rating_of(Route::new(&candidates, solution, Work::new(work::BUDGET, watch)));
    watch.spend(0).map(|()| Some(rating))
}

fn rating_of(route: impl Iterator<Item = RatedStep>) -> ExplainerRating {
    let (mut hardest, mut first, mut to_placement, mut truncated) = (0, None, None, false);
    for step in route {
        hardest = step.value.max(hardest);
        first.get_or_insert(hardest);
        if step.literals.iter().any(|literal| literal.is_placement()) {
            to_placement.get_or_insert(hardest);
        }
        truncated = step.literals.is_empty();
    }
    let figure = |value: Option<Tenths>| f64::from(value.unwrap_or(hardest)) / 10.0;
    ExplainerRating { er: figure(Some(hardest)), ep: figure(to_placement), ed: figure(first), truncated }
}
