//! The JSON of f-puzzles. A key from its extension gets a drawn twin, for the programs that lack the key.

mod clues;
mod negatives;

use serde_json::{Map, Value, json};

use super::{rules_text, square::Square};
use crate::{error::Result, format::Document, grid::Cell, read::patterns};

/// The top-level members that state rules.
#[derive(Default)]
struct Keys(Map<String, Value>);

impl Keys {
    fn raise(&mut self, flag: &str) {
        self.0.insert(flag.into(), true.into());
    }

    fn add(&mut self, key: &str, entry: Value) {
        if let Value::Array(entries) = self.0.entry(key).or_insert(json!([])) {
            entries.push(entry);
        }
    }
}

pub(crate) fn write(document: &Document) -> Result<String> {
    let mut square = Square::of(document, "f-puzzles")?;
    let mut keys = Keys::default();
    write_groups(&mut square, &mut keys);
    let mut negatives = negatives::Negatives::new(&document.rules);
    for (index, rule) in square.clues() {
        if !negatives.take(index, rule) && clues::write(index, rule, &mut square, &mut keys).is_none() {
            return Err(square.refuse_rule(index));
        }
    }
    negatives.write(&mut keys).map_err(|index| square.refuse_rule(index))?;
    let mut file = Map::from_iter([("size".to_owned(), square.size.into())]);
    file.extend(
        ["title", "author"].iter().filter_map(|&key| Some((key.into(), document.meta_text(key)?.into()))),
    );
    file.insert("ruleset".into(), rules_text(document).into());
    let cells: Vec<Value> =
        document.board.cells().map(|cell| write_cell(cell, &square)).collect::<Result<_>>()?;
    file.insert("grid".into(), cells.chunks(square.size.into()).collect());
    file.extend(keys.0);
    file.extend(document.solution.as_ref().map(|solution| ("solution".into(), json!(solution))));
    Ok(Value::from(file).to_string())
}

fn write_groups(square: &mut Square, keys: &mut Keys) {
    for (flag, diagonal) in ["diagonal-", "diagonal+"].into_iter().zip(patterns::diagonals(square.size)) {
        if square.take_groups(&[diagonal]) {
            keys.raise(flag);
        }
    }
    if square.has_usual_boxes() && square.take_groups(&patterns::disjoint_groups(square.size)) {
        keys.raise("disjointgroups");
    }
    for cells in &square.groups {
        keys.add("extraregion", json!({"cells": names(cells)}));
    }
}

fn write_cell(cell: Cell, square: &Square) -> Result<Value> {
    let mut entry = match (square.marks(cell)?, square.document.givens.digit(cell)) {
        (_, Some(given)) => json!({"value": given, "given": true}),
        (Some(marks), None) => json!({"givenPencilMarks": marks.iter().collect::<Vec<_>>()}),
        (None, None) => json!({}),
    };
    if !square.has_usual_boxes() {
        entry["region"] = square.box_number(cell).into();
    }
    Ok(entry)
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}
