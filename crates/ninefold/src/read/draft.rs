//! A puzzle as the plain formats state it, and its translation to a document.

use serde_json::{Map, Value, json};

use super::{Alphabet, Entry};
use crate::{
    Puzzle,
    error::{Error, Result},
    grid::{Cell, Digits, Grid},
};

/// The sizes that a bare grid may have. Other widths are more often damage than design.
pub(crate) const SIZES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];
pub(crate) const SAMURAI_SIDE: usize = 21;
pub(super) const SAMURAI_CELLS: usize = 369;
/// Row and column, from 0: top left, top right, centre, bottom left, bottom right.
pub(crate) const SAMURAI_ORIGINS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The height and width of a box where nothing says otherwise: as square as can be, and never tall.
pub(crate) fn usual_box(size: usize) -> (usize, usize) {
    let height = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap_or(1);
    (height, size / height)
}

/// Whether a position of the 21×21 square is a cell of a samurai.
pub(super) fn is_samurai_cell(position: usize) -> bool {
    let (row, col) = (position / SAMURAI_SIDE, position % SAMURAI_SIDE);
    SAMURAI_ORIGINS
        .iter()
        .any(|&(top, left)| (top..top + 9).contains(&row) && (left..left + 9).contains(&col))
}

/// The cell at a position of a square board.
pub(super) fn cell_at(position: usize, side: usize) -> Cell {
    Cell::new((position / side + 1) as u16, (position % side + 1) as u16)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Boxes of this height and width.
    Boxes(usize, usize),
    /// The positions of each piece.
    Jigsaw(Vec<Vec<usize>>),
    Samurai,
}

/// `givens`, `solution` and `progress` have an entry for each cell that exists, 0 for a blank.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub digits: usize,
    pub layout: Layout,
    pub givens: Vec<u8>,
    pub solution: Option<Vec<u8>>,
    pub progress: Option<Vec<u8>>,
    pub candidates: Vec<(usize, Digits)>,
    pub has_diagonals: bool,
    /// Each cage's sum and positions.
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
            layout: Layout::Boxes(height, width),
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
        Self { layout: Layout::Samurai, ..Self::square(9, givens) }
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
        self.layout == Layout::Boxes(3, 3)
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

    pub fn into_entry(self, line: u64) -> Entry {
        let mut entry = Entry::new(line, self.build().map_err(|error| error.at_line(line)));
        entry.alphabet = self.alphabet;
        entry.progress = self.progress.as_deref().map(|digits| self.grid(digits));
        entry
    }

    pub fn build(&self) -> Result<Puzzle> {
        let givens = self.grid(&self.givens);
        if let Layout::Boxes(height, width) = self.layout
            && self.has_only_houses()
            && self.meta.is_empty()
            && self.solution.is_none()
        {
            return Ok(Puzzle::plain(givens, self.digits as u8, (height as u8, width as u8)));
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
        Puzzle::from_value(document)
    }

    fn side(&self) -> usize {
        if self.layout == Layout::Samurai { SAMURAI_SIDE } else { self.digits }
    }

    fn grid(&self, digits: &[u8]) -> Grid {
        let (side, mut digits) = (self.side(), digits.iter().copied());
        let exists = |position| self.layout != Layout::Samurai || is_samurai_cell(position);
        let entries = (0..side * side).map(|at| if exists(at) { digits.next() } else { None }).collect();
        Grid::new(side as u16, side as u16, entries)
    }

    fn rules(&self) -> Vec<Value> {
        let side = self.side();
        let cells = |positions: &[usize]| positions.iter().map(|&at| cell_at(at, side)).collect::<Vec<_>>();
        let box_grid =
            |origin, shape| json!({"type": "box_grid", "origin": cell_at(origin, side), "box": shape});
        let mut rules = match &self.layout {
            &Layout::Boxes(height, width) => vec![box_grid(0, [height, width])],
            Layout::Samurai => SAMURAI_ORIGINS.map(|(row, col)| box_grid(row * side + col, [3, 3])).into(),
            Layout::Jigsaw(pieces) => std::iter::once(json!({"type": "grid", "origin": "r1c1"}))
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
        rules.extend(
            self.cages.iter().map(|(sum, cage)| json!({"type": "cage", "sum": sum, "cells": cells(cage)})),
        );
        rules
    }
}

/// Lays five classics, each with its line number, over each other. A digit in either copy of a shared box counts.
pub(super) fn samurai_of_five(parts: &[(u64, Vec<u8>)]) -> Result<Draft> {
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
