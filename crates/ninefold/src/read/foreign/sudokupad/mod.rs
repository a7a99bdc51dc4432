//! SudokuPad's own object. It is a picture format: only givens, regions, cages and a few flags are rules.

pub(super) mod short;

use serde_json::{Map, Value, json};

use super::{
    Imported,
    drawing::{self, Point},
    import::Import,
    loose::{self, is_absent, member, needed},
    not_read,
};
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, Grid},
    read::{SAMURAI_ORIGINS, SAMURAI_SIDE, draft::is_samurai_cell},
    rules::{
        HouseGrid,
        reading::{self, expected},
        shape::sorted,
    },
    sort::Order,
};

const FORMAT: &str = "SudokuPad";
/// The member of `metadata` that marks a link whose rules are only drawn.
pub(crate) const PLAY_ONLY_KEY: &str = "playonly";
/// SudokuPad's units in a cell's side.
pub(crate) const CELL_UNITS: f64 = 64.0;
const NEIGHBOURS: [&str; 3] = ["antiknight", "antiking", "nonconsecutive"];
const DRAWING_KEYS: [&str; 4] = ["underlays", "lines", "arrows", "overlays"];
#[rustfmt::skip]
const OTHER_KEYS: [&str; 15] = [
    "cells", "regions", "cages", "global", "metadata", "metaData", "title", "author", "rules", "solution", "id",
    "cellSize", "settings", "videos", "duration",
];

pub(super) fn read(source: &Value) -> Result<Imported> {
    let is_known = |key: &str| OTHER_KEYS.contains(&key) || DRAWING_KEYS.contains(&key);
    if let Some((key, _)) =
        reading::object(source)?.iter().find(|(key, value)| !is_known(key) && !is_absent(value))
    {
        return Err(not_read(FORMAT, key).under(key));
    }
    let facts = facts(source);
    if !is_absent(&facts[PLAY_ONLY_KEY]) {
        return Err(Error::unsupported("this is a play-only link, in which the rules are only drawn")
            .with_fix("use the file that it was made from"));
    }
    let mut import = read_board(source)?;
    read_cells(&source["cells"], &mut import).map_err(|error| error.under("cells"))?;
    for (index, cage) in member(source, "cages", reading::array)?.unwrap_or_default().iter().enumerate() {
        let place = format!("cages[{index}]");
        read_cage(cage, import.at(&place)).map_err(|error| error.under(&place))?;
    }
    read_facts(source, &facts, &mut import)?;
    for key in DRAWING_KEYS {
        for (index, entry) in source[key].as_array().into_iter().flatten().enumerate() {
            import.at(format!("{key}[{index}]")).draw(decorations(key, entry));
        }
    }
    import.finish()
}

/// The title and the like, from wherever the file has them. Older files use cages without cells.
fn facts(source: &Value) -> Value {
    let mut facts = Map::new();
    facts.extend(["title", "author", "rules", "solution"].map(|key| (key.to_owned(), source[key].clone())));
    for cage in source["cages"].as_array().into_iter().flatten().filter(|cage| is_absent(&cage["cells"])) {
        if let Some((key, text)) = cage["value"].as_str().and_then(|text| text.split_once(':')) {
            let value = if text.trim() == "false" { false.into() } else { text.trim().into() };
            facts.insert(key.trim().to_owned(), value);
        }
    }
    facts.extend(
        ["metadata", "metaData"].iter().filter_map(|key| source[key].as_object()).flat_map(Map::clone),
    );
    facts.into()
}

fn read_facts(source: &Value, facts: &Value, import: &mut Import) -> Result<()> {
    for (key, name) in [("title", "title"), ("author", "author"), ("rules", "rules_text")] {
        import.meta(name, &facts[key]);
    }
    let solution = facts["solution"].as_str().unwrap_or_default();
    import.solution = solution.chars().map(|digit| digit.to_digit(10).unwrap_or(0) as u8).collect();
    if !is_absent(&facts["norowcol"]) && import.board.rows() == u16::from(import.size()) {
        return Err(not_read(FORMAT, "norowcol").under("metadata"));
    }
    let known = |name| match reading::string(name)? {
        name if NEIGHBOURS.contains(&name) => Ok(name),
        other => Err(not_read(FORMAT, other)),
    };
    let global = member(source, "global", |names| reading::list(names, 0, known))?.unwrap_or_default();
    let mut stated = NEIGHBOURS.into_iter().filter(|kind| global.contains(kind) || !is_absent(&facts[kind]));
    stated.try_for_each(|kind| import.neighbours(kind))
}

/// A cell from its row and column, which count from 0.
fn cell(value: &Value) -> Result<Cell> {
    let number = |value| {
        let number = u8::try_from(loose::number(value)?);
        number.map(|number| u16::from(number) + 1).map_err(|_| expected("a row or a column", value))
    };
    reading::tuple(value, number).map(|[row, col]| Cell::new(row, col))
}

fn cells(value: &Value) -> Result<Vec<Cell>> {
    reading::list(value, 0, cell).map(|cells| sorted(&cells))
}

/// The empty board and its houses: one square, or a samurai.
fn read_board(source: &Value) -> Result<Import> {
    let side = needed(source, "cells", reading::array)?.len();
    let mut regions =
        member(source, "regions", |regions| reading::list(regions, 0, cells))?.unwrap_or_default();
    regions.retain(|cells| !cells.is_empty());
    regions.order();
    regions.dedup();
    let origins = SAMURAI_ORIGINS.map(|(row, col)| Cell::new(row as u16 + 1, col as u16 + 1));
    let samurai_boxes: std::collections::BTreeSet<_> =
        origins.iter().flat_map(|&origin| HouseGrid::tiles(origin, (3, 3))).collect();
    if side == SAMURAI_SIDE && regions.iter().eq(&samurai_boxes) {
        let entries = (0..side * side).map(|at| is_samurai_cell(at).then_some(0)).collect();
        let mut import = Import::on(Board::of(&Grid::new(side as u16, side as u16, entries), 9));
        for origin in origins {
            import.rule(json!({"type": "box_grid", "origin": origin, "box": [3, 3]}))?;
        }
        return Ok(import);
    }
    if let Some(cells) = regions.iter().find(|cells| cells.len() != side) {
        let cause =
            format!("the board has {side} rows, but the region of {} has {} cells", cells[0], cells.len());
        return Err(Error::unsupported(cause)
            .with_fix(
                "a margin of drawn clues or a layout of several grids cannot be read; use the f-puzzles form",
            )
            .under("regions"));
    }
    let mut import = Import::square(side as u64)?;
    import.at("regions").houses(&regions)?;
    Ok(import)
}

fn read_cells(rows: &Value, import: &mut Import) -> Result<()> {
    let board = import.board.clone();
    let cells = loose::square(rows, board.rows().into(), |cell| {
        let has_marks = reading::object(cell)?.iter().any(|(key, value)| key != "value" && !is_absent(value));
        Ok((member(cell, "value", |value| loose::digit(value, &board))?, has_marks))
    })?;
    for (position, (given, has_marks)) in cells.into_iter().enumerate() {
        import.givens[position] = given.unwrap_or(0);
        if has_marks || (given.is_some() && board.is_hole(position)) {
            import.at(format!("the marks in {}", board.cell_at(position))).draw([]);
        }
    }
    Ok(())
}

fn read_cage(cage: &Value, import: &mut Import) -> Result<()> {
    let Some(cells) = member(cage, "cells", cells)? else { return Ok(()) };
    let label =
        [&cage["value"], &cage["sum"]].into_iter().find(|label| !is_absent(label)).unwrap_or(&Value::Null);
    let (sum, unique) = (loose::number(label).ok(), cage["unique"].as_bool());
    match (sum, unique) {
        (Some(sum), Some(false)) => return import.group(&cells, sum),
        (Some(_), _) => return import.cage(&cells, sum),
        (None, Some(true)) => import.cage(&cells, None)?,
        (None, _) => {}
    }
    if unique != Some(true) || !label.is_null() {
        let center = |cell: &Cell| [cell.row(), cell.col()].map(|number| f64::from(number) - 0.5);
        import.draw(drawing::cage(&cells.iter().map(center).collect::<Vec<_>>(), label));
    }
    Ok(())
}

fn point(value: &Value) -> Option<Point> {
    Some([value[0].as_f64()?, value[1].as_f64()?])
}

fn decorations(key: &str, entry: &Value) -> Vec<Value> {
    if let Some(points) = entry["wayPoints"].as_array() {
        let points: Vec<Point> = points.iter().filter_map(point).collect();
        let width = entry["thickness"].as_f64().map(|thickness| thickness / CELL_UNITS);
        return vec![drawing::stroke(
            if key == "arrows" { "arrow" } else { "line" },
            &points,
            &entry["color"],
            width,
        )];
    }
    let Some(center) = point(&entry["center"]) else { return Vec::new() };
    let size = ["height", "width"].map(|side| entry[side].as_f64().unwrap_or(0.0));
    let kind = if entry["rounded"] == true { "circle" } else { "rect" };
    let (ink, fill) = (&entry["borderColor"], &entry["backgroundColor"]);
    let shape = (!is_absent(ink) || !is_absent(fill)).then(|| drawing::shape(kind, center, size, ink, fill));
    shape.into_iter().chain(drawing::text(center, &entry["text"], &entry["color"])).collect()
}
