//! A puzzle as the plain formats state it, and its translation to a document.

use serde_json::{Map, Value, json};

use super::{
    alphabet::{Alphabet, Symbol},
    import::Imported,
};
use crate::{
    document::Document,
    error::{Error, Result},
    grid::{Cell, Digits, Grid, SAMURAI_CELLS, SAMURAI_ORIGINS, SAMURAI_SIDE, is_samurai_cell, usual_box},
    rules::{HouseGrid, Rule},
};

/// The cell at a position of a square board.
pub(crate) fn cell_at(position: usize, side: usize) -> Cell {
    Cell::new((position / side + 1) as u16, (position % side + 1) as u16)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Houses {
    /// Boxes of this height and width.
    Boxes(usize, usize),
    /// The positions of each piece.
    Jigsaw(Vec<Vec<usize>>),
    Samurai,
}

/// `givens`, `solution` and `progress` have an entry for each cell that exists, 0 for a blank.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub digits: usize,
    pub houses: Houses,
    pub givens: Vec<u8>,
    pub solution: Option<Vec<u8>>,
    pub progress: Option<Vec<u8>>,
    pub candidates: Vec<(usize, Digits)>,
    pub has_diagonals: bool,
    /// Each cage's sum, or 0 if it has none, and its positions.
    pub cages: Vec<(u32, Vec<usize>)>,
    pub meta: Vec<(&'static str, String)>,
    pub alphabet: Option<Alphabet>,
}

impl Draft {
    /// A plain sudoku with the usual boxes.
    pub fn square(size: usize, givens: Vec<u8>) -> Self {
        let (height, width) = usual_box(size);
        Self {
            digits: size,
            houses: Houses::Boxes(height, width),
            givens,
            solution: None,
            progress: None,
            candidates: Vec::new(),
            has_diagonals: false,
            cages: Vec::new(),
            meta: Vec::new(),
            alphabet: None,
        }
    }

    pub fn samurai(givens: Vec<u8>) -> Self {
        Self { houses: Houses::Samurai, ..Self::square(9, givens) }
    }

    /// A classic saved with the digits that a player has `entered`.
    pub fn saved_game(givens: Vec<u8>, entered: &[u8]) -> Self {
        let progress: Vec<u8> = givens.iter().zip(entered).map(|(&given, &digit)| given.max(digit)).collect();
        Self { progress: (progress != givens).then_some(progress), ..Self::square(9, givens) }
    }

    /// A classic stated by each cell's possible digits. A single one is a given.
    pub fn of_marks(marks: &[Digits]) -> Self {
        let givens = marks.iter().map(|marks| marks.single().unwrap_or(0)).collect();
        let narrows = |(_, marks): &(usize, Digits)| !matches!(marks.len(), 1 | 9);
        Self {
            candidates: marks.iter().copied().enumerate().filter(narrows).collect(),
            ..Self::square(9, givens)
        }
    }

    pub fn size(&self) -> usize {
        size_of::<Self>() + self.givens.len() + self.meta.iter().map(|(_, text)| text.len()).sum::<usize>()
    }

    /// Whether 81 givens, and perhaps a solution, say it all.
    pub fn is_classic(&self) -> bool {
        self.houses == Houses::Boxes(3, 3)
            && self.has_only_houses()
            && self.meta.is_empty()
            && self.progress.is_none()
    }

    fn has_only_houses(&self) -> bool {
        self.candidates.is_empty() && self.cages.is_empty() && !self.has_diagonals
    }

    /// Whether this is a bare full grid that completes `givens`.
    pub fn solves(&self, givens: &[u8]) -> bool {
        self.givens.len() == givens.len()
            && !self.givens.contains(&0)
            && givens.contains(&0)
            && self.has_only_houses()
            && self.givens.iter().zip(givens).all(|(&digit, &given)| given == 0 || given == digit)
    }

    pub fn import(&self) -> Result<Imported> {
        let progress = self.progress.as_deref().map(|digits| self.grid(digits));
        Ok(Imported { progress, ..self.build()?.into() })
    }

    pub fn build(&self) -> Result<Document> {
        let givens = self.grid(&self.givens);
        if let Houses::Boxes(height, width) = self.houses
            && self.has_only_houses()
            && self.meta.is_empty()
            && self.solution.is_none()
        {
            let grid = HouseGrid { origin: Cell::new(1, 1), box_shape: Some((height as u8, width as u8)) };
            return Ok(Document::new(givens, self.digits as u8, vec![Rule::Grid(grid)]));
        }
        let mut document = json!({
            "format": "sudoku-puzzle",
            "format_version": 1,
            "board": {"rows": self.side(), "cols": self.side()},
            "digits": self.digits,
            "givens": givens,
            "rules": self.rules(),
        });
        if let Some(solution) = &self.solution {
            document["solution"] = json!(self.grid(solution));
        }
        if !self.candidates.is_empty() {
            let listed = |&(position, marks): &(usize, Digits)| {
                (cell_at(position, self.side()).to_string(), Value::from_iter(marks.iter()))
            };
            document["candidates"] = self.candidates.iter().map(listed).collect::<Map<_, _>>().into();
        }
        if !self.meta.is_empty() {
            document["meta"] = self.meta.iter().cloned().collect();
        }
        Document::read(&document)
    }

    fn side(&self) -> usize {
        if self.houses == Houses::Samurai { SAMURAI_SIDE } else { self.digits }
    }

    fn grid(&self, digits: &[u8]) -> Grid {
        let (side, mut digits) = (self.side(), digits.iter().copied());
        let exists = |position| self.houses != Houses::Samurai || is_samurai_cell(position);
        let entries = (0..side * side).map(|at| if exists(at) { digits.next() } else { None }).collect();
        Grid::new(side as u16, side as u16, entries)
    }

    fn rules(&self) -> Vec<Value> {
        let side = self.side();
        let cells = |positions: &[usize]| positions.iter().map(|&at| cell_at(at, side)).collect::<Vec<_>>();
        let box_grid =
            |origin, shape| json!({"type": "box_grid", "origin": cell_at(origin, side), "box": shape});
        let mut rules = match &self.houses {
            &Houses::Boxes(height, width) => vec![box_grid(0, [height, width])],
            Houses::Samurai => SAMURAI_ORIGINS.map(|(row, col)| box_grid(row * side + col, [3, 3])).into(),
            Houses::Jigsaw(pieces) => std::iter::once(json!({"type": "grid", "origin": "r1c1"}))
                .chain(pieces.iter().map(|piece| json!({"type": "box", "cells": cells(piece)})))
                .collect(),
        };
        if self.has_diagonals {
            let falling: Vec<usize> = (0..side).map(|row| row * side + row).collect();
            let rising: Vec<usize> = (0..side).map(|row| row * side + side - 1 - row).collect();
            rules.extend(
                [falling, rising]
                    .map(|line| json!({"type": "region", "kind": "diagonal", "cells": cells(&line)})),
            );
        }
        rules.extend(self.cages.iter().map(|(sum, cage)| match sum {
            0 => json!({"type": "cage", "cells": cells(cage)}),
            _ => json!({"type": "cage", "sum": sum, "cells": cells(cage)}),
        }));
        rules
    }
}

/// Lays five classics, each with its line number, over each other. A digit in either copy of a shared box counts.
pub(crate) fn samurai_of_five(parts: &[(u64, Vec<u8>)]) -> Result<Draft> {
    let mut square = [0; SAMURAI_SIDE * SAMURAI_SIDE];
    for ((line, givens), (top, left)) in parts.iter().zip(SAMURAI_ORIGINS) {
        for (at, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let position = (top + at / 9) * SAMURAI_SIDE + left + at % 9;
            let earlier = std::mem::replace(&mut square[position], digit);
            if earlier != 0 && earlier != digit {
                let cell = cell_at(position, SAMURAI_SIDE);
                return Err(Error::invalid(format!(
                    "two grids overlap in {cell}, and give it both {earlier} and {digit}"
                ))
                .at_line(*line)
                .with_fix("the five grids go top left, top right, centre, bottom left, bottom right"));
            }
        }
    }
    Ok(Draft::samurai((0..square.len()).filter(|&at| is_samurai_cell(at)).map(|at| square[at]).collect()))
}

/// The puzzle that these cells make: a square, a samurai's cells, or its whole square.
/// `refuse` words the error for the symbol at an index, given the number of digits.
pub(crate) fn draft_of(symbols: &[Symbol], refuse: impl Fn(usize, usize) -> Error) -> Result<Draft> {
    let has_gaps = symbols.len() == SAMURAI_SIDE * SAMURAI_SIDE;
    let is_samurai = has_gaps || symbols.len() == SAMURAI_CELLS;
    let digits = if is_samurai { 9 } else { symbols.len().isqrt() };
    let alphabet = Alphabet::of(symbols, digits);
    let givens = (0..symbols.len())
        .filter(|&at| !has_gaps || is_samurai_cell(at))
        .map(|at| alphabet.digit(symbols[at], digits).ok_or_else(|| refuse(at, digits)))
        .collect::<Result<_>>()?;
    let draft = if is_samurai { Draft::samurai(givens) } else { Draft::square(digits, givens) };
    Ok(Draft { alphabet: (digits > 9).then_some(alphabet), ..draft })
}

/// Where a cell of a one-line puzzle is, for a message.
pub(crate) fn place(at: usize, length: usize) -> String {
    let side = length.isqrt();
    let cell = if side * side == length { format!(" ({})", cell_at(at, side)) } else { String::new() };
    format!("at position {}{cell}", at + 1)
}
