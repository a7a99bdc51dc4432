//! Estimates of a count, which may be too large for the JSON API's numbers.

use ninefold::{Outcome, Puzzle, Sampling};
use pyo3::prelude::*;

use crate::{errors::Refusal, work::RunOptions};

/// Returns the estimate as JSON, and whether the timeout cut it short.
#[pyfunction]
pub(crate) fn estimate(
    py: Python<'_>,
    puzzle: &str,
    samples: Option<u32>,
    seed: u64,
    as_read: bool,
    run_options: RunOptions,
) -> PyResult<(String, bool)> {
    run_options.attempt(py, |work| {
        let puzzle = Puzzle::from_json(puzzle)?;
        if !as_read && !puzzle.unread().is_empty() {
            return Err(Refusal::of(&Outcome::Unread, &puzzle));
        }
        let sampling = samples.into_iter().fold(Sampling::new().seed(seed), Sampling::samples);
        let estimate = puzzle.as_read().estimate(sampling, &work.limits().threads(work.threads()));
        let json = match estimate.exact {
            Some(count) => serde_json::json!({"count": count, "exact": true}).to_string(),
            None => serde_json::to_string(&estimate).unwrap_or_default(),
        };
        Ok((json, estimate.timed_out))
    })
}
