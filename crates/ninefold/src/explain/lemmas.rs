//! Keeps a step short enough to read. What does not fit goes into its lemmas.

use super::{StepWriter, writer::ends_unquoted};

/// No step has more words than this.
const MOST_WORDS: usize = 200;
/// The words of a long step's opening that stay in its text, and the most words of a conclusion that is spelled out.
const OPENING_WORDS: usize = 110;
const CONCLUSION_WORDS: usize = 60;

pub(super) fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

impl StepWriter<'_> {
    /// The text if it is short. Otherwise its opening and its conclusion, and each of its sentences as a lemma.
    pub(super) fn within_bounds(&mut self, text: String) -> String {
        if words(&text) <= MOST_WORDS {
            return text;
        }
        let ends = text.match_indices(". ").chain(text.match_indices("; ")).map(|(at, _)| &text[..at]);
        let opening = ends.filter(|start| words(start) <= OPENING_WORDS && ends_unquoted(start)).max();
        let opening = opening.map(|start| format!("{start}. ")).unwrap_or_default();
        self.lemmas.extend(text.split_inclusive(". ").map(|sentence| sentence.trim_end().to_owned()));
        let conclusion = match self.step.placement {
            Some(placed) => self.holding(placed.cell, crate::grid::Digits::only(placed.digit)),
            None => Some(self.conclusion())
                .filter(|clause| words(clause) <= CONCLUSION_WORDS)
                .unwrap_or_else(|| format!("the {} marked candidates go", self.step.eliminations.len())),
        };
        format!("{opening}Working through the highlighted cells shows that {conclusion}.")
    }
}
