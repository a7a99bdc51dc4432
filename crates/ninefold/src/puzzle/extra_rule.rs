//! Adding one of the rules that need no cells of their own.

use serde_json::{Value, json};

use super::Puzzle;
use crate::{
    document::pattern_regions,
    error::{Error, Result},
};

/// A rule that its name alone describes, for [`Puzzle::with_rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExtraRule {
    /// No digit repeats on either long diagonal of a grid.
    Diagonals,
    /// No digit repeats in the windows of hyper sudoku (Windoku).
    Hyper,
    /// No digit repeats among the cells that have the same place in a grid's boxes.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch differ.
    AntiKing,
    /// Cells that share a side do not hold consecutive digits.
    NonConsecutive,
}

impl Puzzle {
    /// This puzzle with one more rule, on each of its grids. A rule that it has already is not repeated.
    ///
    /// ```
    /// use ninefold::{ExtraRule, Limits, Puzzle};
    ///
    /// let puzzle = "................".parse::<Puzzle>()?.with_rule(ExtraRule::Diagonals)?;
    /// assert_eq!(puzzle.describe().name(), "Tiny X Sudoku");
    /// assert_eq!(puzzle.count(u64::MAX, &Limits::new()).solutions, 48);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule needs a square grid, or regular boxes, that the puzzle lacks.
    pub fn with_rule(&self, rule: ExtraRule) -> Result<Self> {
        let neighbours = |kind| vec![json!({"type": "neighbours", "kind": kind})];
        let additions = match rule {
            ExtraRule::Diagonals => self.regions("X", "diagonal", "square grids")?,
            ExtraRule::Hyper => self.regions("Windoku", "window", "square grids with regular boxes")?,
            ExtraRule::DisjointGroups => {
                self.regions("Disjoint Groups", "disjoint", "square grids with regular boxes")?
            }
            ExtraRule::AntiKnight => neighbours("antiknight"),
            ExtraRule::AntiKing => neighbours("antiking"),
            ExtraRule::NonConsecutive => neighbours("nonconsecutive"),
        };
        // Reading the document again holds the result to the same limits as a file.
        let mut document = self.document().to_value();
        if let Some(rules) = document["rules"].as_array_mut() {
            for addition in additions {
                if !rules.contains(&addition) {
                    rules.push(addition);
                }
            }
        }
        Self::from_value(document)
    }

    fn regions(&self, pattern: &str, kind: &str, needs: &str) -> Result<Vec<Value>> {
        let regions = pattern_regions(self.document(), pattern).ok_or_else(|| {
            Error::unsupported(format!("the {pattern} rule fits only {needs}"))
                .with_fix("list the cells in \"region\" rules of the puzzle's JSON")
        })?;
        Ok(regions.iter().map(|cells| json!({"type": "region", "kind": kind, "cells": cells})).collect())
    }
}
