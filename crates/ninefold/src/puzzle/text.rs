//! A puzzle to and from plain text.

use std::str::FromStr;

use super::Puzzle;
use crate::{
    error::{Error, Result},
    grid::Grid,
    read::{Reader, read_answer},
};

/// Reads exactly one puzzle, in any format that a [`Reader`] knows.
///
/// ```
/// let puzzle: ninefold::Puzzle = "3. | ..\n4. | ..\n---+---\n.. | .3\n.. | .2".parse()?;
/// assert_eq!(puzzle.digits(), 4);
/// # Ok::<(), ninefold::Error>(())
/// ```
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut entries = Reader::new(text.as_bytes()).entries();
        let puzzle = entries.next().ok_or_else(|| Error::invalid("no puzzle was found"))?.puzzle?;
        let Some(second) = entries.next() else { return Ok(puzzle) };
        second.puzzle?;
        Err(Error::invalid("a second puzzle starts here")
            .at_line(second.line)
            .with_fix("give one puzzle at a time"))
    }
}

impl Puzzle {
    /// Reads an answer or a player's position on this puzzle's board: one line of cells, a grid with or
    /// without a frame, or a JSON list. Holes may be left out or written as blanks.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert_eq!(puzzle.parse_grid("31.. 2.1. 1.2. ....")?.digit("r1c2".parse()?), Some(1));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text has the wrong number of cells, or a cell that is neither a digit of this puzzle nor a blank.
    pub fn parse_grid(&self, text: &str) -> Result<Grid> {
        read_answer(text, &self.document.board, self.givens())
    }
}
