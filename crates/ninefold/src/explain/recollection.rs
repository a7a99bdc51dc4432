//! What an explanation has said so far, so that it can be brief about it.

use std::collections::{BTreeMap, BTreeSet};

use crate::logic::CellSet;

/// The number of a step that coloured the grid, and the cells of each letter.
pub(super) type Letters = (usize, BTreeMap<char, CellSet>);

#[derive(Default)]
pub(super) struct Recollection {
    /// The routine reasons that have been given in full.
    pub reasons: BTreeSet<String>,
    /// The names, without their places, of the rules that earlier steps have used.
    pub nouns: BTreeSet<String>,
    /// The short name of every rule, once one is needed.
    pub short_names: Vec<String>,
    pub letters: Vec<Letters>,
}

impl Recollection {
    /// What still holds once more of the puzzle's rules show.
    pub fn in_general(self) -> Self {
        Self { reasons: self.reasons, nouns: self.nouns, ..Self::default() }
    }
}
