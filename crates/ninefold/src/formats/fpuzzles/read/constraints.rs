//! The typed constraints of f-puzzles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{FORMAT, cell, cells, dots, drawings, place};
use crate::{
    error::{Error, Result},
    formats::{
        fpuzzles::names::{kind_of, line_of},
        import::{
            builder::Import,
            facts, lenient,
            lenient::{is_absent, member, needed},
        },
        patterns,
    },
    grid::Cell,
    json::{reading, reading::expected},
    rules::{
        Descriptor, Gesture, LineKind, Side,
        arrow::ARROW,
        cage::CAGE,
        cell_clue::{EVEN, ODD},
        clones::CLONES,
        contains::CONTAINS,
        sum::LITTLE_KILLER,
    },
};

/// Reads one top-level member that is not absent.
pub(super) fn read(key: &str, value: &Value, has_boxes: bool, import: &mut Import) -> Result<()> {
    let (size, kind) = (import.at(key).size(), kind_of(key));
    let switch = kind.filter(|kind| kind.gesture == Gesture::Switch);
    let is_flag = switch.is_some() || matches!(key, "diagonal-" | "diagonal+" | "disjointgroups");
    match (key, kind) {
        _ if is_flag && value != true => Err(expected("true or false", value)),
        ("diagonal-", _) => import.regions("diagonal", &patterns::diagonals(size)[..1]),
        ("diagonal+", _) => import.regions("diagonal", &patterns::diagonals(size)[1..]),
        (_, Some(kind)) if switch.is_some() => import.neighbours(kind.name()),
        ("disjointgroups", _) => import.disjoint_groups(),
        (_, Some(kind)) if [&ODD, &EVEN].contains(&kind) => {
            let cells = marked_cells(value, import)?;
            import.rule(json!({"type": "cell", "kind": kind.kind, "cells": cells}))
        }
        ("maximum" | "minimum", _) => {
            import.extremes(&Vec::from_iter(marked_cells(value, import)?), key == "maximum")
        }
        (_, Some(kind)) if kind.needs_boxes && !has_boxes => {
            Err(Error::invalid(format!("a {} needs regions, and the grid has none", kind.noun)))
        }
        _ => {
            let Some(read_entry) = entry_reader(key) else {
                return facts::read_unknown(FORMAT, key, value, import);
            };
            reading::array(value)?.iter().enumerate().try_for_each(|(index, entry)| {
                let outcome = reading::object(entry)
                    .and_then(|_| read_entry(key, entry, import.at(format!("{key}[{index}]"))));
                outcome.map_err(|error| error.under_item(index))
            })
        }
    }
}

type ReadEntry = fn(&str, &Value, &mut Import) -> Result<()>;

fn entry_reader(key: &str) -> Option<ReadEntry> {
    Some(match key {
        "extraregion" => |_, entry, import| import.regions("extra", &[entry_cells(entry, import)?]),
        "rowindexer" | "columnindexer" => {
            |key, entry, import| import.indexers(&entry_cells(entry, import)?, key == "rowindexer")
        }
        _ => reader_of_kind(kind_of(key)?)?,
    })
}

/// Kinds with one gesture share a reader. The rest have their own.
fn reader_of_kind(kind: &Descriptor) -> Option<ReadEntry> {
    let shared: [(Gesture, ReadEntry); 3] =
        [(Gesture::Path, lines), (Gesture::Edge, dots::read_edge), (Gesture::Ray, outside)];
    let own: [(&Descriptor, ReadEntry); 5] = [
        (&CAGE, cage),
        (&ARROW, arrow),
        (&CONTAINS, quadruple),
        (&CLONES, clone),
        (&LITTLE_KILLER, little_killer),
    ];
    let own = own.into_iter().find(|&(known, _)| known == kind).map(|(_, read)| read);
    own.or_else(|| shared.into_iter().find(|&(gesture, _)| gesture == kind.gesture).map(|(_, read)| read))
}

fn entry_cells(entry: &Value, import: &Import) -> Result<Vec<Cell>> {
    needed(entry, "cells", |names| cells(names, &import.board))
}

fn entry_lines(entry: &Value, import: &Import) -> Result<Vec<Vec<Cell>>> {
    needed(entry, "lines", |lines| reading::list(lines, 0, |names| cells(names, &import.board)))
}

fn marked_cells(entries: &Value, import: &Import) -> Result<BTreeSet<Cell>> {
    let cells = reading::list(entries, 0, |entry| needed(entry, "cell", |name| cell(name, &import.board)))?;
    Ok(cells.into_iter().collect())
}

/// A clue's number. Any other label is kept as a drawing.
fn clue_number(entry: &Value, import: &mut Import) -> Option<u64> {
    member(entry, "value", lenient::number).unwrap_or_else(|_| {
        drawings::read_label(entry, import);
        None
    })
}

fn cage(_: &str, entry: &Value, import: &mut Import) -> Result<()> {
    if entry["value"].is_string() && facts::is_no_clue(entry) {
        return Ok(());
    }
    let (cells, number) = (entry_cells(entry, import)?, clue_number(entry, import));
    let sum = import.total(number, &cells);
    if entry["unique"] == false {
        if sum.is_none() {
            drawings::read("cage", entry, import);
        }
        return sum.map_or(Ok(()), |sum| import.group(&cells, sum));
    }
    import.cage(&cells, sum)
}

fn arrow(_: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let bulb = entry_cells(entry, import)?;
    let lines = if is_absent(&entry["lines"]) { Vec::new() } else { entry_lines(entry, import)? };
    let shafts =
        lines.iter().map(|line| &line[usize::from(line.first().is_some_and(|first| bulb.contains(first)))..]);
    let shafts: Vec<&[Cell]> = shafts.filter(|shaft| !shaft.is_empty()).collect();
    if shafts.is_empty() { bare_circle(entry, import) } else { import.arrow(&bulb, &shafts) }
}

/// An arrow without a shaft, or a quadruple without digits.
fn bare_circle(entry: &Value, import: &mut Import) -> Result<()> {
    entry_cells(entry, import).map(|_| drawings::read("circle", entry, import))
}

fn quadruple(_: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let digits = member(entry, "values", |values| {
        reading::list(values, 0, |digit| lenient::digit(digit, &import.board))
    })?;
    let Some(digits) = digits else { return bare_circle(entry, import) };
    let cells = entry_cells(entry, import)?;
    import.rule(json!({"type": "contains", "digits": digits, "cells": cells}))
}

fn clone(_: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let regions =
        [entry_cells(entry, import)?, needed(entry, "cloneCells", |names| cells(names, &import.board))?];
    import.rule(json!({"type": "clone", "regions": regions}))
}

fn lines(key: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let kind = line_of(key).expect("only the keys of lines lead here");
    let default = || kind.descriptor().number()?.0.default_for(import.board.range())?.as_u64();
    // f-puzzles gives the gap of a lockout line no default beyond the format's own.
    let usual = default()
        .filter(|_| kind != LineKind::Lockout)
        .map(|usual| usual - u64::from(key == "dutchwhispers"));
    let value = member(entry, "value", lenient::number)?.or(usual);
    for line in entry_lines(entry, import)? {
        if kind == LineKind::Entropic {
            import.entropic(&line)?;
        } else {
            import.line(kind, value, &line)?;
        }
    }
    Ok(())
}

/// The side, row and column of an entry's place in the margin.
fn margin(entry: &Value, import: &Import) -> Result<(Side, (i32, i32))> {
    needed(entry, "cell", |name| {
        let place = place(name)?;
        let side = patterns::margin_side(&import.board, place);
        side.map(|side| (side, place))
            .ok_or_else(|| expected("a place in the margin, such as \"R0C3\"", name))
    })
}

fn little_killer(_: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let Some(sum) = clue_number(entry, import) else { return Ok(()) };
    let (side, place) = margin(entry, import)?;
    let step = needed(entry, "direction", |direction| match direction.as_str() {
        Some("UL") => Ok((-1, -1)),
        Some("UR") => Ok((-1, 1)),
        Some("DL") => Ok((1, -1)),
        Some("DR") => Ok((1, 1)),
        _ => Err(expected("UL, UR, DL or DR", direction)),
    })?;
    let ray = patterns::ray_from_margin(&import.board, place, step);
    let cells = member(entry, "cells", |names| cells(names, &import.board))?.or(ray);
    let cells =
        cells.ok_or_else(|| Error::invalid("this clue points away from the grid").under("direction"))?;
    import.little_killer(side, &cells, sum)
}

fn outside(key: &str, entry: &Value, import: &mut Import) -> Result<()> {
    let Some(clue) = clue_number(entry, import) else { return Ok(()) };
    let (_, place) = margin(entry, import)?;
    let (side, number) = patterns::beside(&import.board, place)
        .ok_or_else(|| expected("a place beside a row or a column", &entry["cell"]).under("cell"))?;
    import.outside(kind_of(key).map_or(key, |kind| kind.name()), side, number, clue)
}
