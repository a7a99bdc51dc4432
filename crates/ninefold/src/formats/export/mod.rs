//! What the writers for other programs share. A target holds a rule exactly, or the rule is refused by name.

pub(crate) mod figures;
mod refusal;
pub(crate) mod seal;
mod solution;
pub(crate) mod square;

pub(crate) use refusal::{USE_JSON, refuse_other_digits, refuse_unread, rule_name};

use crate::document::Document;

/// The setter's words if they are needed, and then the lines of `ours` that they lack.
pub(crate) fn rules_text(document: &Document, ours: &str) -> String {
    let theirs = document.setters_words();
    let is_new = |line: &&str| theirs.is_none_or(|theirs| !theirs.contains(line));
    theirs.into_iter().chain(ours.lines().filter(is_new)).collect::<Vec<_>>().join("\n")
}
