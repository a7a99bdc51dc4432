//! The JSON of SudokuMaker: a list of cells, and constraints whose `type` is a number. Its JavaScript is never run.

mod constraints;
mod dots;
mod drawings;
mod fog;
mod grid;
mod places;

use serde_json::Value;

use super::import::{
    Imported,
    builder::Import,
    lenient::{is_absent, member, needed},
};
use crate::{error::Result, json::reading};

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
    let mut import = grid::empty(puzzle, cells.len())?;
    for (position, cell) in cells.iter().enumerate() {
        let digit = member(cell, "value", |value| reading::digit_index(value, import.board.range()));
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
    let lines =
        Vec::from_iter(enabled().map(|(_, entry)| entry).filter(|entry| entry["type"] == ROWS_AND_COLUMNS));
    grid::houses(puzzle, &lines, &regions.transpose()?.unwrap_or_default(), import.at("puzzle.constraints"))?;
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
