//! The cosmetic keys of f-puzzles, which are never rules.

use serde_json::Value;

use super::place;
use crate::{
    error::Result,
    read::foreign::{
        drawing::{self, Point},
        import::Import,
        loose::is_absent,
    },
};

pub(super) fn read(key: &str, entry: &Value, import: &mut Import) -> Result<()> {
    // These only picture a typed constraint, for programs that lack its key.
    if !is_absent(&entry["fromConstraint"]) || !is_absent(&entry["isNewConstraint"]) {
        return Ok(());
    }
    let cells = centers(&entry["cells"]);
    let middle =
        [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).sum::<f64>() / cells.len().max(1) as f64);
    let label = drawing::text(middle, &entry["value"], &entry["fontC"]);
    match key {
        "line" => {
            // A width is in half cells.
            let width = entry["width"].as_f64().map(|width| width / 2.0);
            let lines = entry["lines"].as_array().into_iter().flatten();
            import.draw(lines.map(|line| drawing::stroke("line", &centers(line), &entry["outlineC"], width)));
        }
        "cage" => import.draw(drawing::cage(&cells, &entry["value"])),
        "text" => import.draw(label),
        _ => {
            let size = ["height", "width"].map(|side| entry[side].as_f64().unwrap_or(0.75));
            let kind = if key == "circle" { key } else { "rect" };
            import.draw(
                [drawing::shape(kind, middle, size, &entry["outlineC"], &entry["baseC"])]
                    .into_iter()
                    .chain(label),
            );
        }
    }
    Ok(())
}

fn centers(names: &Value) -> Vec<Point> {
    let places = names.as_array().into_iter().flatten().filter_map(|name| place(name).ok());
    places.map(|(row, col)| [f64::from(row) - 0.5, f64::from(col) - 0.5]).collect()
}
