//! SudokuPad's own object. It is a picture format: only givens, regions, cages and a few flags are rules.

use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    formats::{
        import::{
            Imported,
            builder::Import,
            drawing,
            drawing::Point,
            facts,
            facts::NEIGHBOURS,
            lenient,
            lenient::{is_absent, member, needed},
            not_read,
        },
        patterns,
    },
    grid::{Board, Cell, Grid, SAMURAI_ORIGINS, SAMURAI_SIDE, is_samurai_cell},
    json::{reading, reading::expected},
    rules::{HouseGrid, shape::sorted},
};

const FORMAT: &str = "SudokuPad";
/// The member of `metadata` that marks a link whose rules are only drawn.
pub(crate) const PLAY_ONLY_KEY: &str = "playonly";
/// SudokuPad's units in a cell's side.
pub(crate) const CELL_UNITS: f64 = 64.0;
const DRAWING_KEYS: [&str; 4] = ["underlays", "lines", "arrows", "overlays"];
#[rustfmt::skip]
const OTHER_KEYS: [&str; 9] =
    ["cells", "regions", "cages", "global", "metadata", "metaData", "ruleset", "solution", "norowcol"];

pub(crate) fn read(source: &Value) -> Result<Imported> {
    let facts = facts::gather(source, &["cages"]);
    if !is_absent(&facts[PLAY_ONLY_KEY]) {
        return Err(Error::unsupported("this is a play-only link, in which the rules are only drawn")
            .with_fix("use the file that it was made from"));
    }
    let mut import = read_board(source)?;
    for (key, value) in reading::object(source)? {
        if !OTHER_KEYS.contains(&key.as_str()) && !DRAWING_KEYS.contains(&key.as_str()) {
            facts::read_unknown(FORMAT, key, value, &mut import).map_err(|error| error.under(key))?;
        }
    }
    read_cells(&source["cells"], &mut import).map_err(|error| error.under("cells"))?;
    for (index, cage) in member(source, "cages", reading::array)?.unwrap_or_default().iter().enumerate() {
        let place = format!("cages[{index}]");
        read_cage(cage, import.at(&place)).map_err(|error| error.under(&place))?;
    }
    let global = read_global(source, &mut import)?;
    facts::read(&facts, FORMAT, |flag| global.contains(&flag), &mut import)?;
    for key in DRAWING_KEYS {
        for entry in source[key].as_array().into_iter().flatten() {
            match decorations(key, entry) {
                // An SVG path has no counterpart among decorations.
                drawn if drawn.is_empty() && !is_absent(&entry["d"]) => import.draw("outline", []),
                drawn => import.draw_shape(drawn),
            }
        }
    }
    import.finish()
}

/// Adds the rules that `global` names, and gives the names.
fn read_global<'a>(source: &'a Value, import: &mut Import) -> Result<Vec<&'a str>> {
    let known = |name| match reading::string(name)? {
        name if NEIGHBOURS.contains(&name) || name.starts_with("disjoint") || name.contains("fog") => {
            Ok(name)
        }
        other => Err(not_read(FORMAT, other)),
    };
    let global = member(source, "global", |names| reading::list(names, 0, known))?.unwrap_or_default();
    import.at("global");
    NEIGHBOURS
        .into_iter()
        .filter(|kind| global.contains(kind))
        .try_for_each(|kind| import.neighbours(kind))?;
    let has_groups = import.rules.iter().any(|rule| rule["kind"] == "disjoint");
    if !has_groups && global.iter().any(|name| name.starts_with("disjoint")) {
        import.disjoint_groups()?;
    }
    Ok(global)
}

/// A cell from its row and column, which count from 0.
fn cell(value: &Value) -> Result<Cell> {
    let number = |value| {
        let number = u8::try_from(lenient::number(value)?);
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
    regions.sort();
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
    import.lacks_boxes = regions.is_empty();
    Ok(import)
}

fn read_cells(rows: &Value, import: &mut Import) -> Result<()> {
    let board = import.board.clone();
    let cells = lenient::square(rows, board.rows().into(), |cell| {
        reading::object(cell)?;
        Ok((member(cell, "value", |value| lenient::digit(value, &board))?, cell))
    })?;
    for (position, (given, source)) in cells.into_iter().enumerate() {
        import.givens[position] = given.unwrap_or(0);
        let is_stray = |key: &str| if key == "value" { board.is_hole(position) } else { key != "given" };
        let marks = source.as_object().into_iter().flatten().filter(|(key, _)| is_stray(key));
        let marks =
            marks.flat_map(|(_, marks)| marks.as_array().map_or(std::slice::from_ref(marks), Vec::as_slice));
        let marks: Vec<&Value> = marks.filter(|mark| !is_absent(mark)).collect();
        if !marks.is_empty() {
            let text = marks.into_iter().filter_map(lenient::text).collect::<String>().into();
            import.draw(
                "marked cell",
                drawing::text(drawing::center(board.cell_at(position)), &text, &Value::Null),
            );
        }
    }
    Ok(())
}

fn read_cage(cage: &Value, import: &mut Import) -> Result<()> {
    if facts::is_no_clue(cage) {
        return Ok(());
    }
    let cells = needed(cage, "cells", cells)?;
    let label =
        [&cage["value"], &cage["sum"]].into_iter().find(|label| !is_absent(label)).unwrap_or(&Value::Null);
    let (sum, unique) = (lenient::number(label).ok().filter(|&sum| sum != 0), cage["unique"].as_bool());
    let is_hidden = cage["hidden"] == true || cage["style"] == "hidden" || cage["type"] == "disjoint";
    // SudokuPad gives a region the total 1 + 2 + … for its number of cells, which is no clue.
    let has_no_clue = label.is_null() || sum == Some((1..=cells.len() as u64).sum());
    if unique == Some(true) && has_no_clue && (is_hidden || cage["style"] == "extraregion") {
        return read_region(cage, cells, import);
    }
    let picture = || drawing::cage(&cells.iter().copied().map(drawing::center).collect::<Vec<_>>(), label);
    match (sum, unique) {
        (Some(sum), Some(false)) => import.group(&cells, sum)?,
        (Some(_), Some(true)) => import.cage(&cells, sum)?,
        (Some(_), None) => {
            import.untyped_cages.push((import.rules.len(), picture()));
            import.cage(&cells, sum)?;
        }
        (None, Some(true)) => {
            import.cage(&cells, None)?;
            if !label.is_null() {
                import.draw("non-numeric clue", picture().pop());
            }
        }
        (None, _) if is_hidden && label.is_null() => {}
        (None, _) => import.draw("drawn cage", picture()),
    }
    Ok(())
}

/// A set without repeats that is not drawn as a cage. One that restates a row or a column adds nothing.
fn read_region(cage: &Value, cells: Vec<Cell>, import: &mut Import) -> Result<()> {
    let is_straight = |number: fn(Cell) -> u16| cells.iter().all(|&cell| number(cell) == number(cells[0]));
    let is_square = import.board.rows() == u16::from(import.size());
    let kind = match cage["type"].as_str() {
        Some("disjoint") => "disjoint",
        _ if cage["style"] == "extraregion" => "extra",
        _ if is_square && (is_straight(Cell::row) || is_straight(Cell::col)) => return Ok(()),
        _ if patterns::diagonals(import.size()).contains(&cells) => "diagonal",
        _ => "region",
    };
    import.regions(kind, &[cells])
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
