//! The cosmetic keys of f-puzzles, which state no rules.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::place;
use crate::{
    formats::{
        fpuzzles::names::line_of,
        import::{builder::Import, drawing, drawing::Point, facts, lenient::is_absent},
    },
    rules::LineKind,
};

pub(super) const KEYS: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];

/// Rows and columns, in the grid or its margin.
type Places = BTreeSet<(i32, i32)>;

/// Reads every drawing but those that picture a typed constraint, for programs that lack its key.
pub(super) fn read_all(source: &Value, import: &mut Import) {
    let members = source.as_object().into_iter().flatten();
    let typed: Vec<(&str, Places)> = members
        .filter(|(key, value)| !KEYS.contains(&key.as_str()) && !facts::is_harmless(key, value))
        .map(|(key, value)| (key.as_str(), places(value)))
        .collect();
    for key in KEYS {
        for entry in source[key].as_array().into_iter().flatten() {
            if is_twin(entry, &typed) {
                lend_color(entry, import);
            } else if key != "cage" || !facts::is_no_clue(entry) {
                read(key, entry, import);
            }
        }
    }
}

/// Gives the typed lines under a twin its colour, which the words may name, unless we would have drawn that twin too.
fn lend_color(twin: &Value, import: &mut Import) {
    let is_ours = LineKind::ALL
        .iter()
        .filter_map(|kind| kind.row().fpuzzles_drawing)
        .any(|(_, ink, _)| twin["outlineC"] == ink);
    let Some(color) = drawing::color(&twin["outlineC"]).filter(|_| !is_ours && twin["lines"].is_array())
    else {
        return;
    };
    let drawn = places(twin);
    for rule in import.rules.iter_mut().filter(|rule| rule["type"] == "line") {
        let kind = LineKind::ALL.iter().find(|kind| rule["kind"] == kind.name());
        let is_named =
            kind.is_some_and(|kind| kind.descriptor().fpuzzles.iter().any(|key| is_twin_of(twin, key)));
        if is_named && places(&rule["cells"]).is_subset(&drawn) {
            rule["style"] = json!({"color": color});
        }
    }
}

/// Whether the drawing names a constraint that the file has on all of its cells.
fn is_twin(entry: &Value, typed: &[(&str, Places)]) -> bool {
    let drawn = places(entry);
    typed.iter().any(|(key, cells)| is_twin_of(entry, key) && drawn.is_subset(cells))
}

fn is_twin_of(entry: &Value, key: &str) -> bool {
    let name = entry["fromConstraint"].as_str().unwrap_or_default().to_lowercase().replace([' ', '-'], "");
    match name.trim_end_matches('s') {
        "" => !is_absent(&entry["isNewConstraint"]) && line_of(key).is_some(),
        name => key.contains(name) || name.contains(key.trim_end_matches('s')),
    }
}

fn places(value: &Value) -> Places {
    match value {
        Value::Array(items) => items.iter().flat_map(places).collect(),
        Value::Object(members) => members.values().flat_map(places).collect(),
        _ => place(value).into_iter().collect(),
    }
}

pub(super) fn read(key: &str, entry: &Value, import: &mut Import) {
    let angle = entry["angle"].as_f64().unwrap_or(0.0);
    // Letters, like lines, are measured in half cells.
    let height = entry["size"].as_f64().map_or(0.375, |size| size / 2.0 + 0.0625);
    let label = drawing::text(middle(entry), &entry["value"], &entry["fontC"]);
    let label = label.map(|label| drawing::turned(drawing::sized(label, height), angle));
    match key {
        "line" => {
            // A width is in half cells.
            let width = entry["width"].as_f64().map(|width| width / 2.0);
            for line in entry["lines"].as_array().into_iter().flatten() {
                import.draw_shape([drawing::stroke("line", &centers(line), &entry["outlineC"], width)]);
            }
        }
        "cage" => {
            let cells =
                super::cells(&entry["cells"], &import.board).ok().filter(|_| entry["unique"] != false);
            import.draw_cage(&centers(&entry["cells"]), &entry["value"], &entry["outlineC"], cells);
        }
        "text" => import.draw_shape(label),
        _ => {
            let size = ["height", "width"].map(|side| entry[side].as_f64().unwrap_or(0.75));
            let kind = if key == "circle" { key } else { "rect" };
            let mut shape = drawing::shape(kind, middle(entry), size, &entry["outlineC"], &entry["baseC"]);
            shape["layer"] = "over".into();
            // A filled shape is often laid over a line, which must show through.
            let is_solid = ["#000000", "#CFCFCF", "#FFFFFF"].iter().any(|solid| entry["baseC"] == *solid);
            let shape = drawing::faded(drawing::turned(shape, angle), if is_solid { 1.0 } else { 0.5 });
            import.draw_shape([shape].into_iter().chain(label));
        }
    }
}

/// Keeps the label of a typed clue that is no number, such as `?` or `<10`.
pub(super) fn read_label(entry: &Value, import: &mut Import) {
    let center = place(&entry["cell"]).map_or_else(|_| middle(entry), center);
    import.draw("non-numeric clue", drawing::text(center, &entry["value"], &Value::Null));
}

fn middle(entry: &Value) -> Point {
    let cells = centers(&entry["cells"]);
    [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).sum::<f64>() / cells.len().max(1) as f64)
}

fn center((row, col): (i32, i32)) -> Point {
    [f64::from(row) - 0.5, f64::from(col) - 0.5]
}

fn centers(names: &Value) -> Vec<Point> {
    names.as_array().into_iter().flatten().filter_map(|name| place(name).ok()).map(center).collect()
}
