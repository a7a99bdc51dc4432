//! Generating in bulk.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use ninefold::{Error, Generator, Puzzle, Request, Seen};
use pyo3::prelude::*;

use crate::{
    errors::{exception, out_of_reach},
    repeats::keys_of,
    work::RunOptions,
};

/// The puzzles of a request and a seed, by number.
#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct Series {
    generator: Generator,
    seed: u64,
    run_options: RunOptions,
}

/// A puzzle's text, and its key among those seen.
type KeyedPuzzle = Result<(String, u64), Error>;

#[pymethods]
impl Series {
    #[new]
    fn new(py: Python<'_>, request: &str, seed: u64, run_options: RunOptions) -> PyResult<Self> {
        let generator = run_options.run(py, |_| Generator::new(&Request::from_json(request)?))?;
        Ok(Self { generator: generator.map_err(|error| exception(py, &error))?, seed, run_options })
    }

    /// The line of each number from `first` up to `end`, repeats included.
    fn numbered(&self, py: Python<'_>, first: u64, end: u64) -> PyResult<Vec<String>> {
        let made = self.make(py, first..end, Puzzle::to_line_or_json, false)?;
        made.map(|made| made.map(|(text, _)| text).map_err(|error| exception(py, &error))).collect()
    }

    /// The first `count` different puzzles from number `skip` on that are not `excluded`, as documents unless `as_lines`.
    fn distinct(
        &self,
        py: Python<'_>,
        skip: u64,
        count: usize,
        excluded: Vec<String>,
        as_lines: bool,
        solution: bool,
    ) -> PyResult<Vec<String>> {
        let write: fn(&Puzzle) -> String = match (as_lines, solution) {
            (true, true) => Puzzle::to_line_or_json,
            (true, false) => |puzzle| puzzle.without_solution().to_line_or_json(),
            (false, true) => Puzzle::to_json_line,
            (false, false) => |puzzle| puzzle.without_solution().to_json_line(),
        };
        let (mut texts, mut seen, mut next, mut repeats_in_a_row) = (Vec::new(), Seen::default(), skip, 0);
        for key in keys_of(py, &excluded, true)? {
            seen.insert(key);
        }
        while texts.len() < count {
            let end = next + ((count - texts.len()) as u64).max(repeats_in_a_row);
            let mut wave = self.make(py, next..end, write, !excluded.is_empty())?;
            while texts.len() < count
                && let Some(made) = wave.next()
            {
                let (text, key) = made.map_err(|error| exception(py, &error))?;
                if seen.insert(key) {
                    texts.push(text);
                    repeats_in_a_row = 0;
                } else if let Some(cause) = seen.run_dry(repeats_in_a_row) {
                    return Err(out_of_reach(py, cause));
                } else {
                    repeats_in_a_row += 1;
                }
            }
            next = end;
        }
        Ok(texts)
    }
}

impl Series {
    /// What comes after a failure may be left out.
    fn make(
        &self,
        py: Python<'_>,
        numbers: Range<u64>,
        write: fn(&Puzzle) -> String,
        up_to_symmetry: bool,
    ) -> PyResult<impl Iterator<Item = KeyedPuzzle> + use<>> {
        let (count, longest) = (numbers.end.saturating_sub(numbers.start), self.generator.batch_size());
        let first_failed = AtomicUsize::new(usize::MAX);
        let parts =
            self.run_options.run_in_parts(py, count as usize, longest as usize, |places, limits| {
                if places.start > first_failed.load(Relaxed) {
                    return Vec::new();
                }
                let part = numbers.start + places.start as u64..numbers.start + places.end as u64;
                let made = self.generator.generate_many(self.seed, part, limits);
                if made.iter().any(Result::is_err) {
                    first_failed.fetch_min(places.start, Relaxed);
                }
                made.into_iter()
                    .map(|made| made.map(|made| (write(&made), Seen::key(&made, up_to_symmetry))))
                    .collect()
            })?;
        Ok(parts.into_iter().flatten())
    }
}

/// The seed that `--seed` makes of a word.
#[pyfunction]
pub(crate) fn parse_seed(py: Python<'_>, text: &str) -> PyResult<u64> {
    Generator::parse_seed(text).map_err(|error| exception(py, &error))
}
