//! Why an image gives no puzzle.

use std::fmt;

use crate::{MAX_BYTES, MAX_PIXELS};

/// Why an image gives no puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The bytes are not a JPEG, a PNG or a WebP.
    NotAnImage,
    /// The decoder gave up, with this message.
    Damaged(String),
    /// The file is longer than [`MAX_BYTES`].
    TooManyBytes,
    /// The header states a width and a height that make more than [`MAX_PIXELS`].
    TooManyPixels(usize, usize),
    /// Nothing in the picture looks like a grid.
    NoGrid,
    /// There are squares, but not a whole grid of 4, 6 or 9.
    OtherShape,
    /// The grid has no digits that can be made out.
    Illegible,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnImage => f.write_str("this is not a JPEG, PNG or WebP image; save it as one of those"),
            Self::Damaged(cause) => write!(f, "the image is damaged or cut short: {}", cause.trim()),
            Self::TooManyBytes => {
                write!(f, "an image may have {} MiB at most; scale it down", MAX_BYTES >> 20)
            }
            Self::TooManyPixels(width, height) => write!(
                f,
                "the image has {width}×{height} pixels, and {} megapixels is the most; scale it down",
                MAX_PIXELS / 1_000_000
            ),
            Self::NoGrid => {
                f.write_str("no sudoku grid was found in the image; show the whole grid, in focus")
            }
            Self::OtherShape => f.write_str(
                "the grid in the image is cut off, or is not 4×4, 6×6 or 9×9, the sizes that can be read",
            ),
            Self::Illegible => f.write_str("the grid in the image has no digits that can be read"),
        }
    }
}

impl std::error::Error for Error {}
