//! Writes puzzles for other programs. A target holds a rule exactly, or the rule is refused by name.

pub(crate) mod fpuzzles;
pub(crate) mod ipuz;
pub(crate) mod iss;
pub(crate) mod link;
mod square;
pub(crate) mod sudokupad;

use crate::format::Document;

/// The setter's wording of the rules, or else ours.
fn rules_text(document: &Document) -> String {
    let stated = document.meta_text("rules_text").filter(|text| !text.trim().is_empty());
    stated.map_or_else(|| document.describe().rules_text(), str::to_owned)
}
