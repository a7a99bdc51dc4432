//! SudokuMaker's board: a square sudoku, or a `custom` rectangle that has only the houses that it states.

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    formats::import::{
        builder::Import,
        lenient::{self, member, needed},
    },
    grid::{Board, Cell, Digits, Grid},
    json::reading,
};

/// The side and the largest digit of a custom grid that names none.
const USUAL: u64 = 9;

pub(super) fn empty(puzzle: &Value, cells: usize) -> Result<Import> {
    let number = |key, usual| member(puzzle, key, lenient::number).map(|number| number.unwrap_or(usual));
    let side = number("size", cells.isqrt() as u64)?;
    let (rows, cols) = (number("height", side)?, number("width", side)?);
    let (lowest, highest) =
        (number("minDigit", 1)?, number("maxDigit", if is_custom(puzzle) { USUAL } else { side })?);
    let (digits, most) = (highest.saturating_add(1).saturating_sub(lowest), u64::from(Digits::MAX));
    if ![rows, cols, digits].iter().all(|number| (1..=most).contains(number)) || highest > most {
        return Err(Error::unsupported(format!(
            "the grid's sides and its digits must number from 1 to {most}, and no digit be larger"
        )));
    }
    if rows * cols != cells as u64 {
        return Err(Error::invalid(format!("a {rows}×{cols} grid cannot have {cells} cells")).under("cells"));
    }
    let empty = Grid::new(rows as u16, cols as u16, vec![Some(0); cells]).counting_from(lowest as u8);
    Ok(Import::on(Board::of(&empty, digits as u8)))
}

fn is_custom(puzzle: &Value) -> bool {
    puzzle["type"] == "custom"
}

/// `lines` are the constraints that give areas of a custom grid, or all of it, their rows and columns.
pub(super) fn houses(
    puzzle: &Value,
    lines: &[&Value],
    regions: &[Vec<Cell>],
    import: &mut Import,
) -> Result<()> {
    let (whole, size) = ([0, 0, import.board.rows(), import.board.cols()], u16::from(import.size()));
    let mut areas = Vec::from_iter((!is_custom(puzzle)).then_some(whole));
    for entry in lines {
        areas.extend(member(entry, "areas", |areas| reading::list(areas, 0, area))?.unwrap_or(vec![whole]));
    }
    areas.dedup();
    if areas == [[0, 0, size, size]]
        && areas == [whole]
        && regions.iter().all(|cells| cells.len() == usize::from(size))
    {
        return import.houses(regions);
    }
    for [top, left, height, width] in areas {
        let (rows, cols) = (top + 1..=top + height, left + 1..=left + width);
        for row in rows.clone() {
            import.rule(
                json!({"type": "row", "cells": Vec::from_iter(cols.clone().map(|col| Cell::new(row, col)))}),
            )?;
        }
        for col in cols {
            import.rule(json!({"type": "column", "cells": Vec::from_iter(rows.clone().map(|row| Cell::new(row, col)))}))?;
        }
    }
    import.boxes(regions)
}

/// The rows above it, the columns to its left, its height and its width.
fn area(area: &Value) -> Result<[u16; 4]> {
    let number = |key| Ok::<_, Error>(needed(area, key, lenient::number)?.min(Digits::MAX.into()) as u16);
    Ok([number("y")?, number("x")?, number("height")?, number("width")?])
}
