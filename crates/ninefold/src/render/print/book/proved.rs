//! What a book must know of a puzzle.

use crate::{
    document::Document,
    error::{Error, Result},
    grid::{Cell, Grid, HiddenValues},
    logic::Band,
};

/// A puzzle that is proved to have exactly one solution. [`Puzzle::prove`](crate::Puzzle::prove) makes one.
#[derive(Clone, Debug)]
pub struct Proved {
    pub(crate) document: Document,
    pub(crate) solution: Grid,
    pub(crate) hidden: HiddenValues,
    pub(crate) band: Band,
    pub(crate) minutes: f64,
    /// The first cell that the solve fills.
    pub(crate) first_cell: Option<Cell>,
    /// The first that it fills once it has needed a step of the puzzle's band.
    pub(crate) key_cell: Option<Cell>,
}

impl Proved {
    /// Whether it can be solved on paper. A [`Book`](super::Book) refuses one that cannot.
    ///
    /// # Errors
    ///
    /// It has fog.
    pub fn check_for_paper(&self) -> Result<()> {
        if self.document.has_fog() {
            return Err(Error::invalid(
                "a puzzle with fog cannot be solved on paper, where the fog never lifts",
            )
            .with_fix("leave it out, or take its fog rule out"));
        }
        Ok(())
    }
}
