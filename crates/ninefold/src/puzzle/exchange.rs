//! A puzzle as a link, or in another program's format.

use crate::{Error, Puzzle, exchange};

impl Puzzle {
    /// The address at which `ninefold serve` listens unless it is told otherwise.
    pub const DEFAULT_LINK_BASE: &str = "http://127.0.0.1:8199/";

    /// A link to `base` that carries the whole document, its stored solution included, in the parameter
    /// `pm`. [`str::parse`] and [`Reader`](crate::Reader) read it back, whatever its base.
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
        exchange::link::write(self.document(), base)
    }
}
