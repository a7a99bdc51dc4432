//! A puzzle to and from plain text.

use std::str::FromStr;

use super::Puzzle;
use crate::{
    error::{Error, Result},
    formats::text::{answer::read_answer, write, write::Framed},
    grid::Grid,
    puzzle::Reader,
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

    /// The puzzle on one line, with a dot for a blank. A classic with candidates takes 729 characters.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3000\n2010\n1020\n0000".parse()?;
    /// assert_eq!(puzzle.to_line()?, "3...2.1.1.2.....");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A line holds only a plain sudoku of a usual size, or a plain samurai. Any other rule is refused by name.
    pub fn to_line(&self) -> Result<String> {
        write::line_text(&self.document, "a line of cells")
    }

    /// One line for any puzzle: [its cells](Self::to_line) if it is one plain grid, which other programs read too,
    /// and otherwise [its document](Self::to_json_line).
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3000\n2010\n1020\n0000".parse()?;
    /// assert_eq!(puzzle.to_line_or_json(), "3...2.1.1.2.....");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn to_line_or_json(&self) -> String {
        let is_one_grid = self.givens().rows() == u16::from(self.digits());
        is_one_grid.then(|| self.to_line().ok()).flatten().unwrap_or_else(|| self.to_json_line())
    }

    /// The puzzle as rows in an ASCII frame, each with its line end.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert!(puzzle.to_grid()?.starts_with("+-----+-----+\n| 3 . | . . |\n"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_line`](Self::to_line).
    pub fn to_grid(&self) -> Result<String> {
        write::grid_text(&self.document)
    }

    /// The whole puzzle in words, with the cells of every clue, for a reader who sees no picture.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert!(puzzle.to_prose()?.contains("4 rows and 4 columns"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Something is [`unread`](Self::unread).
    pub fn to_prose(&self) -> Result<String> {
        crate::formats::prose::write(&self.document)
    }

    /// The first line of a CSV file whose rows come from [`to_csv_row`](Self::to_csv_row).
    pub const CSV_HEADER: &str = write::CSV_HEADER;

    /// The puzzle, its stored solution, its title and its author as CSV, with no line end. A field that a
    /// spreadsheet would take for a number or a formula starts with an apostrophe.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2..... 3142241313244231".parse()?;
    /// assert_eq!(puzzle.to_csv_row()?, "3...2.1.1.2.....,'3142241313244231,,");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_line`](Self::to_line).
    pub fn to_csv_row(&self) -> Result<String> {
        write::csv_row(&self.document)
    }

    /// Draws any grid of this puzzle as text, with its boxes, jigsaw pieces and holes. Other rules do not show.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// let picture = puzzle.framed(puzzle.givens()).to_string();
    /// assert!(picture.starts_with("┌─────┬─────┐\n│ 3 . │ . . │\n"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn framed<'a>(&'a self, grid: &'a Grid) -> Framed<'a> {
        Framed::new(&self.document, grid)
    }
}
