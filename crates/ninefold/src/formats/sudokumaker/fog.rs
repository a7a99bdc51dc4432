//! SudokuMaker's fog: the cells that show at first, and what a right digit clears.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::places;
use crate::{
    error::Result,
    formats::import::{fog::Fog, lenient::member},
    grid::{Board, Cell},
    json::reading,
};

pub(super) const FOG: u64 = 4000;
pub(super) const CLEARING: u64 = 4001;

/// Whether a digit clears the cell so many rows and columns away, by the number of its pattern.
const PATTERNS: [fn(i32, i32) -> bool; 6] = [
    |down, across| down + across == 0,
    |down, across| down + across == 1,
    |down, across| down * across == 1,
    |down, across| down * across == 2,
    |down, _| down == 0,
    |_, across| across == 0,
];

pub(super) fn read(entries: &[&Value], board: &Board) -> Result<Option<Fog>> {
    let of_type = |number: u64| entries.iter().filter(move |entry| entry["type"] == number);
    let cells = |entry: &Value, key: &str| -> Result<BTreeSet<Cell>> {
        Ok(member(entry, key, |cells| places::cells(cells, board))?.into_iter().flatten().collect())
    };
    let mut fog = Fog::default();
    for entry in of_type(FOG) {
        fog.lit.extend(cells(entry, "cells")?);
    }
    if let Some(entry) = of_type(CLEARING).next() {
        let list = |key| member(entry, key, reading::array).map(Option::unwrap_or_default);
        let mut effects = BTreeMap::<Option<&str>, BTreeSet<Cell>>::new();
        for effect in list("effects")? {
            effects.entry(effect["label"].as_str()).or_default().extend(cells(effect, "cells")?);
        }
        for trigger in list("triggers")? {
            let light = effects.get(&trigger["label"].as_str()).cloned().unwrap_or_default();
            fog.trigger(cells(trigger, "cells")?, light);
        }
        let (numbers, overridden) = (list("patterns")?, cells(entry, "overrides")?);
        let patterns = (0..PATTERNS.len()).filter(|&at| numbers.iter().any(|number| *number == at));
        let patterns = Vec::from_iter(patterns.map(|at| PATTERNS[at]));
        for cell in board.cells().filter(|cell| !overridden.contains(cell)) {
            let is_cleared = |&other: &Cell| {
                let (down, across) = cell.step_to(other);
                patterns.iter().any(|clears| clears(down.abs(), across.abs()))
            };
            fog.trigger([cell].into(), board.cells().filter(is_cleared).collect());
        }
    }
    Ok(of_type(FOG).next().map(|_| fog))
}
