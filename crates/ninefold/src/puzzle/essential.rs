//! The fingerprint of a classic up to isomorphism, from its minlex form.

use ninefold_solver::classic;

use super::Puzzle;
use crate::{
    document::hash_text,
    error::{Error, Result},
    essential::minimal_form,
};

impl Puzzle {
    /// A fingerprint that two classics share exactly when they differ only by relabelling, transposition and
    /// swaps of rows, columns, bands and stacks. It hashes the least such rearrangement, written as 81
    /// digits with `0` for an empty cell.
    ///
    /// ```
    /// let first: ninefold::Puzzle = format!("12{}", ".".repeat(79)).parse()?;
    /// let second: ninefold::Puzzle = format!("{}79", ".".repeat(79)).parse()?;
    /// assert_eq!(first.essential_fingerprint()?, second.essential_fingerprint()?);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unsupported`](crate::ErrorKind::Unsupported) unless the puzzle is a plain 9×9 with givens alone.
    pub fn essential_fingerprint(&self) -> Result<String> {
        let givens = self.classic_givens().ok_or_else(|| {
            Error::unsupported(
                "only a plain 9×9 with no other rule or pencil mark has an essential fingerprint",
            )
            .with_fix("use the ordinary fingerprint")
        })?;
        Ok(hash_text(&minimal_form(&givens).map(|digit| b'0' + digit)))
    }

    /// The givens, with 0 for an empty cell, if they and the 27 houses are all that the puzzle demands.
    pub(crate) fn classic_givens(&self) -> Option<[u8; 81]> {
        let candidates = classic::candidates_of(&self.model())?;
        let givens: [u8; 81] = std::array::from_fn(|cell| self.givens().entries()[cell].unwrap_or(0));
        let allowed = givens.map(|given| if given == 0 { 0x1FF } else { 1 << (given - 1) });
        (candidates == allowed).then_some(givens)
    }
}
