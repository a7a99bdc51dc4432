//! Generating in bulk.

use ninefold::{Error, Generator, Puzzle, Request};
use pyo3::prelude::*;

use crate::{errors::exception, work::Effort};

/// The puzzles of `count` numbers from `skip` on: each a document or, with `as_lines`, a line of cells if it has one.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    request: &str,
    seed: u64,
    skip: u64,
    count: usize,
    as_lines: bool,
    effort: Effort,
) -> PyResult<Vec<String>> {
    let generator = effort.run(py, |_| Generator::new(&Request::from_json(request)?))?;
    let generator = generator.map_err(|error| exception(py, &error))?;
    let text = |puzzle: Puzzle| {
        let is_square = puzzle.givens().rows() == u16::from(puzzle.digits());
        (as_lines && is_square)
            .then(|| puzzle.to_line().ok())
            .flatten()
            .unwrap_or_else(|| puzzle.to_json_line())
    };
    // After one failure the whole call fails, so the rest need not be tried.
    let failure = std::sync::OnceLock::<Error>::new();
    let parts = effort.run_in_parts(py, count, generator.batch_size() as usize, |range, limits| {
        let numbers = skip + range.start as u64..skip + range.end as u64;
        let made =
            if failure.get().is_none() { generator.generate_many(seed, numbers, limits) } else { Vec::new() };
        let texts =
            made.into_iter().map_while(|made| made.map_err(|error| failure.set(error)).ok().map(text));
        texts.collect::<Vec<_>>()
    })?;
    failure.get().map_or_else(|| Ok(parts.into_iter().flatten().collect()), |error| Err(exception(py, error)))
}
