//! SudokuPad's lines, arrows, underlays and overlays as decorations.

use serde_json::Value;

use super::frame::Frame;
use crate::formats::import::{
    builder::Import,
    drawing,
    drawing::Point,
    lenient::{is_absent, real, with},
    svg,
};

/// SudokuPad's units in a cell's side.
pub(crate) const CELL_UNITS: f64 = 64.0;
/// From the bottom layer to the top.
pub(super) const KEYS: [&str; 4] = ["underlays", "arrows", "lines", "overlays"];
/// SudokuPad shows a shape with any other fill at half strength, unless the fill states its own opacity.
const SOLID_FILLS: [&str; 4] = ["#000000", "#CFCFCF", "#FFFFFF", "none"];
/// It sets text larger than the file says by so many units, and otherwise in this size.
pub(crate) const FONT_BOOST: f64 = 4.0;
const USUAL_FONT: f64 = 24.0;

pub(super) fn read(source: &Value, frame: Frame, import: &mut Import) {
    for key in KEYS {
        for entry in source[key].as_array().into_iter().flatten() {
            let layer = match entry["target"].as_str().unwrap_or(key) {
                "overlays" | "overlay" | "cell-grids" => Some("over"),
                "underlays" | "underlay" | "background" => Some("under"),
                _ => None,
            };
            let opacity = real(&entry["opacity"]).unwrap_or(1.0);
            let finish = |picture| with(drawing::faded(picture, opacity), "layer", layer);
            if let Some(points) = entry["wayPoints"].as_array() {
                match points.iter().map(|at| frame.point(at)).collect::<Option<Vec<_>>>() {
                    Some(points) => {
                        import.draw_shape(stroke(key, entry, &points, frame).into_iter().map(finish))
                    }
                    None => import.draw("damaged line", []),
                }
            } else if let Some(data) = entry["d"].as_str() {
                match path(entry, data, frame) {
                    Some(pictures) => import.draw_shape(pictures.into_iter().map(finish)),
                    None => import.draw("outline", []),
                }
            } else if !entry["center"].is_null() {
                match shape(entry, frame) {
                    Some(pictures) => import.draw_shape(pictures.into_iter().map(finish)),
                    None => import.draw("damaged shape", []),
                }
            }
        }
    }
}

fn units(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| value.as_str()?.trim_end_matches("px").parse().ok())
        .map(|units| units / CELL_UNITS)
}

fn stroke(key: &str, entry: &Value, points: &[Point], frame: Frame) -> Vec<Value> {
    let line = line(key, entry, points, frame);
    drawing::polygon(points, &entry["fill"]).into_iter().chain(line).collect()
}

fn line(key: &str, entry: &Value, points: &[Point], frame: Frame) -> Option<Value> {
    let width = units(&entry["thickness"]).or(units(&entry["stroke-width"])).unwrap_or(1.0 / CELL_UNITS);
    let ink = if entry["stroke"].is_string() { &entry["stroke"] } else { &entry["color"] };
    let mut line = drawing::stroke(if key == "arrows" { "arrow" } else { "line" }, points, ink, Some(width));
    // White lines in a margin only wipe out its cells, which we do not draw.
    let is_outside =
        |point: &Point| (0..2).any(|axis| point[axis] <= 0.0 || point[axis] >= frame.size[axis].into());
    if points.len() < 2 || drawing::name(&line) == "white line" && points.iter().all(is_outside) {
        return None;
    }
    if key == "arrows" {
        let head = real(&entry["headLength"]).filter(|&head| head > 0.0).unwrap_or(5.0 * width);
        line["head"] = drawing::rounded(head).into();
    }
    if entry["stroke-dasharray"].is_string() {
        line["style"]["dash"] = true.into();
    }
    let is_seen =
        width > 0.0 && ink != "none" && (!line["style"]["color"].is_null() || !ink.to_string().contains('#'));
    is_seen.then_some(line)
}

/// An SVG path as its area and its lines.
fn path(entry: &Value, data: &str, frame: Frame) -> Option<Vec<Value>> {
    let placed = |[across, down]: [f64; 2]| {
        frame.shift([down, across].map(|at| at / CELL_UNITS)).map(drawing::rounded)
    };
    let outlines: Vec<Vec<Point>> =
        svg::outlines(data)?.into_iter().map(|points| points.into_iter().map(placed).collect()).collect();
    // One polygon, which goes back to its start after each outline, leaves the holes open.
    let start = *outlines.first()?.first()?;
    let round =
        Vec::from_iter(outlines.iter().flat_map(|points| points.iter().copied().chain([points[0], start])));
    let lines = outlines.iter().filter_map(|points| line("lines", entry, points, frame));
    Some(drawing::polygon(&round, &entry["fill"]).into_iter().chain(lines).collect())
}

fn shape(entry: &Value, frame: Frame) -> Option<Vec<Value>> {
    let center = frame.point(&entry["center"])?;
    let size = ["height", "width"].map(|side| real(&entry[side]).unwrap_or(0.0));
    let angle = real(&entry["angle"]).unwrap_or(0.0);
    let is_round = !is_absent(&entry["rounded"]) && entry["rounded"] != 0;
    let (fill, rim) = (&entry["backgroundColor"], &entry["borderColor"]);
    let rim = if rim == fill { &Value::Null } else { rim };
    let mut shape = drawing::shape(if is_round { "circle" } else { "rect" }, center, size, rim, fill);
    // A blank white shape off the grid only widens SudokuPad's canvas.
    let is_outside = (0..2).any(|axis| center[axis] < 0.0 || center[axis] > frame.size[axis].into());
    let is_white = |key: &str| shape["style"].get(key).is_none_or(|ink| ink == "#ffffff");
    let is_blank = is_outside && is_white("color") && is_white("fill") || is_absent(&shape["style"]);
    if !shape["style"]["color"].is_null() {
        let mut widths = ["borderSize", "thickness"].into_iter().filter_map(|key| units(&entry[key]));
        shape["style"]["width"] =
            drawing::rounded(widths.find(|&width| width > 0.0).unwrap_or(2.0 / CELL_UNITS)).into();
    }
    let is_faint =
        fill.as_str().is_some_and(|fill| !SOLID_FILLS.contains(&fill) && !matches!(fill.len(), 0 | 5 | 9));
    let shape = with(shape, "rounded", (is_round && size[0] != size[1]).then_some(true));
    let shape = drawing::faded(drawing::turned(shape, angle), if is_faint { 0.5 } else { 1.0 });
    Some(
        (!is_blank && size[0] * size[1] > 0.0)
            .then_some(shape)
            .into_iter()
            .chain(label(entry, center, angle))
            .collect(),
    )
}

fn label(entry: &Value, mut center: Point, angle: f64) -> Option<Value> {
    let ink = if is_absent(&entry["textColor"]) { &entry["color"] } else { &entry["textColor"] };
    let height =
        units(&entry["fontSize"]).map_or(USUAL_FONT / CELL_UNITS, |size| size + FONT_BOOST / CELL_UNITS);
    if entry["dominant-baseline"] == "alphabetic" {
        center[0] = drawing::rounded(center[0] - 0.3 * height);
    }
    let label = drawing::sized(drawing::text(center, &entry["text"], ink)?, height);
    let anchor = [&entry["text-anchor"], &entry["textAnchor"]].into_iter().find_map(Value::as_str);
    Some(with(
        drawing::turned(label, angle),
        "anchor",
        anchor.filter(|anchor| ["start", "end"].contains(anchor)),
    ))
}
