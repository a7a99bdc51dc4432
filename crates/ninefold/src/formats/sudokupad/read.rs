//! SudokuPad's own object. It is a picture format: only givens, regions, cages and a few flags are typed.

use serde_json::{Value, json};

use super::{art, frame::Frame};
use crate::{
    error::{Error, Result},
    formats::{
        import::{
            Imported,
            builder::Import,
            drawing, facts,
            facts::{NEIGHBOURS, NO_LINES},
            fog::Fog,
            lenient,
            lenient::{is_absent, member, needed},
            not_read,
        },
        patterns,
    },
    grid::{Board, Cell, Digits, Grid, SAMURAI_ORIGINS, SAMURAI_SIDE, is_samurai_cell},
    json::{reading, reading::expected},
    rules::{HouseGrid, shape::sorted},
};

const FORMAT: &str = "SudokuPad";
/// The member of `metadata` that marks a link whose rules are only drawn.
pub(crate) const PLAY_ONLY_KEY: &str = "playonly";
#[rustfmt::skip]
const OTHER_KEYS: [&str; 9] =
    ["cells", "regions", "cages", "global", "metadata", "metaData", "ruleset", "solution", NO_LINES];

pub(crate) fn read(source: &Value) -> Result<Imported> {
    gather(source)?.finish()
}

pub(crate) fn gather(source: &Value) -> Result<Import> {
    let facts = facts::gather(source, &["cages"]);
    if !is_absent(&facts[PLAY_ONLY_KEY]) {
        return Err(Error::unsupported("this is a play-only link, in which the rules are only drawn")
            .with_fix("use the file that it was made from"));
    }
    let (mut import, frame) =
        read_board(source, &facts::digits(&facts["solution"], 1), is_absent(&facts[NO_LINES]))?;
    facts::read_lowest_digit(&facts, &mut import);
    for (key, value) in reading::object(source)? {
        if !OTHER_KEYS.contains(&key.as_str()) && !art::KEYS.contains(&key.as_str()) {
            facts::read_unknown(FORMAT, key, value, &mut import).map_err(|error| error.under(key))?;
        }
    }
    read_cells(&source["cells"], frame, &mut import).map_err(|error| error.under("cells"))?;
    let width = source["cells"][0].as_array().map_or(0, Vec::len);
    let height = source["cells"].as_array().map_or(0, Vec::len);
    let is_framed = height > frame.size[0].into() || width > frame.size[1].into();
    for (index, cage) in member(source, "cages", reading::array)?.unwrap_or_default().iter().enumerate() {
        let place = format!("cages[{index}]");
        read_cage(cage, frame, is_framed, import.at(&place)).map_err(|error| error.under(&place))?;
    }
    let global = read_global(source, &mut import)?;
    facts::read(&facts, |flag| global.contains(&flag), &mut import)?;
    if import.solution.len() == width * height {
        let solution = std::mem::take(&mut import.solution);
        let digit =
            |cell: Cell| solution.get(usize::from(cell.row() - 1) * width + usize::from(cell.col() - 1));
        import.solution = frame.cells().filter_map(digit).copied().collect();
    }
    art::read(source, frame, &mut import);
    import.fog = Fog::read(source, frame.margin, &import.board);
    Ok(import)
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

/// The empty board and its houses: one square, perhaps in a margin, a samurai, or cells without houses.
fn read_board(source: &Value, solution: &[u8], checks_lines: bool) -> Result<(Import, Frame)> {
    let rows = needed(source, "cells", reading::array)?;
    let (side, width) = (rows.len(), rows.first().and_then(Value::as_array).map_or(0, Vec::len));
    if side.max(width) > Digits::MAX.into() || side == 0 {
        return Err(Error::unsupported(format!(
            "the size {} is not from 1 to {}",
            side.max(width),
            Digits::MAX
        )));
    }
    let whole = Frame { margin: [0; 2], size: [side as u16, if width == 0 { side } else { width } as u16] };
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
        return Ok((import, whole));
    }
    let cages = source["cages"].as_array().into_iter().flatten();
    let hidden = cages.filter(|cage| cage["hidden"] == true && cage["unique"] == true);
    let hidden: Vec<_> = hidden.filter_map(|cage| cells(&cage["cells"]).ok()).collect();
    let is_plain = side == usize::from(whole.size[1]) && regions.iter().all(|cells| cells.len() == side);
    let found = Frame::of_houses(&regions)
        .or_else(|| Frame::of_houses(&hidden))
        .or_else(|| Frame::of_solution(solution, whole.size))
        .filter(|frame| frame.cells().all(|cell| whole.cell(cell).is_some()));
    // A margin is the usual reason not to check lines. Hidden cages then state them, or else a solution tests them.
    let has_lines = |frame: &Frame| {
        checks_lines
            || frame.lines().all(|line| hidden.contains(&line))
            || *frame != whole && !solution.is_empty()
    };
    let Some(frame) = found.or(is_plain.then_some(whole)).filter(has_lines) else {
        let [rows, cols] = whole.size;
        let digits = solution
            .iter()
            .fold(rows.max(cols).min(9) as u8, |most, &digit| most.max(digit.min(Digits::MAX)));
        let mut import =
            Import::on(Board::of(&Grid::new(rows, cols, vec![Some(0); whole.cells().count()]), digits));
        import.unread.remark("a board whose rows, columns and regions are not those of a sudoku".into());
        regions.iter().for_each(|cells| draw_region(cells, whole, &mut import));
        return Ok((import, whole));
    };
    let mut import = Import::square(frame.size[0].into())?;
    let mut boxes = Vec::new();
    for cells in &regions {
        match frame.all(cells) {
            Some(cells) if cells.len() == usize::from(frame.size[0]) => boxes.push(cells),
            // One that lies in the margin, or frames the grid, is no clue.
            None if cells.iter().all(|&cell| frame.cell(cell).is_none()) => {}
            _ if frame.cells().all(|cell| cells.binary_search(&cell).is_ok()) => {}
            None if frame == whole => boxes.push(cells.clone()),
            _ => draw_region(cells, frame, &mut import),
        }
    }
    import.at("regions").houses(&boxes)?;
    import.lacks_boxes = boxes.is_empty();
    Ok((import, frame))
}

fn draw_region(cells: &[Cell], frame: Frame, import: &mut Import) {
    let style = json!({"color": "#000000", "width": 0.05});
    import.draw("drawn region", drawing::border(&frame.centers(cells), 0.0, &style));
}

fn read_cells(rows: &Value, frame: Frame, import: &mut Import) -> Result<()> {
    let board = import.board.clone();
    let width = rows[0].as_array().map_or(0, Vec::len).max(frame.size[1].into());
    let mut places = (1..).flat_map(|row| (1..=width as u16).map(move |col| Cell::new(row, col)));
    let mut read_cell = |source: &Value| {
        let place = places.next().unwrap_or(patterns::FIRST_CELL);
        let cell = frame.cell(place).filter(|&cell| board.has(cell));
        if let Some(cell) = cell {
            let given = member(source, "value", |value| lenient::index(value, &board))?;
            import.givens[board.position(cell)] = given.unwrap_or(0);
        }
        let is_stray = |key: &str| if key == "value" { cell.is_none() } else { key != "given" };
        let marks = reading::object(source)?.iter().filter(|(key, _)| is_stray(key));
        let marks =
            marks.flat_map(|(_, marks)| marks.as_array().map_or(std::slice::from_ref(marks), Vec::as_slice));
        let marks: Vec<&Value> = marks.filter(|mark| !is_absent(mark)).collect();
        if !marks.is_empty() {
            let text = marks.into_iter().filter_map(lenient::text).collect::<String>().into();
            let label = drawing::text(frame.shift(drawing::center(place)), &text, &Value::Null);
            let size = if is_absent(&source["value"]) { 0.28 } else { 0.7 };
            import.draw("marked cell", label.map(|label| drawing::sized(label, size)));
        }
        Ok(())
    };
    reading::list(rows, 0, |row| reading::exactly(row, width, &mut read_cell)).map(drop)
}

fn read_cage(cage: &Value, frame: Frame, is_framed: bool, import: &mut Import) -> Result<()> {
    if facts::is_no_clue(cage) {
        return Ok(());
    }
    let named = needed(cage, "cells", cells)?;
    let centers = frame.centers(&named);
    let label =
        [&cage["value"], &cage["sum"]].into_iter().find(|label| !is_absent(label)).unwrap_or(&Value::Null);
    let (sum, unique) = (import.total(lenient::number(label).ok(), &named), cage["unique"].as_bool());
    let is_hidden = cage["hidden"] == true || cage["style"] == "hidden" || cage["type"] == "disjoint";
    // Without a margin, a cell off the board is a fault, which the document's reader names.
    let Some(cells) = frame.all(&named).or((!is_framed && unique.is_some()).then_some(named)) else {
        if !(is_hidden && label.is_null()) {
            import.draw_cage(&centers, label, &cage["outlineC"], None);
        }
        return Ok(());
    };
    // SudokuPad gives a region the total 1 + 2 + … for its number of cells, which is no clue.
    let has_no_clue = label.is_null() || sum == Some((1..=cells.len() as u64).sum());
    if unique == Some(true) && has_no_clue && (is_hidden || cage["style"] == "extraregion") {
        return read_region(cage, cells, import);
    }
    let first = import.rules.len();
    match (sum, unique) {
        (Some(sum), Some(false)) => import.group(&cells, sum)?,
        (Some(_), Some(true)) => import.cage(&cells, sum)?,
        (None, Some(true)) => {
            import.cage(&cells, None)?;
            if !label.is_null() {
                import.draw("non-numeric clue", drawing::cage(&centers, label, &Value::Null).pop());
            }
        }
        (None, _) if is_hidden && label.is_null() => {}
        _ => import.draw_cage(&centers, label, &cage["outlineC"], unique.is_none().then_some(cells)),
    }
    import.color_rules(first, &cage["outlineC"]);
    Ok(())
}

/// A set without repeats that is not drawn as a cage. One that restates a row or a column adds nothing.
fn read_region(cage: &Value, cells: Vec<Cell>, import: &mut Import) -> Result<()> {
    let is_straight = |number: fn(Cell) -> u16| cells.iter().all(|&cell| number(cell) == number(cells[0]));
    let is_square = import.rules.first().is_some_and(|rule| rule["origin"].is_string())
        && import.board.rows() == u16::from(import.size());
    let kind = match cage["type"].as_str() {
        Some("disjoint") => "disjoint",
        _ if cage["style"] == "extraregion" => "extra",
        _ if is_square && (is_straight(Cell::row) || is_straight(Cell::col)) => return Ok(()),
        _ if patterns::diagonals(import.size()).contains(&cells) => "diagonal",
        _ => "region",
    };
    import.regions(kind, &[cells])
}
