//! Other programs' artwork as `decorations`.

use serde_json::{Value, json};

use super::{lenient, lenient::with};
use crate::grid::Cell;

/// Down and across from the board's top-left corner, in cell sides.
pub(crate) type Point = [f64; 2];

/// A CSS hex colour as `#rrggbb`. Any other colour is left to the default.
fn color(value: &Value) -> Option<String> {
    let hex =
        value.as_str()?.strip_prefix('#').filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    match hex.len() {
        4 if hex.ends_with('0') => None,
        3 | 4 => Some(format!("#{}", hex.chars().take(3).flat_map(|digit| [digit; 2]).collect::<String>())),
        6 => Some(format!("#{hex}")),
        8 if !hex.ends_with("00") => Some(format!("#{}", &hex[..6])),
        _ => None,
    }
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
    let ink = ["fill", "color"].iter().find_map(|&key| decoration["style"][key].as_str());
    let rgb = ink.and_then(|ink| u32::from_str_radix(&ink[1..], 16).ok());
    rgb.map_or(noun.into(), |rgb| format!("{} {noun}", color_name(rgb)))
}

fn color_name(rgb: u32) -> &'static str {
    let [_, red, green, blue] = rgb.to_be_bytes().map(i32::from);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let hue = match most - least {
        ..24 if most < 64 => return "black",
        ..24 if least > 244 => return "white",
        ..24 => return "grey",
        spread if most == red => 60 * (green - blue) / spread,
        spread if most == green => 120 + 60 * (blue - red) / spread,
        spread => 240 + 60 * (red - green) / spread,
    };
    match hue.rem_euclid(360) {
        15..45 => "orange",
        45..70 => "yellow",
        70..170 => "green",
        170..255 => "blue",
        255..315 => "purple",
        315..340 => "pink",
        _ => "red",
    }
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

/// A cage that is no rule: a dashed square in each cell, and its label in the first.
pub(crate) fn cage(centers: &[Point], label: &Value) -> Vec<Value> {
    let square =
        |center| json!({"kind": "rect", "center": center, "size": [0.84, 0.84], "style": {"dash": true}});
    let label =
        centers.first().and_then(|&[down, across]| text([down - 0.25, across - 0.25], label, &Value::Null));
    centers.iter().map(square).chain(label).collect()
}
