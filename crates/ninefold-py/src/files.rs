//! Reading puzzles.

use std::{
    fs::File,
    io,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use ninefold::{Entry, Error, ExtraRule, Puzzle};
use ninefold_cli::Sniffed;
use pyo3::prelude::*;

use crate::{
    errors::{exception, invalid},
    work::RunOptions,
};

/// A puzzle's document on one line, and what the user should know about how it was read.
type ReadDocument = (String, Vec<String>);

/// What `--assume` and `--rule` do to each puzzle that is read.
#[pyclass(frozen, from_py_object, module = "ninefold._native")]
#[derive(Clone)]
pub(crate) struct Additions {
    assumptions: Vec<String>,
    rules: Vec<ExtraRule>,
}

#[pymethods]
impl Additions {
    #[new]
    fn new(py: Python<'_>, assumptions: Vec<String>, rules: Vec<String>) -> PyResult<Self> {
        let rules =
            rules.iter().map(|name| ninefold_cli::extra_rule(name).map_err(|cause| invalid(py, &cause)));
        Ok(Self { assumptions, rules: rules.collect::<PyResult<_>>()? })
    }
}

impl Additions {
    fn read(&self, mut entry: Entry) -> Result<ReadDocument, Error> {
        entry.assume(&self.assumptions);
        let puzzle = self.rules.iter().try_fold(entry.puzzle?, |puzzle, &rule| puzzle.with_rule(rule))?;
        Ok((puzzle.to_json_line(), entry.warnings))
    }
}

/// Reads exactly one puzzle, in any format.
#[pyfunction]
pub(crate) fn parse(py: Python<'_>, text: &str, additions: Additions) -> PyResult<ReadDocument> {
    let read = RunOptions::default().run(py, |_| {
        let mut entries = ninefold::Reader::new(text.as_bytes()).entries();
        match (entries.next(), entries.next()) {
            (Some(only), None) => additions.read(only),
            // The library words the refusal of no puzzle, or of several.
            _ => text.parse().map(|puzzle: Puzzle| (puzzle.to_json_line(), Vec::new())),
        }
    })?;
    read.map_err(|error| exception(py, &error))
}

/// Returns the puzzle of an image, and what else it shows as JSON.
#[pyfunction]
pub(crate) fn scan(py: Python<'_>, image: &[u8], additions: Additions) -> PyResult<(ReadDocument, String)> {
    let (entry, scanned) =
        py.detach(|| ninefold_cli::scan(image)).map_err(|error| invalid(py, &error.to_string()))?;
    Ok((
        additions.read(entry).map_err(|error| exception(py, &error))?,
        serde_json::json!(scanned).to_string(),
    ))
}

/// The records of a file. A bad one raises, and the next call goes on after it.
#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct Reader(Mutex<Box<dyn Iterator<Item = Entry> + Send>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let name = path.to_string_lossy();
        let content = py.detach(|| File::open(&path).and_then(Sniffed::of));
        Ok(Self(Mutex::new(
            match content.map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))? {
                Sniffed::Text(text) => Box::new(ninefold::Reader::new(text).file_name(&name).entries()),
                Sniffed::Image(image) => {
                    let scanned = py.detach(|| ninefold_cli::scan(&image));
                    Box::new(
                        [scanned.map_err(|error| invalid(py, &format!("{name}: {error}")))?.0].into_iter(),
                    )
                }
            },
        )))
    }

    fn next_record(&self, py: Python<'_>, additions: Additions) -> PyResult<Option<ReadDocument>> {
        let next = py.detach(|| {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).next().map(|entry| additions.read(entry))
        });
        next.transpose().map_err(|error| exception(py, &error))
    }
}
