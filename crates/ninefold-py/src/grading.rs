//! Grading in bulk. The cards go back as JSON arrays, one for each run of rows.

use ninefold::{GradeOptions, Limits};
use pyo3::{prelude::*, types::PyList};
use serde_json::{Map, Value, json};

use crate::{errors::exception, rows::Rows, work::Effort};

const ROWS_IN_A_PART: usize = 16;

#[pyfunction]
pub(crate) fn grade_rows(
    rows: &Bound<'_, PyList>,
    fields: Vec<String>,
    effort: Effort,
) -> PyResult<Vec<String>> {
    grade(rows.py(), &Rows::of_list(rows), &fields, effort)
}

#[pyfunction]
pub(crate) fn grade_cells(
    py: Python<'_>,
    cells: &[u8],
    side: usize,
    fields: Vec<String>,
    effort: Effort,
) -> PyResult<Vec<String>> {
    grade(py, &Rows::Cells { cells, side }, &fields, effort)
}

fn grade(py: Python<'_>, rows: &Rows, fields: &[String], effort: Effort) -> PyResult<Vec<String>> {
    let options = GradeOptions::new().fields(fields).map_err(|error| exception(py, &error))?;
    effort.run_in_parts(py, rows.len(), ROWS_IN_A_PART, |range, limits| {
        range.map(|index| card(rows, index, &options, limits)).collect::<Value>().to_string()
    })
}

fn card(rows: &Rows, index: usize, options: &GradeOptions, limits: &Limits) -> Value {
    match rows.puzzle(index).map(|puzzle| puzzle.grade(options, limits)) {
        Ok(Ok(grade)) => {
            let mut card = Map::from_iter([("status".to_owned(), "unique".into())]);
            card.extend(json!(grade).as_object_mut().map(std::mem::take).unwrap_or_default());
            card.into()
        }
        Ok(Err(refusal)) => json!({"status": refusal.outcome().status()}),
        Err(message) => json!({"status": "error", "error": message}),
    }
}
