//! The constraints of ISS that settle the board and its houses.

use std::collections::BTreeMap;

use serde_json::json;

use super::{syntax::Constraint, words::unexpected};
use crate::{
    error::{Error, Result},
    formats::{
        import::{builder::Import, not_read},
        iss::kinds::line_of,
    },
    grid::{Board, Cell, DigitRange, Digits, Grid},
    rules::{LineKind, shape::rectangle},
};

pub(super) struct Layout {
    /// Whether digits may repeat in the rows and columns.
    pub is_raw: bool,
    /// Whether the board is a square whose rows, columns and regions have every digit.
    pub is_plain: bool,
    /// The regular boxes.
    pub boxes: Vec<Vec<Cell>>,
    pub ranks_may_tie: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    rows: u8,
    cols: u8,
    digits: DigitRange,
    is_raw: bool,
}

impl Layout {
    pub const NAMES: [&str; 6] =
        ["Shape", "RegionSize", "NoBoxes", "Jigsaw", "ChaosConstruction", "RegionSameValues"];

    /// The layout, and a document that states it.
    pub fn read(all: &[Constraint]) -> Result<(Self, Import)> {
        let first = |name| all.iter().find(|constraint| constraint.name == name);
        let usual = Shape { rows: 9, cols: 9, digits: DigitRange::up_to(9), is_raw: false };
        let Shape { rows, cols, digits: range, is_raw } = agreed(all, "Shape", read_shape)?.unwrap_or(usual);
        let digits = range.count();
        let read_size = |words: &[&str]| side(&words.join("~"));
        let size = agreed(all, "RegionSize", read_size)?.unwrap_or(rows.max(cols));
        if let Some(misfit) = Self::NAMES[1..].iter().find_map(|&name| first(name)).filter(|_| is_raw) {
            return Err(misfit.place().locate(Error::invalid("a Raw grid has no regions")));
        }
        let empty = Grid::new(rows.into(), cols.into(), vec![Some(0); usize::from(rows) * usize::from(cols)]);
        let mut import = Import::on(Board::of(&empty.counting_from(range.lowest()), digits));
        let mut pieces = Vec::new();
        for jigsaw in all.iter().filter(|constraint| constraint.name == "Jigsaw") {
            let labels = jigsaw.words().pop().unwrap_or_default();
            pieces.extend(
                read_pieces(labels, size, &import.board).map_err(|error| jigsaw.place().locate(error))?,
            );
        }
        let layout = Self {
            is_raw,
            is_plain: !is_raw && [rows, cols, size] == [digits; 3],
            boxes: if is_raw || first("NoBoxes").is_some() { Vec::new() } else { boxes(rows, cols, size) },
            ranks_may_tie: first("FullRankTies").is_some_and(|ties| ties.words() == ["any"]),
        };
        let (main, extra) =
            if layout.boxes.is_empty() { (&pieces, &layout.boxes) } else { (&layout.boxes, &pieces) };
        let lines = [("row", tiles(rows, cols, (1, cols))), ("column", tiles(rows, cols, (rows, 1)))];
        let has_region_sums =
            all.iter().any(|constraint| line_of(&constraint.name) == Some(LineKind::RegionSum));
        // ISS leaves jigsaw pieces out of this rule, where boxes here take part.
        if let Some(rule) = first("Doppelganger").filter(|_| !pieces.is_empty()) {
            return Err(rule.place().locate(not_read("ISS", "Doppelganger with Jigsaw")));
        }
        if let Some(chaos) = first("ChaosConstruction") {
            import.place = chaos.place();
            let misfit = if has_region_sums {
                Some("ChaosConstruction with RegionSumLine")
            } else {
                (!layout.is_plain)
                    .then_some("ChaosConstruction with regions that lack a digit, or on an oblong")
            };
            misfit.map_or(Ok(()), |misfit| Err(chaos.place().locate(not_read("ISS", misfit))))?;
            import.rule(json!({"type": "chaos"}))?;
            import.regions("extra", &[&main[..], extra].concat())?;
            return Ok((layout, import));
        } else if [rows, cols] == [digits; 2] && !is_raw {
            import.houses(main)?;
        } else if !is_raw {
            lines.iter().try_for_each(|(kind, lines)| houses(kind, lines, &mut import))?;
            houses("box", main, &mut import)?;
        }
        // With boxes present, ISS does not cut a region sum line at the pieces.
        if has_region_sums {
            import.regions("extra", extra)?;
        } else {
            houses("box", extra, &mut import)?;
        }
        if first("RegionSameValues").is_some() {
            let mut sets = [&lines[0].1[..], &lines[1].1, main, extra].concat();
            let largest = sets.iter().map(Vec::len).max();
            sets.retain(|cells| Some(cells.len()) == largest && cells.len() != usize::from(digits));
            if sets.len() > 1 {
                import.rule(json!({"type": "same_values", "sets": sets}))?;
            }
        }
        Ok((layout, import))
    }
}

fn houses(kind: &str, houses: &[Vec<Cell>], import: &mut Import) -> Result<()> {
    houses.iter().try_for_each(|cells| import.rule(json!({"type": kind, "cells": cells})))
}

/// What all the constraints of one name say.
fn agreed<T: PartialEq>(
    all: &[Constraint],
    name: &str,
    read: impl Fn(&[&str]) -> Result<T>,
) -> Result<Option<T>> {
    let mut found = None;
    for constraint in all.iter().filter(|constraint| constraint.name == name) {
        let stated = Some(read(&constraint.words()).map_err(|error| constraint.place().locate(error))?);
        if found.is_some() && found != stated {
            return Err(constraint
                .place()
                .locate(Error::invalid(format!("this {name} differs from an earlier one"))));
        }
        found = stated;
    }
    Ok(found)
}

fn side(word: &str) -> Result<u8> {
    let side = word.parse().ok().filter(|side| (1..=Digits::MAX).contains(side));
    side.ok_or_else(|| unexpected(&format!("a size from 1 to {}", Digits::MAX), word))
}

fn read_shape(words: &[&str]) -> Result<Shape> {
    let (sides, range, is_raw) = match *words {
        [sides] => (sides, "", false),
        [sides, range] | [sides, range, "Sudoku"] => (sides, range, false),
        [sides, range, "Raw"] => (sides, range, true),
        _ => ("", "", false),
    };
    let (rows, cols) =
        sides.split_once('x').ok_or_else(|| unexpected("a shape such as 6x8~9", &words.join("~")))?;
    let (rows, cols) = (side(rows)?, side(cols)?);
    let digits = if range.is_empty() { DigitRange::up_to(rows.max(cols)) } else { read_range(range)? };
    if !is_raw && digits.count() < rows.max(cols) {
        return Err(Error::invalid(format!("{} digits cannot fill a {rows}×{cols} grid", digits.count())));
    }
    Ok(Shape { rows, cols, digits, is_raw })
}

/// `9` for 1 to 9, or `0-8`.
fn read_range(word: &str) -> Result<DigitRange> {
    let Some((first, last)) = word.split_once('-') else { return side(word).map(DigitRange::up_to) };
    let digit = |word: &str| word.parse::<u8>().ok().filter(|&digit| digit <= DigitRange::MAX_DIGIT);
    match digit(first).zip(digit(last)) {
        Some((first, last)) if (first..first + Digits::MAX).contains(&last) => {
            Ok(DigitRange::new(first, last - first + 1))
        }
        _ => Err(unexpected(&format!("a run of up to {} digits, such as 0-8", Digits::MAX), word)),
    }
}

/// The squarest boxes of `size` cells that tile the board, by preference wide ones. There may be none.
pub(crate) fn boxes(rows: u8, cols: u8, size: u8) -> Vec<Vec<Cell>> {
    let shorts = (2..=size.isqrt()).rev().filter(|&short| size.is_multiple_of(short));
    let mut shapes = shorts.flat_map(|short| [(short, size / short), (size / short, short)]);
    let shape = shapes.find(|&(height, width)| rows.is_multiple_of(height) && cols.is_multiple_of(width));
    shape.map_or(Vec::new(), |shape| tiles(rows, cols, shape))
}

fn tiles(rows: u8, cols: u8, (height, width): (u8, u8)) -> Vec<Vec<Cell>> {
    let starts = |last: u8, step: u8| (1..=u16::from(last)).step_by(step.into());
    let band = |row| starts(cols, width).map(move |col| rectangle(Cell::new(row, col), height, width));
    starts(rows, height).flat_map(band).collect()
}

/// One label may have another number of cells than `size`: those that are in no piece.
fn read_pieces(labels: &str, size: u8, board: &Board) -> Result<Vec<Vec<Cell>>> {
    if labels.chars().count() != board.positions() {
        let (found, wanted) = (labels.chars().count(), board.positions());
        return Err(Error::invalid(format!("the layout has {found} labels, where {wanted} are expected")));
    }
    let mut pieces = BTreeMap::<char, Vec<Cell>>::new();
    labels.chars().zip(board.cells()).for_each(|(label, cell)| pieces.entry(label).or_default().push(cell));
    let (whole, others): (Vec<_>, Vec<_>) =
        pieces.into_values().partition(|cells| cells.len() == usize::from(size));
    match others.get(1) {
        None => Ok(whole),
        Some(cells) => {
            Err(Error::invalid(format!("the region of {} has {} cells, not {size}", cells[0], cells.len())))
        }
    }
}
