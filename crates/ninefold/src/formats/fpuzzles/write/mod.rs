//! The JSON of f-puzzles. A key from its extension gets a drawn twin, for the programs that lack the key.

mod clues;
mod legend;
mod negatives;
mod sketch;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use self::{legend::Legend, sketch::Sketch};
use super::read::read;
use crate::{
    document::Document,
    error::Result,
    formats::{
        export::{refuse_unread, rules_text, seal, square::Square},
        patterns,
    },
    grid::Cell,
    rules::Neighbours,
};

/// The program that a file is meant for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// It solves, so each rule needs a key that means it. The words follow that spelling.
    FPuzzles,
    /// It shows, so each rule must look as our words describe it.
    SudokuPad,
}

/// The top-level members that state rules, and what else is gathered rule by rule.
struct Keys {
    viewer: Viewer,
    members: Map<String, Value>,
    colors: BTreeMap<Cell, String>,
    legend: Legend,
    /// The sides, corners and places in the margin that hold a clue.
    spots: BTreeSet<Vec<String>>,
}

impl Keys {
    fn new(viewer: Viewer) -> Self {
        Self {
            viewer,
            members: Map::new(),
            colors: BTreeMap::new(),
            legend: Legend::default(),
            spots: BTreeSet::new(),
        }
    }

    fn raise(&mut self, flag: &str) {
        self.members.insert(flag.into(), true.into());
    }

    fn add(&mut self, key: &str, entry: Value) {
        if let Value::Array(entries) = self.members.entry(key).or_insert(json!([])) {
            entries.push(entry);
        }
    }

    /// Takes a spot for a clue. In SudokuPad a second clue there would hide the first.
    fn claim(&mut self, spot: Vec<String>) -> Option<()> {
        (self.spots.insert(spot) || self.viewer == Viewer::FPuzzles).then_some(())
    }
}

pub(crate) fn write(document: &Document, viewer: Viewer) -> Result<String> {
    let target = match viewer {
        Viewer::FPuzzles => "f-puzzles",
        Viewer::SudokuPad => "SudokuPad's f-puzzles link",
    };
    let has_drawings = document.decorations.as_ref().is_some_and(|drawings| !drawings.is_empty());
    if has_drawings || document.setters_words().is_none() {
        refuse_unread(document, target)?;
    }
    let mut square = Square::of(document, target)?;
    let keys = write_rules(&mut square, viewer)?;
    let mut file = Map::from_iter([("size".to_owned(), square.size.into())]);
    file.extend(
        ["title", "author"].iter().filter_map(|&key| Some((key.into(), document.meta_text(key)?.into()))),
    );
    file.insert("ruleset".into(), "".into());
    let cells: Vec<Value> =
        document.board.cells().map(|cell| write_cell(cell, &square, &keys)).collect::<Result<_>>()?;
    file.insert("grid".into(), cells.chunks(square.size.into()).collect());
    file.extend(keys.members);
    if let Some(message) = document.meta_text("success_message") {
        file.insert("successMessage".into(), message.into());
    }
    let mut file = Value::from(file);
    let respelled = match viewer {
        Viewer::FPuzzles => read(&file).ok(),
        Viewer::SudokuPad => None,
    };
    let words = respelled.as_ref().map_or(document, |read| &read.document).describe().rules_text();
    file["ruleset"] = rules_text(document, &(words + &keys.legend.to_line())).into();
    if let Some(solution) = document.answer_key() {
        file["solution"] = json!(solution);
    }
    Ok(seal::finish(file, document, read))
}

/// Whether the rule holds on the whole board, as a flag would say.
pub(crate) fn is_everywhere(rule: &Neighbours) -> bool {
    rule.within.is_none() && rule.area.is_none() && rule.except.is_empty()
}

fn write_rules(square: &mut Square, viewer: Viewer) -> Result<Keys> {
    let mut keys = Keys::new(viewer);
    write_patterns(square, &mut keys);
    let sketch = if viewer == Viewer::SudokuPad { Sketch::of(square) } else { Sketch::default() };
    for cells in &square.groups {
        let entry = json!({"cells": names(cells)});
        if sketch.has_line_along(cells) {
            // SudokuPad marks repeats in it, and outlines nothing.
            keys.add("cage", json!({"cells": names(cells), "unique": true, "outlineC": "#00000000"}));
        } else if cells.len() == usize::from(square.size) {
            keys.add("extraregion", entry);
        } else {
            // SudokuPad takes an extra region of n cells to add up to 1 + … + n.
            keys.add("killercage", entry);
        }
    }
    let mut negatives = negatives::Negatives::new(&square.document.rules);
    for (index, rule) in square.clues() {
        if !negatives.take(index, rule) && clues::write(index, rule, square, &mut keys).is_none() {
            return Err(square.refuse_rule(index));
        }
    }
    negatives.write(&mut keys).map_err(|index| square.refuse_rule(index))?;
    sketch.write(square.size, &mut keys);
    Ok(keys)
}

fn write_patterns(square: &mut Square, keys: &mut Keys) {
    for (flag, diagonal) in ["diagonal-", "diagonal+"].into_iter().zip(patterns::diagonals(square.size)) {
        if square.take_groups(&[diagonal]) {
            keys.raise(flag);
        }
    }
    if square.has_usual_boxes() && square.take_groups(&patterns::disjoint_groups(square.size)) {
        keys.raise("disjointgroups");
    }
}

fn write_cell(cell: Cell, square: &Square, keys: &Keys) -> Result<Value> {
    let mut entry = json!({});
    match (square.marks(cell)?, square.document.givens.digit(cell)) {
        (_, Some(given)) => entry = json!({"value": given, "given": true}),
        (Some(marks), None) => {
            entry["givenPencilMarks"] = marks.iter().collect();
            // SudokuPad shows only these. A cell's clue has a drawing there instead.
            let shown = match keys.viewer {
                Viewer::FPuzzles => Some(marks),
                Viewer::SudokuPad => square.document.candidates.get(&cell).copied(),
            };
            shown.into_iter().for_each(|marks| entry["centerPencilMarks"] = marks.iter().collect());
        }
        (None, None) => {}
    }
    if let Some(color) = keys.colors.get(&cell) {
        entry["c"] = color.as_str().into();
    }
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
