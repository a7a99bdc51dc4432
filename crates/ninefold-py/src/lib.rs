//! `ninefold._native`: what the Python package cannot do in Python. A single puzzle goes through the JSON API, and
//! batches travel as lists and bytes. `python/ninefold/_native.pyi` holds the types.

mod errors;
mod estimating;
mod files;
mod generating;
mod grading;
mod printing;
mod repeats;
mod rows;
mod solving;
mod tracing;
mod work;

use std::{ffi::OsString, io::Write};

use pyo3::prelude::*;
use work::RunOptions;

/// Answers a request of the JSON API.
#[pyfunction]
fn call(py: Python<'_>, request: &str, run_options: RunOptions) -> PyResult<String> {
    run_options.run(py, |work| ninefold::api::call_within(request, &work.limits().threads(work.threads())))
}

/// Runs the command line and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| ninefold_cli::run(arguments));
    // Rust flushes its standard output when its `main` returns, and here there is none.
    let _ = std::io::stdout().flush();
    code
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("INTERRUPTED", ninefold_cli::INTERRUPTED)?;
    module.add("MAX_IMAGE_BYTES", ninefold_scan::MAX_BYTES)?;
    module.add_class::<files::Additions>()?;
    module.add_class::<files::Reader>()?;
    module.add_class::<generating::Series>()?;
    module.add_class::<repeats::Seen>()?;
    module.add_function(wrap_pyfunction!(call, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(files::parse, module)?)?;
    module.add_function(wrap_pyfunction!(files::scan, module)?)?;
    module.add_function(wrap_pyfunction!(printing::draw, module)?)?;
    module.add_function(wrap_pyfunction!(printing::walkthrough, module)?)?;
    module.add_function(wrap_pyfunction!(printing::book_of_puzzles, module)?)?;
    module.add_function(wrap_pyfunction!(printing::book_of_recipe, module)?)?;
    module.add_function(wrap_pyfunction!(estimating::estimate, module)?)?;
    module.add_function(wrap_pyfunction!(tracing::trace_rows, module)?)?;
    module.add_function(wrap_pyfunction!(solving::solve_rows, module)?)?;
    module.add_function(wrap_pyfunction!(solving::solve_cells, module)?)?;
    module.add_function(wrap_pyfunction!(grading::grade_rows, module)?)?;
    module.add_function(wrap_pyfunction!(grading::grade_cells, module)?)?;
    module.add_function(wrap_pyfunction!(generating::parse_seed, module)?)?;
    module.add_function(wrap_pyfunction!(repeats::repeat_keys, module)?)
}
