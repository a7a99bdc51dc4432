//! SudokuPad's lines, arrows, underlays and overlays as decorations.

use serde_json::{Value, json};

use super::frame::Frame;
use crate::formats::import::{
    builder::Import,
    drawing,
    drawing::Point,
    lenient::{is_absent, with},
};

/// SudokuPad's units in a cell's side.
pub(crate) const CELL_UNITS: f64 = 64.0;
/// From the bottom layer to the top.
pub(super) const KEYS: [&str; 4] = ["underlays", "lines", "arrows", "overlays"];
/// SudokuPad fills with any other colour at half strength, unless it states its own opacity.
const SOLID_FILLS: [&str; 3] = ["#000000", "#CFCFCF", "#FFFFFF"];

pub(super) fn read(source: &Value, frame: Frame, import: &mut Import) {
    for key in KEYS {
        for entry in source[key].as_array().into_iter().flatten() {
            let drawn = if entry["wayPoints"].is_array() {
                stroke(key, entry, frame)
            } else {
                shape(key, entry, frame)
            };
            match drawn {
                // An SVG path has no counterpart among decorations.
                None if !is_absent(&entry["d"]) => import.draw("outline", []),
                drawn => import.draw_shape(drawn.unwrap_or_default()),
            }
        }
    }
}

fn stroke(key: &str, entry: &Value, frame: Frame) -> Option<Vec<Value>> {
    let points: Vec<Point> =
        entry["wayPoints"].as_array()?.iter().filter_map(|point| frame.point(point)).collect();
    let width = entry["thickness"].as_f64().map(|thickness| thickness / CELL_UNITS);
    let line =
        drawing::stroke(if key == "arrows" { "arrow" } else { "line" }, &points, &entry["color"], width);
    // White lines in a margin only wipe out its cells, which we do not draw.
    let is_outside =
        |point: &Point| (0..2).any(|axis| point[axis] <= 0.0 || point[axis] >= frame.size[axis].into());
    if points.len() < 2 || drawing::name(&line) == "white line" && points.iter().all(is_outside) {
        return None;
    }
    let area = drawing::color(&entry["fill"]).filter(|_| points.len() > 3);
    let area = area.map(|fill| json!({"kind": "polygon", "points": points, "style": {"fill": fill}}));
    let layer = (entry["target"] == "overlay").then_some("over");
    Some(area.into_iter().chain([line]).map(|picture| with(picture, "layer", layer)).collect())
}

fn shape(key: &str, entry: &Value, frame: Frame) -> Option<Vec<Value>> {
    let center = frame.point(&entry["center"])?;
    let mut size = ["height", "width"].map(|side| entry[side].as_f64().unwrap_or(0.0));
    let angle = entry["angle"].as_f64().unwrap_or(0.0).rem_euclid(360.0);
    if angle % 180.0 == 90.0 {
        size.reverse();
    }
    let is_round = !is_absent(&entry["rounded"]) && entry["rounded"] != 0;
    let fill = match entry["backgroundColor"].as_str() {
        Some(hex)
            if hex.len() == 7
                && !SOLID_FILLS.contains(&hex.to_uppercase().as_str())
                && key == "underlays"
                && !is_round =>
        {
            format!("{hex}80").into()
        }
        _ => entry["backgroundColor"].clone(),
    };
    let mut shape =
        drawing::shape(if is_round { "circle" } else { "rect" }, center, size, &entry["borderColor"], &fill);
    if !is_round && angle % 90.0 != 0.0 {
        let (sin, cos) = angle.to_radians().sin_cos();
        let corner = |[down, across]: [f64; 2]| {
            let (down, across) = (down * size[0], across * size[1]);
            [center[0] + across * sin + down * cos, center[1] + across * cos - down * sin]
                .map(|at| (at * 1e3).round() / 1e3)
        };
        shape["kind"] = "polygon".into();
        shape["points"] = json!([[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(corner));
    }
    shape["layer"] = if key == "overlays" { "over" } else { "under" }.into();
    let ink = if is_absent(&entry["textColor"]) { &entry["color"] } else { &entry["textColor"] };
    let height = entry["fontSize"].as_f64().map(|size| json!([size / CELL_UNITS, size / CELL_UNITS]));
    let label =
        drawing::text(center, &turned(&entry["text"], angle), ink).map(|label| with(label, "size", height));
    // A blank white shape off the grid only widens SudokuPad's canvas.
    let is_outside = (0..2).any(|axis| center[axis] < 0.0 || center[axis] > frame.size[axis].into());
    let is_white = |key: &str| shape["style"].get(key).is_none_or(|ink| ink == "#FFFFFF");
    let is_spacer = is_outside && is_white("color") && is_white("fill");
    let is_blank = is_spacer || is_absent(&shape["style"]);
    let is_visible = !is_blank && size[0] * size[1] > 0.0;
    Some(is_visible.then_some(shape).into_iter().chain(label).collect())
}

/// Decorations have upright text, so a turned inequality sign becomes the one that it looks like.
fn turned(text: &Value, angle: f64) -> Value {
    const CLOCKWISE: [&str; 4] = ["<", "^", ">", "v"];
    let sign = CLOCKWISE[..3].iter().position(|&sign| text == sign);
    sign.map_or_else(|| text.clone(), |at| CLOCKWISE[(at + (angle / 90.0).round() as usize) % 4].into())
}
