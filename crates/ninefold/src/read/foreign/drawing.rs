//! Other programs' artwork as `decorations`.

use serde_json::{Value, json};

use super::{import::with, loose};

/// Down and across from the board's top-left corner, in cell sides.
pub(super) type Point = [f64; 2];

/// A CSS hex colour as `#rrggbb`. Any other colour is left to the default.
fn color(value: &Value) -> Option<String> {
    let hex =
        value.as_str()?.strip_prefix('#').filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    match hex.len() {
        3 => Some(format!("#{}", hex.chars().flat_map(|digit| [digit; 2]).collect::<String>())),
        6 => Some(format!("#{hex}")),
        8 if !hex.ends_with("00") => Some(format!("#{}", &hex[..6])),
        _ => None,
    }
}

/// A `line` or an `arrow`.
pub(super) fn stroke(kind: &str, points: &[Point], ink: &Value, width: Option<f64>) -> Value {
    let style = with(with(json!({}), "color", color(ink)), "width", width);
    json!({"kind": kind, "points": points, "style": style})
}

/// A `circle` or a `rect`, of a height and a width.
pub(super) fn shape(kind: &str, center: Point, size: [f64; 2], ink: &Value, fill: &Value) -> Value {
    let style = with(with(json!({}), "color", color(ink)), "fill", color(fill));
    json!({"kind": kind, "center": center, "size": size, "style": style})
}

pub(super) fn text(center: Point, text: &Value, ink: &Value) -> Option<Value> {
    let text = loose::text(text).filter(|text| !text.trim().is_empty())?;
    Some(
        json!({"kind": "text", "center": center, "text": text, "style": with(json!({}), "color", color(ink))}),
    )
}

/// A cage that is no rule: a dashed square in each cell, and its label in the first.
pub(super) fn cage(centers: &[Point], label: &Value) -> Vec<Value> {
    let square =
        |center| json!({"kind": "rect", "center": center, "size": [0.84, 0.84], "style": {"dash": true}});
    let label =
        centers.first().and_then(|&[down, across]| text([down - 0.25, across - 0.25], label, &Value::Null));
    centers.iter().map(square).chain(label).collect()
}
