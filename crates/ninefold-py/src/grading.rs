//! Grading in bulk. The cards go back as JSON arrays, one for each run of rows.

use ninefold::{GradeOptions, Limits, Puzzle};
use pyo3::{prelude::*, types::PyList};
use serde_json::{Map, Value, json};

use crate::{
    errors::exception,
    rows::{Reading, Rows},
    work::RunOptions,
};

pub(crate) const ROWS_IN_A_PART: usize = 16;

/// The further `fields`, and `quality` as JSON.
type Extras = (Vec<String>, String);

#[pyfunction]
pub(crate) fn grade_rows(
    rows: &Bound<'_, PyList>,
    extras: Extras,
    as_read: bool,
    run_options: RunOptions,
) -> PyResult<Vec<String>> {
    grade(rows.py(), &Rows::of_list(rows), extras, as_read, run_options)
}

#[pyfunction]
pub(crate) fn grade_cells(
    py: Python<'_>,
    cells: &[u8],
    side: usize,
    extras: Extras,
    run_options: RunOptions,
) -> PyResult<Vec<String>> {
    grade(py, &Rows::Cells { cells, side }, extras, false, run_options)
}

fn grade(
    py: Python<'_>,
    rows: &Rows,
    (fields, quality): Extras,
    as_read: bool,
    run_options: RunOptions,
) -> PyResult<Vec<String>> {
    let options = quality.parse().and_then(|quality| GradeOptions::new().quality(quality).fields(fields));
    let options = options.map_err(|error| exception(py, &error))?;
    run_options.run_in_parts(py, rows.len(), ROWS_IN_A_PART, |range, limits| {
        range.map(|index| card(&rows.read(index, as_read), &options, limits)).collect::<Value>().to_string()
    })
}

pub(crate) fn card(
    row: &Result<(Puzzle, Reading), String>,
    options: &GradeOptions,
    limits: &Limits,
) -> Value {
    let (puzzle, Reading { assumed, unread }) = match row {
        Ok(read) => read,
        Err(message) => return json!({"status": "error", "error": message}),
    };
    let grade = puzzle.grade(options, limits);
    let status = grade.as_ref().map_or_else(|refusal| refusal.outcome().status(), |_| "unique");
    let mut card = Map::from_iter([("status".to_owned(), status.into())]);
    card.extend(json!(grade.ok()).as_object_mut().map(std::mem::take).unwrap_or_default());
    let lists = [("assumed", assumed), ("unread", unread)].into_iter().filter(|(_, list)| !list.is_empty());
    card.extend(lists.map(|(key, list)| (key.into(), json!(list))));
    card.into()
}
