//! The library as its users see it, in one binary.

mod analyze;
mod check;
mod conformance;
mod format;
mod other_formats;
mod read;
mod write;
