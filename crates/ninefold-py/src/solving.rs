//! Solving in bulk: plain 9×9s on the vector kernel, and any other row by itself.

use std::ops::Range;

use ninefold::{
    Alphabet, Grid, Limits, Outcome,
    classic::{self, Goal},
};
use pyo3::{
    prelude::*,
    types::{PyByteArray, PyList, PyString},
};

use crate::{
    rows::{Reading, Rows},
    work::RunOptions,
};

/// Enough to keep the kernel's lanes full, and few enough for Ctrl-C to be prompt. Set by hand.
const CLASSICS_IN_A_PART: usize = 1024;
const STATUSES: [&str; 7] = ["unique", "solved", "multiple", "none", "timeout", "unread", "error"];

/// The answers to a run of rows. Each `None` in `others` stands for the next of `classics`.
struct SolvedRows {
    classics: Vec<classic::Answer>,
    others: Vec<Option<Box<Result<Outcome, String>>>>,
    readings: Readings,
}

/// The rows that have something assumed or unread.
type Readings = Vec<(usize, Reading)>;

enum Solution<'a> {
    Line(&'a [u8; 81]),
    Grid(&'a Grid),
}

/// Each row's status, the rows that could not be read, with the reason, and how the others were.
type Verdicts<'py> = (Bound<'py, PyList>, Vec<(usize, String)>, Readings);

/// Gives a line of digits, or `None`, for each row.
#[pyfunction]
pub(crate) fn solve_rows<'py>(
    rows: &Bound<'py, PyList>,
    first: bool,
    as_read: bool,
    run_options: RunOptions,
) -> PyResult<(Vec<Option<Bound<'py, PyString>>>, Verdicts<'py>)> {
    let (py, rows) = (rows.py(), Rows::of_list(rows));
    let mut lines = vec![None; rows.len()];
    let verdicts = solve(py, &rows, first, as_read, run_options, |index, solution| {
        lines[index] = match solution {
            Solution::Line(line) => str::from_utf8(line).ok().map(|line| PyString::new(py, line)),
            Solution::Grid(grid) => Some(PyString::new(py, &grid.to_line(Alphabet::Numbers))),
        };
    })?;
    Ok((lines, verdicts))
}

/// Gives the solutions in the layout of `cells`, with zeros where there is none.
#[pyfunction]
pub(crate) fn solve_cells<'py>(
    py: Python<'py>,
    cells: &[u8],
    side: usize,
    first: bool,
    run_options: RunOptions,
) -> PyResult<(Bound<'py, PyByteArray>, Verdicts<'py>)> {
    let mut verdicts = (PyList::empty(py), Vec::new(), Vec::new());
    let solutions = PyByteArray::new_with(py, cells.len(), |solutions| {
        verdicts = solve(py, &Rows::Cells { cells, side }, first, false, run_options, |index, solution| {
            let places = solutions[index * side * side..][..side * side].iter_mut();
            match solution {
                Solution::Line(line) => places.zip(line).for_each(|(place, cell)| *place = cell - b'0'),
                Solution::Grid(grid) => {
                    places.zip(grid.entries().iter().flatten()).for_each(|(place, &digit)| *place = digit);
                }
            }
        })?;
        Ok(())
    })?;
    Ok((solutions, verdicts))
}

fn solve<'py>(
    py: Python<'py>,
    rows: &Rows,
    first: bool,
    as_read: bool,
    run_options: RunOptions,
    mut keep: impl FnMut(usize, Solution),
) -> PyResult<Verdicts<'py>> {
    let starts_classic = rows.len() > 0 && rows.classic(0).is_some();
    let longest = if starts_classic { CLASSICS_IN_A_PART } else { 1 };
    let parts = run_options.run_in_parts(py, rows.len(), longest, |range, limits| {
        SolvedRows::new(rows, range, first, as_read, limits)
    })?;
    let words = STATUSES.map(|word| (word, PyString::intern(py, word)));
    let (mut statuses, mut errors) = (Vec::with_capacity(rows.len()), Vec::new());
    for (index, answer) in parts.iter().flat_map(SolvedRows::answers).enumerate() {
        let (status, solution) = answer.unwrap_or_else(|message| {
            errors.push((index, message.to_owned()));
            ("error", None)
        });
        solution.into_iter().for_each(|solution| keep(index, solution));
        statuses.push(words.iter().find(|(word, _)| *word == status).map(|(_, object)| object));
    }
    Ok((PyList::new(py, statuses)?, errors, parts.into_iter().flat_map(|part| part.readings).collect()))
}

impl SolvedRows {
    fn new(rows: &Rows, range: Range<usize>, first: bool, as_read: bool, limits: &Limits) -> Self {
        let (mut lines, mut readings) = (Vec::with_capacity(range.len()), Readings::new());
        let other = |index| {
            if let Some(line) = rows.classic(index) {
                lines.push(line);
                return None;
            }
            let solve = if first { ninefold::Puzzle::solve_first } else { ninefold::Puzzle::solve };
            Some(Box::new(rows.read(index, as_read).map(|(puzzle, reading)| {
                let is_plain = reading.assumed.is_empty() && reading.unread.is_empty();
                readings.extend((!is_plain).then_some((index, reading)));
                solve(&puzzle, limits)
            })))
        };
        let (others, mut classics) = (range.map(other).collect(), Vec::new());
        classic::solve_lines(&lines, if first { Goal::First } else { Goal::Unique }, &mut classics);
        Self { classics, others, readings }
    }

    fn answers(&self) -> impl Iterator<Item = Result<(&'static str, Option<Solution<'_>>), &str>> {
        let mut classics = self.classics.iter();
        self.others.iter().filter_map(move |other| match other.as_deref() {
            Some(Ok(outcome)) => Some(Ok((outcome.status(), outcome.solution().map(Solution::Grid)))),
            Some(Err(message)) => Some(Err(message.as_str())),
            None => classics.next().map(|answer| {
                let is_solved = matches!(answer.status, classic::Status::Unique | classic::Status::Solved);
                Ok((answer.status.word(), is_solved.then_some(Solution::Line(&answer.solution))))
            }),
        })
    }
}
