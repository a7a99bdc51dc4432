//! The JSON of f-puzzles, with the keys that its common extension adds.

mod constraints;
mod dots;
mod drawings;

use serde_json::Value;

use crate::{
    error::{Error, Result},
    formats::{
        import::{
            Imported,
            builder::Import,
            drawing, facts,
            fog::Fog,
            lenient,
            lenient::{is_absent, member, needed},
            not_read,
        },
        patterns,
    },
    grid::{Board, Cell},
    json::{reading, reading::expected},
};

const FORMAT: &str = "f-puzzles";
/// Keys that are no rules, or that are read apart from the others.
#[rustfmt::skip]
const OTHER_KEYS: [&str; 10] =
    ["size", "grid", "ruleset", "rules", "solution", "metadata", "metaData", facts::NO_LINES, "nonconsecutive", "negative"];
const CELL_KEYS: [&str; 10] = [
    "value",
    "given",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "highlight",
    "c",
    "cArray",
    "parity",
    "region",
];

pub(crate) fn read(source: &Value) -> Result<Imported> {
    let mut import = needed(source, "size", |size| Import::square(lenient::number(size)?))?;
    let facts = facts::gather(source, &["cage", "killercage"]);
    facts::read_lowest_digit(&facts, &mut import);
    let cells = needed(source, "grid", |rows| lenient::square(rows, import.size().into(), Ok))?;
    let boxes = boxes(&cells, &import.board)?;
    import.at("grid").houses(&boxes)?;
    for (position, cell) in cells.iter().enumerate() {
        let place = cell_path(position, &import.board);
        read_cell(cell, position, import.at(&place)).map_err(|error| error.under(&place))?;
    }
    for (key, value) in reading::object(source)? {
        if OTHER_KEYS.contains(&key.as_str()) || drawings::KEYS.contains(&key.as_str()) || is_absent(value) {
            continue;
        }
        constraints::read(key, value, !boxes.is_empty(), &mut import).map_err(|error| error.under(key))?;
    }
    dots::read_negatives(source, !is_absent(&facts["nonconsecutive"]), &mut import)?;
    if !is_absent(&facts[facts::NO_LINES]) {
        return Err(not_read(FORMAT, facts::NO_LINES).under("metadata"));
    }
    facts::read(&facts, |flag| flag == "nonconsecutive" || !is_absent(&source[flag]), &mut import)?;
    drawings::read_all(source, &mut import);
    import.fog = Fog::read(source, [0, 0], &import.board);
    import.finish()
}

fn cell_path(position: usize, board: &Board) -> String {
    let cell = board.cell_at(position);
    format!("grid[{}][{}]", cell.row() - 1, cell.col() - 1)
}

fn read_cell(source: &Value, position: usize, import: &mut Import) -> Result<()> {
    let is_unknown = |(key, value): &(&String, &Value)| {
        !CELL_KEYS.contains(&key.as_str()) && !facts::is_harmless(key, value)
    };
    if let Some((key, _)) = reading::object(source)?.iter().find(is_unknown) {
        return Err(crate::formats::import::not_read(FORMAT, key));
    }
    let cell = import.board.cell_at(position);
    let digit = |value| lenient::index(value, &import.board);
    let marks = member(source, "givenPencilMarks", |marks| reading::list(marks, 0, digit))?;
    if is_absent(&source["given"]) {
        import.entered[position] = digit(&source["value"]).unwrap_or(0);
    } else if source["value"] != 0 || !import.board.range().is_usual() {
        import.givens[position] = member(source, "value", digit)?.unwrap_or(0);
    }
    if let Some(marks) = marks {
        import.restrict(cell, marks.into_iter().collect());
    }
    if let Some(parity) = member(source, "parity", reading::string)? {
        import.rule(serde_json::json!({"type": "cell", "kind": parity.to_lowercase(), "cells": [cell]}))?;
    }
    let is_colored = |fill: &&Value| {
        !is_absent(fill) && fill.as_str().is_none_or(|hex| !hex.eq_ignore_ascii_case("#ffffff"))
    };
    if let Some(fill) = [&source["c"], &source["cArray"][0]].into_iter().find(is_colored) {
        import.draw(
            "coloured cell",
            [drawing::faded(
                drawing::shape("rect", drawing::center(cell), [1.0; 2], &Value::Null, fill),
                0.5,
            )],
        );
    }
    Ok(())
}

/// The regions. A cell names its own only where that is not the usual one, which for a prime size is its row.
fn boxes(cells: &[&Value], board: &Board) -> Result<Vec<Vec<Cell>>> {
    let (size, usual) = (usize::from(board.digits()), patterns::boxes(board.digits()));
    if cells.iter().all(|cell| cell.get("region").is_none()) {
        return Ok(usual);
    }
    let mut regions = std::collections::BTreeMap::<u64, Vec<Cell>>::new();
    for (position, (cell, source)) in board.cells().zip(cells).enumerate() {
        let number = match source.get("region") {
            None => usual.iter().position(|cells| cells.contains(&cell)).unwrap_or(position / size) as u64,
            Some(Value::Null) => continue,
            Some(number) => lenient::number(number)
                .map_err(|error| error.under("region").under(&cell_path(position, board)))?,
        };
        regions.entry(number).or_default().push(cell);
    }
    match regions.values().find(|cells| cells.len() != size) {
        None => Ok(regions.into_values().collect()),
        Some(cells) => {
            Err(Error::invalid(format!("the region of {} has {} cells, not {size}", cells[0], cells.len()))
                .with_fix("correct the cells' \"region\" numbers, or make it an \"extraregion\"")
                .under("grid"))
        }
    }
}

/// The row and column of a name such as `R0C3`, which may be in the margin.
fn place(value: &Value) -> Result<(i32, i32)> {
    let numbers = || {
        let (row, col) = value.as_str()?.trim().strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((row.parse::<i16>().ok()?.into(), col.parse::<i16>().ok()?.into()))
    };
    numbers().ok_or_else(|| expected("a cell name such as \"R4C7\"", value))
}

fn cell(value: &Value, board: &Board) -> Result<Cell> {
    let cell = board.step(Cell::new(0, 0), place(value)?);
    cell.ok_or_else(|| expected(&format!("a cell from R1C1 to R{0}C{0}", board.digits()), value))
}

fn cells(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    reading::list(value, 0, |name| cell(name, board))
}
