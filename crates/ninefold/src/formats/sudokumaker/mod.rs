//! The JSON of SudokuMaker: a list of cells, and constraints whose `type` is a number. Its JavaScript is never run.

mod constraints;
mod dots;
mod drawings;
mod fog;
mod places;

use serde_json::Value;

use super::import::{
    Imported,
    builder::Import,
    lenient::{self, is_absent, member, needed},
};
use crate::{
    error::{Error, Result},
    json::reading,
};

const FORMAT: &str = "SudokuMaker";
/// The constraint that gives a `custom` grid its rows and columns.
const ROWS_AND_COLUMNS: u64 = 2003;

pub(crate) fn read(source: &Value) -> Result<Imported> {
    needed(source, "puzzle", read_puzzle)?.finish()
}

fn read_puzzle(puzzle: &Value) -> Result<Import> {
    let cells = needed(puzzle, "cells", reading::array)?;
    let constraints = member(puzzle, "constraints", reading::array)?.unwrap_or_default();
    let enabled = || constraints.iter().enumerate().filter(|(_, entry)| is_absent(&entry["disabled"]));
    let has_lines = puzzle["type"] != "custom"
        || enabled().any(|(_, entry)| entry["type"] == ROWS_AND_COLUMNS && is_absent(&entry["areas"]));
    let mut import = empty_square(puzzle, cells.len(), has_lines)?;
    for (position, cell) in cells.iter().enumerate() {
        let digit = member(cell, "value", |value| lenient::digit(value, &import.board));
        let digit = digit.map_err(|error| error.under_item(position).under("cells"))?.unwrap_or(0);
        let digits = if is_absent(&cell["given"]) { &mut import.entered } else { &mut import.givens };
        digits[position] = digit;
    }
    for (key, name) in [("name", "title"), ("author", "author"), ("comment", "rules_text")] {
        import.meta(name, &puzzle[key]);
    }
    let boxes = enabled().find(|(_, entry)| entry["type"] == constraints::REGIONS);
    let regions = boxes.map(|(index, entry)| {
        places::regions(entry, &import.board).map_err(|error| error.under_item(index).under("constraints"))
    });
    import.at("puzzle.constraints").houses(&regions.transpose()?.unwrap_or_default())?;
    let others = || enabled().filter(|&(index, _)| boxes.is_none_or(|(first, _)| first != index));
    for (index, entry) in others() {
        constraints::read(entry, import.at(format!("puzzle.constraints[{index}]")))
            .map_err(|error| error.under_item(index).under("constraints"))?;
    }
    dots::read_negatives(others().map(|(_, entry)| entry), import.at("puzzle.constraints"))?;
    import.fog = fog::read(&Vec::from_iter(others().map(|(_, entry)| entry)), &import.board)?;
    import.meta("success_message", &puzzle["messages"]["completion"]);
    Ok(import)
}

fn empty_square(puzzle: &Value, cells: usize, has_lines: bool) -> Result<Import> {
    let side = cells.isqrt() as u64;
    let is = |key: &str, usual: u64| puzzle[key].is_null() || puzzle[key] == usual;
    let is_square =
        side * side == cells as u64 && ["size", "width", "height"].iter().all(|key| is(key, side));
    if !(is_square && has_lines && is("minDigit", 1) && is("maxDigit", side)) {
        let cause = "this grid is not a square whose rows and columns hold each digit from 1 to its side";
        return Err(Error::unsupported(cause).with_fix("state it in a sudoku-puzzle document"));
    }
    Import::square(side)
}
