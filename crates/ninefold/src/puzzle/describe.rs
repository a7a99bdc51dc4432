//! A puzzle's name and its rules in words.

use crate::{Description, Puzzle};

impl Puzzle {
    /// Names the variant and words its rules. If something is [`unread`](Self::unread), the setter's own
    /// words come with them.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::from_json(
    ///     r#"{"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 4, "cols": 4}, "digits": 4,
    ///         "givens": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ///         "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 2]},
    ///                   {"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]}]}"#,
    /// )?;
    /// let description = puzzle.describe();
    /// assert_eq!(description.name(), "Tiny Killer Sudoku");
    /// let headings: Vec<_> = description.rules().map(|(heading, _)| heading).collect();
    /// assert_eq!(headings, ["Tiny Sudoku", "Killer"]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn describe(&self) -> Description {
        self.document().describe().with_setter_rules(self.document().setters_words())
    }
}
