//! Writes puzzles for other programs. A target holds a rule exactly, or the rule is refused by name.

pub(crate) mod link;
