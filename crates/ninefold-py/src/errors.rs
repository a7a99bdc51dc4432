//! The library's errors as the exception classes of `ninefold._errors`.

use ninefold::{Error, ErrorKind};
use pyo3::prelude::*;

pub(crate) fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Unsupported => "UnsupportedError",
        ErrorKind::OutOfReach => "OutOfReachError",
        _ => "InvalidError",
    };
    let details = (error.to_string(), error.line(), error.path(), error.fix());
    let made = py.import("ninefold._errors").and_then(|module| module.call_method1(class, details));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
