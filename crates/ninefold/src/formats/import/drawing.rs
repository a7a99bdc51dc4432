//! Other programs' artwork as `decorations`.

use serde_json::{Value, json};

use super::{ink::Ink, lenient, lenient::with};
use crate::grid::Cell;

/// Down and across from the board's top-left corner, in cell sides.
pub(crate) type Point = [f64; 2];

/// A CSS hex colour as `#rrggbb`, as it looks on white. Any other colour is left to the default.
pub(crate) fn color(value: &Value) -> Option<String> {
    let digits: Vec<u32> =
        value.as_str()?.strip_prefix('#')?.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let channels: Vec<u32> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| digit * 17).collect(),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    let alpha = Some(*channels.get(3).unwrap_or(&255)).filter(|&alpha| alpha > 0)?;
    let [red, green, blue] = [0, 1, 2].map(|at| 255 - (255 - channels[at]) * alpha / 255);
    Some(format!("#{red:02X}{green:02X}{blue:02X}"))
}

pub(crate) fn point(value: &Value) -> Option<Point> {
    Some([value[0].as_f64()?, value[1].as_f64()?])
}

pub(crate) fn center(cell: Cell) -> Point {
    [cell.row(), cell.col()].map(|number| f64::from(number) - 0.5)
}

/// What a person would call a decoration, such as "grey line".
pub(crate) fn name(decoration: &Value) -> String {
    let noun = match decoration["kind"].as_str().unwrap_or_default() {
        "text" => return "label".into(),
        "rect" => "rectangle",
        kind => kind,
    };
    let ink = ["fill", "color"].iter().find_map(|&key| Ink::read(&decoration["style"][key]));
    ink.map_or(noun.into(), |ink| format!("{} {noun}", ink.name()))
}

/// A `line` or an `arrow`.
pub(crate) fn stroke(kind: &str, points: &[Point], ink: &Value, width: Option<f64>) -> Value {
    let style = with(with(json!({}), "color", color(ink)), "width", width);
    json!({"kind": kind, "points": points, "style": style})
}

/// A `circle` or a `rect`, of a height and a width.
pub(crate) fn shape(kind: &str, center: Point, size: [f64; 2], ink: &Value, fill: &Value) -> Value {
    let style = with(with(json!({}), "color", color(ink)), "fill", color(fill));
    json!({"kind": kind, "center": center, "size": size, "style": style})
}

pub(crate) fn text(center: Point, text: &Value, ink: &Value) -> Option<Value> {
    let text = lenient::text(text).filter(|text| !text.trim().is_empty())?;
    Some(
        json!({"kind": "text", "center": center, "text": text, "style": with(json!({}), "color", color(ink))}),
    )
}

/// The border of a set of cells, a line for each side, drawn `inset` within it.
pub(crate) fn border(centers: &[Point], inset: f64, style: &Value) -> Vec<Value> {
    let key = |point: Point| point.map(|at| at.floor() as i32);
    let cells: std::collections::BTreeSet<[i32; 2]> = centers.iter().copied().map(key).collect();
    let moved = |from: Point, way: Point, by: f64| [from[0] + way[0] * by, from[1] + way[1] * by];
    let has = |from, way| cells.contains(&key(moved(from, way, 1.0)));
    let sides = centers
        .iter()
        .flat_map(|&center| [[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, -1.0]].map(|out| (center, out)));
    let line = |(center, out): (Point, Point)| {
        let end = |way: Point| {
            let reach = match (has(center, way), has(moved(center, way, 1.0), out)) {
                (false, _) => 0.5 - inset,
                (true, false) => 0.5,
                (true, true) => 0.5 + inset,
            };
            moved(moved(center, out, 0.5 - inset), way, reach)
        };
        json!({"kind": "line", "points": [end([out[1], out[0]]), end([-out[1], -out[0]])], "style": style})
    };
    sides.filter(|&(center, out)| !has(center, out)).map(line).collect()
}

/// A cage that is no rule: its dashed border, and last its label, in the first cell.
pub(crate) fn cage(centers: &[Point], label: &Value) -> Vec<Value> {
    let label =
        centers.first().and_then(|&[down, across]| text([down - 0.25, across - 0.2], label, &Value::Null));
    let label = label.map(|label| with(label, "size", Some(json!([0.25, 0.25]))));
    let style = json!({"color": "#000000", "width": 0.02, "dash": true});
    border(centers, 0.09375, &style).into_iter().chain(label).collect()
}
