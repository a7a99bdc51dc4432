//! The cosmetic constraints of SudokuMaker. Its points are across and down, in cell sides.

use serde_json::Value;

use super::places;
use crate::{
    error::Result,
    formats::import::{
        builder::Import,
        drawing::{self, Point},
        lenient::{member, needed},
    },
    json::reading::{self, expected},
};

fn point(across: &Value, down: &Value) -> Option<Point> {
    Some([down.as_f64()?, across.as_f64()?])
}

pub(super) fn lines(entry: &Value, import: &mut Import) -> Result<()> {
    let read_point = |at: &Value| point(&at["x"], &at["y"]).ok_or_else(|| expected("a point", at));
    let lines =
        member(entry, "lines", |lines| reading::list(lines, 0, |line| reading::list(line, 0, read_point)))?;
    let style = &entry["style"];
    for points in lines.unwrap_or_default() {
        import.draw_shape([drawing::stroke("line", &points, &style["color"], style["thickness"].as_f64())]);
    }
    Ok(())
}

pub(super) fn cage(cage: &Value, import: &mut Import) -> Result<()> {
    let cells = needed(cage, "cells", |cells| places::cells(cells, &import.board))?;
    let centers: Vec<Point> = cells.into_iter().map(drawing::center).collect();
    import.draw("cage", drawing::cage(&centers, &cage["value"]));
    Ok(())
}

/// A symbol is a place and an index into `params`.
pub(super) fn symbols(entry: &Value, import: &mut Import) -> Result<()> {
    for symbol in member(entry, "symbols", reading::array)?.unwrap_or_default() {
        let look = &entry["params"][symbol[2].as_u64().unwrap_or(0) as usize];
        match point(&symbol[0], &symbol[1]).and_then(|center| picture(center, look)) {
            Some(picture) => import.draw_shape([picture]),
            None => import.draw("symbol", []),
        }
    }
    Ok(())
}

fn picture(center: Point, look: &Value) -> Option<Value> {
    let length = |key: &str| look[key].as_f64();
    let shape = |kind, size| drawing::shape(kind, center, size, &look["stroke"], &look["fill"]);
    match look["type"].as_str()? {
        "rectangle" => Some(shape("rect", [length("height")?, length("width")?])),
        "ellipse" => Some(shape("circle", [2.0 * length("ry")?, 2.0 * length("rx")?])),
        "text" => drawing::text(center, &look["text"], &look["fill"]),
        // The angle's origin is not documented, and an arrow that points the wrong way would mislead.
        _ => None,
    }
}
