//! Other programs' artwork as `decorations`.

use serde_json::{Value, json};

use super::{ink::Ink, lenient, lenient::with, svg};
use crate::grid::Cell;

/// Down and across from the board's top-left corner, in cell sides.
pub(crate) type Point = [f64; 2];

/// A CSS colour and its opacity, unless it cannot be seen.
fn paint(value: &Value) -> Option<(Ink, f64)> {
    let (channels, alpha) = svg::color(value.as_str()?)?;
    (alpha > 0).then(|| (Ink::new(channels), f64::from(alpha) / 255.0))
}

/// A CSS colour as `#rrggbb`, as it looks on white.
pub(crate) fn color(value: &Value) -> Option<String> {
    paint(value).map(|(ink, opacity)| ink.faded(opacity).hex())
}

/// A style with these CSS colours. It has one opacity, so the fainter colour is made paler instead.
fn style(ink: &Value, fill: &Value) -> Value {
    let paints = [("color", paint(ink)), ("fill", paint(fill))];
    let opacity = paints
        .iter()
        .filter_map(|(_, paint)| paint.map(|(_, opacity)| opacity))
        .reduce(f64::max)
        .unwrap_or(1.0);
    let style = with(json!({}), "opacity", Some(rounded(opacity)).filter(|&opacity| opacity < 1.0));
    paints.into_iter().fold(style, |style, (key, paint)| {
        with(style, key, paint.map(|(ink, own)| ink.faded(own / opacity).hex()))
    })
}

/// The decoration with only a part of its opacity.
pub(crate) fn faded(mut decoration: Value, part: f64) -> Value {
    if (0.0..1.0).contains(&part) {
        let opacity = decoration["style"]["opacity"].as_f64().unwrap_or(1.0);
        decoration["style"]["opacity"] = rounded(opacity * part).into();
    }
    decoration
}

/// The decoration turned clockwise about its centre. A slanted rectangle becomes a polygon.
pub(crate) fn turned(mut decoration: Value, degrees: f64) -> Value {
    let degrees = degrees.rem_euclid(360.0);
    let outline =
        point(&decoration["center"]).zip(point(&decoration["size"])).filter(|_| decoration["kind"] != "text");
    match outline {
        _ if degrees == 0.0 => {}
        Some((_, [height, width])) if degrees % 90.0 == 0.0 => {
            decoration["size"] = json!(if degrees == 180.0 { [height, width] } else { [width, height] });
        }
        Some((center, size)) if decoration["kind"] == "rect" => {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let corner = |[down, across]: [f64; 2]| {
                let (down, across) = (down * size[0], across * size[1]);
                [center[0] + across * sin + down * cos, center[1] + across * cos - down * sin].map(rounded)
            };
            decoration["kind"] = "polygon".into();
            decoration["points"] = json!([[-0.5, -0.5], [-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]].map(corner));
        }
        _ => decoration["angle"] = degrees.into(),
    }
    decoration
}

pub(crate) fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

/// The ends of a straight arrow of this length, which at 0 degrees points right and turns clockwise.
pub(crate) fn pointer(center: Point, length: f64, degrees: f64) -> [Point; 2] {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [-0.5, 0.5].map(|part| [center[0] + sin * length * part, center[1] + cos * length * part].map(rounded))
}

pub(crate) fn point(value: &Value) -> Option<Point> {
    Some([lenient::real(&value[0])?, lenient::real(&value[1])?])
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
    let ink = ["fill", "color"].iter().find_map(|&key| Ink::of(&decoration["style"], key));
    ink.map_or(noun.into(), |ink| format!("{} {noun}", ink.name()))
}

/// A `line` or an `arrow`.
pub(crate) fn stroke(kind: &str, points: &[Point], ink: &Value, width: Option<f64>) -> Value {
    let style = with(style(ink, &Value::Null), "width", width.map(rounded));
    json!({"kind": kind, "points": points, "style": style})
}

/// A `circle` or a `rect`, of a height and a width.
pub(crate) fn shape(kind: &str, center: Point, size: [f64; 2], ink: &Value, fill: &Value) -> Value {
    json!({"kind": kind, "center": center, "size": size, "style": style(ink, fill)})
}

pub(crate) fn polygon(points: &[Point], fill: &Value) -> Option<Value> {
    let style =
        Some(style(&Value::Null, fill)).filter(|style| points.len() > 2 && !style["fill"].is_null())?;
    Some(json!({"kind": "polygon", "points": points, "style": style}))
}

/// The text with this height of its font.
pub(crate) fn sized(text: Value, height: f64) -> Value {
    with(text, "size", Some(vec![rounded(height); 2]))
}

pub(crate) fn text(center: Point, text: &Value, ink: &Value) -> Option<Value> {
    let text = lenient::text(text).filter(|text| !text.trim().is_empty())?;
    Some(json!({"kind": "text", "center": center, "text": text, "style": style(ink, &Value::Null)}))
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
pub(crate) fn cage(centers: &[Point], label: &Value, ink: &Value) -> Vec<Value> {
    let label =
        centers.first().and_then(|&[down, across]| text([down - 0.33, across - 0.45], label, &Value::Null));
    let label = label.map(|label| with(sized(label, 0.24), "anchor", Some("start")));
    let style = json!({"color": color(ink).unwrap_or_else(|| Ink::BLACK.hex()), "width": 0.02, "dash": true});
    border(centers, 0.09375, &style).into_iter().chain(label).collect()
}
