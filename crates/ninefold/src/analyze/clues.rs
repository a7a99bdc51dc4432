//! The parts of a puzzle that a setter adds and takes away: its givens and its rules.

use serde::Serialize;

use crate::{
    document::Document,
    grid::{Cell, Digits},
    model::Model,
};

/// Some of a puzzle's givens and rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Clues {
    /// In reading order.
    pub givens: Vec<Cell>,
    /// Rising indexes into the puzzle's `rules`, from 0.
    pub rules: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    Given(Cell),
    Rule(usize),
}

impl Clue {
    /// The givens, then the rules.
    pub fn all(document: &Document) -> Vec<Self> {
        let givens = document.board.cells().filter(|&cell| document.givens.digit(cell).is_some());
        givens.map(Self::Given).chain((0..document.rules.len()).map(Self::Rule)).collect()
    }
}

impl Clues {
    pub(super) fn of(clues: impl IntoIterator<Item = Clue>) -> Self {
        let mut sorted = Self::default();
        for clue in clues {
            match clue {
                Clue::Given(cell) => sorted.givens.push(cell),
                Clue::Rule(index) => sorted.rules.push(index),
            }
        }
        sorted.givens.sort_unstable();
        sorted.rules.sort();
        sorted
    }
}

/// The domains under the puzzle's pencil marks and only these of its givens.
pub(super) fn domains_with(document: &Document, givens: impl Iterator<Item = Cell>) -> Vec<Digits> {
    let board = &document.board;
    let any = |position| if board.is_hole(position) { Digits::NONE } else { board.all_digits() };
    let mut domains: Vec<Digits> = (0..board.positions()).map(any).collect();
    let givens = givens.filter_map(|cell| Some((cell, Digits::only(document.givens.index(cell)?))));
    for (cell, digits) in document.candidates.iter().map(|(&cell, &digits)| (cell, digits)).chain(givens) {
        domains[board.position(cell)] &= digits;
    }
    domains
}

/// The model of a document with only these rules, or `None` if that document is invalid. Filtering the whole model
/// would be wrong, since rules interact: a Kropki dot exempts its pair from the negative rule.
pub(super) fn model_with(document: &Document, rules: impl Iterator<Item = usize>) -> Option<Model> {
    let rules: Vec<_> = rules.map(|index| document.rules[index].clone()).collect();
    let is_valid = rules.iter().all(|rule| rule.check_among(&rules).is_ok());
    is_valid.then(|| Document::new(document.givens.clone(), document.board.digits(), rules).model())
}
