//! How a rule is put into words for a puzzle's description.

use std::fmt::Display;

use serde_json::Value;

use super::shape;
use crate::{grid::Cell, words::series};

/// What one rule adds to a description. Equal sentences under one heading are said once.
pub(crate) struct Wording {
    /// The variant that the rule belongs to.
    pub heading: &'static str,
    pub sentence: String,
    /// Where the clue is, if its drawing does not show a parameter that the sentence gives. Clues that
    /// look alike but differ can then be told apart.
    pub place: Option<Cell>,
}

impl Wording {
    pub(super) fn new(heading: &'static str, sentence: impl Into<String>) -> Self {
        Self { heading, sentence: sentence.into(), place: None }
    }

    pub(super) fn at(self, place: Cell) -> Self {
        Self { place: Some(place), ..self }
    }
}

/// The cells in their order. A long list that fills a rectangle is given by its corners.
pub(crate) fn cell_list(cells: &[Cell]) -> String {
    corners_of(cells).map_or_else(|| series(cells, "and"), |[first, last]| format!("{first} to {last}"))
}

/// The first and last of four cells or more that fill a rectangle in reading order.
pub(crate) fn corners_of(cells: &[Cell]) -> Option<[Cell; 2]> {
    let [first, _, _, .., last] = *cells else { return None };
    let (down, right) = first.step_to(last);
    let (height, width) = (u8::try_from(down + 1).ok()?, u8::try_from(right + 1).ok()?);
    let is_filled = usize::from(height) * usize::from(width) == cells.len()
        && shape::rectangle(first, height, width) == cells;
    is_filled.then_some([first, last])
}

pub(crate) fn names_cells(text: &str) -> bool {
    text.split(|character: char| !character.is_alphanumeric()).any(|word| word.parse::<Cell>().is_ok())
}

/// Digits that belong together, such as "(1, 4)".
pub(crate) fn digit_tuple(digits: &[u8]) -> String {
    format!("({})", digits.iter().map(u8::to_string).collect::<Vec<_>>().join(", "))
}

/// The rule's `label` as one line, if it is text.
pub(super) fn label(label: Option<&Value>) -> Option<String> {
    let words = label?.as_str()?.split(|character: char| character.is_control() || character.is_whitespace());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    Some(line.trim_end_matches('.').to_owned()).filter(|line| !line.is_empty())
}

/// A rule's short name, placed by the first of its cells in reading order.
pub(crate) fn named_at(noun: impl Display, cells: &[Cell]) -> String {
    match cells.iter().min() {
        Some(cell) => format!("the {noun} at {cell}"),
        None => format!("the {noun}"),
    }
}
