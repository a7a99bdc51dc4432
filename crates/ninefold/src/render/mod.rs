//! Pictures: `draw` turns a puzzle into a `scene`, which is written as SVG, or by `print` as PNG, PDF and HTML.

pub(crate) mod draw;
#[cfg(feature = "print")]
pub mod print;
pub(crate) mod scene;
