//! The library's errors as the exception classes of `ninefold._errors`.

use ninefold::{Error, ErrorKind};
use pyo3::{call::PyCallArgs, prelude::*};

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
