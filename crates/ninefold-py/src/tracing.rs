//! Whole solves in bulk, as data to train and test on. They go back as JSON arrays, one for each run of rows.

use ninefold::{Alphabet, GradeOptions, Limits, Puzzle};
use pyo3::{prelude::*, types::PyList};
use serde_json::{Value, json};

use crate::{
    grading::{ROWS_IN_A_PART, card},
    rows::Rows,
    work::RunOptions,
};

/// Each is a grade card with its steps and, if the puzzle is unique, its `prose`, `solution` and `invariant` hash.
#[pyfunction]
pub(crate) fn trace_rows(
    rows: &Bound<'_, PyList>,
    as_read: bool,
    run_options: RunOptions,
) -> PyResult<Vec<String>> {
    let (py, rows, options) = (rows.py(), Rows::of_list(rows), GradeOptions::new().steps(true));
    run_options.run_in_parts(py, rows.len(), ROWS_IN_A_PART, |range, limits| {
        let trace = |index| {
            let row = rows.read(index, as_read);
            let mut trace = card(&row, &options, limits);
            if let Some((puzzle, _)) = row.ok().filter(|_| trace["status"] == "unique") {
                add_problem(&mut trace, &puzzle, limits);
            }
            trace
        };
        range.map(trace).collect::<Value>().to_string()
    })
}

fn add_problem(trace: &mut Value, puzzle: &Puzzle, limits: &Limits) {
    trace["prose"] = json!(puzzle.to_prose().ok());
    trace["solution"] = json!(puzzle.solve(limits).solution().map(|grid| grid.to_line(Alphabet::Numbers)));
    trace["invariant"] = puzzle.invariant_hash().into();
}
