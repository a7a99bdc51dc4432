//! Finding the repeats among puzzles that were made on several machines.

use ninefold::Puzzle;
use pyo3::prelude::*;

use crate::errors::{exception, out_of_reach};

pub(crate) fn keys_of(py: Python<'_>, puzzles: &[String], up_to_symmetry: bool) -> PyResult<Vec<u64>> {
    let key = |text: &String| text.parse().map(|puzzle: Puzzle| ninefold::Seen::key(&puzzle, up_to_symmetry));
    py.detach(|| puzzles.iter().map(key).collect::<Result<_, _>>()).map_err(|error| exception(py, &error))
}

/// A 64-bit key for each puzzle, equal for duplicates, as little-endian bytes.
#[pyfunction]
pub(crate) fn repeat_keys(py: Python<'_>, puzzles: Vec<String>) -> PyResult<Vec<u8>> {
    Ok(keys_of(py, &puzzles, false)?.into_iter().flat_map(u64::to_le_bytes).collect())
}

#[pyclass(module = "ninefold._native")]
pub(crate) struct Seen(ninefold::Seen);

#[pymethods]
impl Seen {
    #[new]
    fn new() -> Self {
        Self(ninefold::Seen::default())
    }

    /// Adds the keys, and returns the places of those that are new.
    fn add(&mut self, keys: &[u8]) -> Vec<usize> {
        let keys = keys.as_chunks().0.iter().map(|&key| u64::from_le_bytes(key));
        keys.enumerate().filter(|&(_, key)| self.0.insert(key)).map(|(place, _)| place).collect()
    }

    /// Raises if so many repeats show that nothing new will come.
    fn raise_if_exhausted(&self, py: Python<'_>, repeats_in_a_row: u64) -> PyResult<()> {
        self.0.run_dry(repeats_in_a_row).map_or(Ok(()), |cause| Err(out_of_reach(py, cause)))
    }
}
