//! A puzzle as a link, or in another program's format.

use crate::{
    Error, Puzzle,
    formats::{
        fpuzzles::{self, write::Viewer},
        ipuz, iss, link, pencilmark, sudokupad,
    },
};

impl Puzzle {
    /// The address at which `ninefold serve` listens unless it is told otherwise.
    pub const DEFAULT_LINK_BASE: &str = "http://127.0.0.1:8199/";

    /// A link to `base` that carries the document in the parameter `pm`. [`str::parse`] and
    /// [`Reader`](crate::Reader) read it back, whatever its base. A stored solution is left out, unless something
    /// is [`unread`](Self::unread): then players are judged by it.
    ///
    /// ```
    /// use ninefold::Puzzle;
    /// let puzzle: Puzzle = "3...2.1.1.2.....".parse()?;
    /// let link = puzzle.to_link(Puzzle::DEFAULT_LINK_BASE)?;
    /// assert!(link.starts_with("http://127.0.0.1:8199/?pm=H4sI"));
    /// assert_eq!(link.parse::<Puzzle>()?, puzzle);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `base` is not an `http` or `https` address, or the document is longer than 4 MiB.
    pub fn to_link(&self, base: &str) -> Result<String, Error> {
        link::share::write(self.document(), base)
    }

    /// The JSON of f-puzzles, on one line, with the rules in words, and the stored solution if it still is
    /// the solution.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert!(puzzle.to_fpuzzles()?.starts_with(r#"{"size":4,"#));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A board or a rule that the format cannot hold exactly is refused by name, as
    /// [`Unsupported`](crate::ErrorKind::Unsupported). So is something [`unread`](Self::unread) that it would lose.
    pub fn to_fpuzzles(&self) -> Result<String, Error> {
        fpuzzles::write::write(self.document(), Viewer::FPuzzles)
    }

    /// A link to play any puzzle in SudokuPad. It carries the JSON of f-puzzles where that can hold the puzzle, with
    /// drawings of the clues that SudokuPad would not show, and is otherwise
    /// [a picture](Self::to_sudokupad_picture).
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert_eq!(puzzle.to_sudokupad()?.parse::<ninefold::Puzzle>()?.fingerprint(), puzzle.fingerprint());
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_sudokupad_picture`](Self::to_sudokupad_picture).
    pub fn to_sudokupad(&self) -> Result<String, Error> {
        sudokupad::write::write(self.document())
    }

    /// A link to play any puzzle in SudokuPad. Its rules are only drawn and worded, so only ninefold can
    /// read them back.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert_eq!(puzzle.to_sudokupad_picture()?.parse::<ninefold::Puzzle>()?, puzzle);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The picture takes more than 4 MiB, or something unread has neither a drawing nor words.
    pub fn to_sudokupad_picture(&self) -> Result<String, Error> {
        sudokupad::write::write_picture(self.document())
    }

    /// The constraint text of the Interactive Sudoku Solver, on one line.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert!(puzzle.to_iss()?.starts_with(".Shape~4x4.~R1C1_3"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_fpuzzles`](Self::to_fpuzzles).
    pub fn to_iss(&self) -> Result<String, Error> {
        iss::write::write(self.document())
    }

    /// An ipuz file, on one line. It holds boxes, regions and cages.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "3...2.1.1.2.....".parse()?;
    /// assert!(puzzle.to_ipuz()?.contains("http://ipuz.org/sudoku#1"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`to_fpuzzles`](Self::to_fpuzzles).
    pub fn to_ipuz(&self) -> Result<String, Error> {
        ipuz::write::write(self.document())
    }

    /// A `pencilmark-puzzle` document on one line.
    ///
    /// # Errors
    /// Names the first rule that the format cannot hold.
    pub fn to_pencilmark(&self) -> Result<String, Error> {
        pencilmark::write(self.document())
    }
}
