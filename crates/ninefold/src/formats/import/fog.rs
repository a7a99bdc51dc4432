//! Fog, as the setting tools state it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::lenient::{is_absent, with};
use crate::grid::{Board, Cell};

/// The triggers that are kept. A board of 32×32 has room for four on each cell.
const MAX_TRIGGERS: usize = 4096;

#[derive(Default)]
pub(crate) struct Fog {
    pub lit: BTreeSet<Cell>,
    triggers: Vec<[BTreeSet<Cell>; 2]>,
}

impl Fog {
    /// A trigger with no cell on the board can never be met, so what it lights shows from the start.
    pub fn trigger(&mut self, when: BTreeSet<Cell>, light: BTreeSet<Cell>) {
        if when.is_empty() || self.triggers.len() == MAX_TRIGGERS {
            self.lit.extend(light);
        } else if !light.is_empty() {
            self.triggers.push([when, light]);
        }
    }

    pub(super) fn rule(&self) -> Value {
        let triggers = self.triggers.iter().map(|[when, light]| json!({"when": when, "light": light}));
        let triggers = Some(Vec::from_iter(triggers)).filter(|all| !all.is_empty());
        with(json!({"type": "fog", "lit": self.lit}), "triggers", triggers)
    }

    /// The fog of an f-puzzles or SudokuPad file, if it has any. `margin` is the rows and columns before the board.
    pub fn read(source: &Value, margin: [u16; 2], board: &Board) -> Option<Self> {
        let on_board = |places: Vec<Place>| -> BTreeSet<Cell> {
            let cell = |(row, col): Place| {
                board.step(Cell::new(0, 0), (row - i32::from(margin[0]), col - i32::from(margin[1])))
            };
            places.into_iter().filter_map(cell).collect()
        };
        let list = |key: &str| source[key].as_array().into_iter().flatten();
        let (mut lights, mut lamps) = (vec![places(&source["foglight"])], places(&source["fogofwar"]));
        for cage in ["cages", "cage", "killercage"].into_iter().flat_map(list) {
            match label(cage).as_str() {
                "fow" => lamps.extend(places(&cage["cells"])),
                label if label.starts_with("foglight") => {
                    lights.push([places(&cage["cells"]), named(label)].concat());
                }
                _ => {}
            }
        }
        let triggers = Vec::from_iter(list("triggereffect").filter(|trigger| is_fog_trigger(trigger)));
        // SudokuPad takes even an empty list for fog, but f-puzzles writes one in every file.
        let has_list =
            !is_absent(&source["foglight"]) || source["foglight"].is_array() && source["grid"].is_null();
        if !has_list && lights.len() == 1 && lamps.is_empty() && triggers.is_empty() {
            return None;
        }
        let around = |(row, col): Place| (0..9).map(move |at| (row + at / 3 - 1, col + at % 3 - 1));
        lights.push(lamps.into_iter().flat_map(around).collect());
        let mut fog = Self { lit: on_board(lights.concat()), triggers: Vec::new() };
        for trigger in triggers {
            let [when, light] = [&trigger["trigger"]["cell"], &trigger["effect"]["cells"]].map(places);
            fog.trigger(on_board(when), on_board(light));
        }
        Some(fog)
    }
}

fn label(cage: &Value) -> String {
    cage["value"].as_str().unwrap_or_default().trim().to_lowercase()
}

pub(super) fn is_light(cage: &Value) -> bool {
    let label = label(cage);
    label == "fow" || label.starts_with("foglight")
}

pub(super) fn is_fog_trigger(trigger: &Value) -> bool {
    trigger["effect"]["type"].as_str().is_some_and(|kind| kind.contains("fog"))
}

/// A row and a column, from 1.
type Place = (i32, i32);

/// Names of cells, or pairs of numbers that count from 0, in any nesting.
fn places(value: &Value) -> Vec<Place> {
    let number = |at: usize| Some(i32::from(u8::try_from(value[at].as_u64()?).ok()?) + 1);
    match value {
        Value::String(names) => named(&names.to_lowercase()),
        Value::Array(items) => number(0)
            .zip(number(1))
            .map_or_else(|| items.iter().flat_map(places).collect(), |place| vec![place]),
        _ => Vec::new(),
    }
}

/// The cells of a text such as `r1c1r2c2,r4c4-r5c6`, in which a dash spans a rectangle.
fn named(text: &str) -> Vec<Place> {
    let (mut places, mut corner) = (BTreeSet::new(), None);
    for name in text.split('r') {
        let number = |text: &str| {
            let figures = text.split(|symbol: char| !symbol.is_ascii_digit()).next()?;
            figures.parse().ok().filter(|number| (1..=64).contains(number))
        };
        let Some((row, col)) = name.split_once('c').and_then(|(row, col)| number(row).zip(number(col)))
        else {
            continue;
        };
        let (first_row, first_col): Place = corner.take().unwrap_or((row, col));
        for row in row.min(first_row)..=row.max(first_row) {
            places.extend((col.min(first_col)..=col.max(first_col)).map(|col| (row, col)));
        }
        // Each rectangle costs its area, so only a short text may have them.
        corner = (name.ends_with('-') && text.len() < 1000).then_some((row, col));
    }
    places.into_iter().collect()
}
