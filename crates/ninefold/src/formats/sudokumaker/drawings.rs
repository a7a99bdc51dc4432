//! The cosmetic constraints of SudokuMaker. Its points are across and down, in cell sides.

use serde_json::Value;

use super::places;
use crate::{
    error::Result,
    formats::import::{
        builder::Import,
        drawing::{self, Point},
        lenient::{member, needed, with},
    },
    json::reading::{self, expected},
    rules::shape::sorted,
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
        let line = drawing::stroke("line", &points, &style["color"], style["thickness"].as_f64());
        import.draw_shape([with(line, "layer", style["layer"].is_string().then(|| layer(&style["layer"])))]);
    }
    Ok(())
}

pub(super) fn cage(cage: &Value, style: &Value, import: &mut Import) -> Result<()> {
    let cells = needed(cage, "cells", |cells| places::cells(cells, &import.board))?;
    let centers: Vec<Point> = sorted(&cells).into_iter().map(drawing::center).collect();
    import.draw_cage(&centers, &cage["value"], &style["cage"]["color"], Some(cells));
    Ok(())
}

fn layer(name: &Value) -> &'static str {
    if name == "background" { "under" } else { "over" }
}

/// A symbol is a place, an index into `params` and a layer.
pub(super) fn symbols(entry: &Value, import: &mut Import) -> Result<()> {
    for symbol in member(entry, "symbols", reading::array)?.unwrap_or_default() {
        let look = &entry["params"][symbol[2].as_u64().unwrap_or(0) as usize];
        match point(&symbol[0], &symbol[1]).and_then(|center| picture(center, look)) {
            Some(picture) => import.draw_shape([with(picture, "layer", Some(layer(&symbol[3])))]),
            None => import.draw("symbol", []),
        }
    }
    Ok(())
}

fn picture(center: Point, look: &Value) -> Option<Value> {
    let length = |key: &str| look[key].as_f64();
    let (angle, rim) = (length("angle").unwrap_or(0.0), length("strokeWidth").filter(|&width| width > 0.0));
    let shape = |kind, size| {
        let mut shape =
            drawing::shape(kind, center, size, rim.map_or(&Value::Null, |_| &look["stroke"]), &look["fill"]);
        rim.into_iter().for_each(|width| shape["style"]["width"] = width.into());
        shape
    };
    let upright = match look["type"].as_str()? {
        "rectangle" => shape("rect", [length("height")?, length("width")?]),
        "ellipse" => shape("circle", [2.0 * length("ry")?, 2.0 * length("rx")?]),
        "text" => drawing::sized(
            drawing::text(center, &look["text"], &look["fill"])?,
            length("size").unwrap_or(0.4),
        ),
        "arrow" => {
            let ends = drawing::pointer(center, length("length")?, angle);
            return Some(with(
                drawing::stroke("arrow", &ends, &look["stroke"], rim),
                "head",
                length("headSize"),
            ));
        }
        _ => return None,
    };
    Some(drawing::turned(upright, angle))
}
