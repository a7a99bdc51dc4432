//! Reading puzzles, and drawing them as finished files.

use std::{
    fs::File,
    io,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use ninefold::{
    DrawOptions, Entry, Error, Puzzle,
    print::{Fonts, Format},
};
use ninefold_cli::Sniffed;
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{
    errors::{exception, invalid},
    work::RunOptions,
};

/// A puzzle's document on one line, and what the user should know about how it was read.
type ReadDocument = (String, Vec<String>);

fn read(entry: Entry) -> Result<ReadDocument, Error> {
    Ok((entry.puzzle?.to_json_line(), entry.warnings))
}

/// Reads exactly one puzzle, in any format.
#[pyfunction]
pub(crate) fn parse(py: Python<'_>, text: &str) -> PyResult<ReadDocument> {
    let read = RunOptions::default().run(py, |_| {
        let mut entries = ninefold::Reader::new(text.as_bytes()).entries();
        match (entries.next(), entries.next()) {
            (Some(only), None) => read(only),
            // The library words the refusal of no puzzle, or of several.
            _ => text.parse().map(|puzzle: Puzzle| (puzzle.to_json_line(), Vec::new())),
        }
    })?;
    read.map_err(|error| exception(py, &error))
}

/// Returns the puzzle of an image, and what else it shows as JSON.
#[pyfunction]
pub(crate) fn scan(py: Python<'_>, image: &[u8]) -> PyResult<(ReadDocument, String)> {
    let (entry, scanned) =
        py.detach(|| ninefold_cli::scan(image)).map_err(|error| invalid(py, &error.to_string()))?;
    Ok((read(entry).map_err(|error| exception(py, &error))?, serde_json::json!(scanned).to_string()))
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

    fn next_record(&self, py: Python<'_>) -> PyResult<Option<ReadDocument>> {
        let next = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next().map(read));
        next.transpose().map_err(|error| exception(py, &error))
    }
}

/// Returns the file, and the characters that the fonts lack.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    puzzle: &str,
    format: &str,
    entries: Option<&str>,
    symbols: &str,
    dpi: u32,
    font: Option<&[u8]>,
) -> PyResult<(Vec<u8>, String)> {
    let format = match format {
        "svg" => Format::Svg,
        "png" => Format::Png { dpi },
        "pdf" => Format::Pdf,
        "html" => Format::Html,
        _ => {
            return Err(PyValueError::new_err(format!(
                "unknown format {format:?}; use svg, png, pdf or html"
            )));
        }
    };
    let printed = RunOptions::default().run(py, |_| {
        let puzzle = Puzzle::from_json(puzzle)?;
        let entries = entries.map(|text| puzzle.parse_grid(text)).transpose()?;
        let options =
            entries.into_iter().fold(DrawOptions::new().symbols(symbols.parse()?), DrawOptions::entries);
        let fonts = font.map(<[u8]>::to_vec).into_iter().try_fold(Fonts::new(), Fonts::with_fallback)?;
        puzzle.print(format, &options, &fonts)
    })?;
    let printed = printed.map_err(|error| exception(py, &error))?;
    Ok((printed.bytes, printed.missing.into_iter().collect()))
}
