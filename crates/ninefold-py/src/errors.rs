//! The library's errors as the exception classes of `ninefold._errors`.

use ninefold::{Error, ErrorKind, Outcome, Puzzle};
use pyo3::{call::PyCallArgs, prelude::*};

/// Why a job gave nothing. Work without the GIL cannot make the exception itself.
pub(crate) enum Refusal {
    Library(Error),
    Invalid(String),
    NotUnique { status: &'static str, unread: Vec<String> },
}

impl Refusal {
    pub fn of(outcome: &Outcome, puzzle: &Puzzle) -> Self {
        Self::NotUnique { status: outcome.status(), unread: owned(puzzle.unread()) }
    }

    pub fn raised(self, py: Python<'_>) -> PyErr {
        match self {
            Self::Library(error) => exception(py, &error),
            Self::Invalid(cause) => invalid(py, &cause),
            Self::NotUnique { status, unread } => of_class(py, "not_unique", (status, unread)),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

pub(crate) fn owned(list: Vec<&str>) -> Vec<String> {
    list.into_iter().map(str::to_owned).collect()
}

pub(crate) fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Unsupported => "UnsupportedError",
        ErrorKind::OutOfReach => "OutOfReachError",
        _ => "InvalidError",
    };
    of_class(py, class, (error.to_string(), error.line(), error.path(), error.fix()))
}

pub(crate) fn out_of_reach(py: Python<'_>, message: &str) -> PyErr {
    of_class(py, "OutOfReachError", (message,))
}

pub(crate) fn invalid(py: Python<'_>, message: &str) -> PyErr {
    of_class(py, "InvalidError", (message,))
}

fn of_class<'py>(py: Python<'py>, class: &str, details: impl PyCallArgs<'py>) -> PyErr {
    let made = py.import("ninefold._errors").and_then(|module| module.call_method1(class, details));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
