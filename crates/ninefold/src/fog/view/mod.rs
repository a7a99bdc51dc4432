//! A puzzle as it shows: the rules and givens that are lit, and what can be told from the lit part of a clue.
//!
//! The view is made by editing the document's JSON, so it is a puzzle like any other, and whatever is said of it
//! can name nothing that is hidden.

mod cages;
mod lines;

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    document::{Document, Light},
    error::Result,
    grid::Cell,
    rules::{Measure, Named, NamedKind, NegativeOf, Rule, Sketch},
};

pub(crate) struct View {
    pub document: Document,
    /// For each of its rules, the index of the puzzle's rule that it is, or is part of.
    pub origins: Vec<usize>,
}

impl View {
    pub fn of(whole: &Document, light: &Light) -> Result<Self> {
        let board = &whole.board;
        let givens = board
            .fill(|at| whole.givens.entries()[at].filter(|_| light.shows(board.cell_at(at))).unwrap_or(0));
        let mut lit =
            Document { givens, solution: None, meta: None, decorations: None, ext: None, ..whole.clone() };
        lit.candidates.retain(|&cell, _| light.shows(cell));
        lit.placed.retain(|&cell, _| light.shows(cell));
        let mut value = lit.to_value();
        let (mut origins, mut rules) = (Vec::new(), Vec::new());
        for index in 0..whole.rules.len() {
            let parts = Sight { whole, light, entry: value["rules"][index].take() }.parts(index);
            origins.extend(parts.iter().map(|_| index));
            rules.extend(parts);
        }
        value["rules"] = rules.into();
        Ok(Self { document: Document::read(&value)?, origins })
    }
}

struct Sight<'a> {
    whole: &'a Document,
    light: &'a Light,
    /// The rule as it is written.
    entry: Value,
}

impl Sight<'_> {
    /// The rules that stand for the one at this index.
    fn parts(mut self, index: usize) -> Vec<Value> {
        let rule = &self.whole.rules[index];
        match rule {
            Rule::Fog(_) => Vec::new(),
            Rule::Negative(negative) if negative.of != NegativeOf::Rossini && !self.light.is_whole() => {
                let area = rule.scope(&self.whole.board);
                let rim = negative.absent_edge().map_or_else(Vec::new, |_| self.on_rim(&area));
                [self.on_lit("area", area), rim].concat()
            }
            Rule::YinYang(_) => {
                for key in ["shaded", "unshaded"] {
                    self.keep_lit(key);
                }
                vec![self.entry]
            }
            _ if self.light.shows_rule(self.whole, index) => vec![self.entry],
            Rule::Cell(clue) => self.on_lit("cells", clue.cells.clone()),
            Rule::DivisionClue(clue) if !matches!(clue.measure, Measure::Differ | Measure::Same) => {
                self.on_lit("cells", clue.cells.clone())
            }
            Rule::Named(named) => self.of_named(named),
            Rule::Cage(cage) => self.of_cage(cage),
            Rule::Region(region) => {
                self.patches(&region.cells, false).iter().filter_map(|cells| distinct(cells)).collect()
            }
            Rule::Line(line) => self.of_line(line),
            Rule::Arrow(arrow) => self.of_arrow(arrow),
            Rule::Custom(custom) => {
                custom.separate_parts().map_or_else(Vec::new, |name| self.of_lists(name, custom.sketch))
            }
            _ => Vec::new(),
        }
    }

    fn with(&self, key: &str, value: Value) -> Value {
        let mut entry = self.entry.clone();
        entry[key] = value;
        entry
    }

    /// Whether every cell in a name or a list is lit.
    fn shows(&self, cells: &Value) -> bool {
        match cells {
            Value::Array(list) => list.iter().all(|item| self.shows(item)),
            name => {
                name.as_str().and_then(|name| name.parse().ok()).is_some_and(|cell| self.light.shows(cell))
            }
        }
    }

    fn lit_among(&self, list: &Value) -> Vec<Value> {
        list.as_array().into_iter().flatten().filter(|item| self.shows(item)).cloned().collect()
    }

    fn keep_lit(&mut self, key: &str) {
        let lit = self.lit_among(&self.entry[key]);
        if let Some(members) = self.entry.as_object_mut() {
            members.shift_remove(key);
            members.extend((!lit.is_empty()).then(|| (key.to_owned(), Value::from(lit))));
        }
    }

    fn on_lit(&self, key: &str, mut cells: Vec<Cell>) -> Vec<Value> {
        cells.retain(|&cell| self.light.shows(cell));
        if cells.is_empty() { Vec::new() } else { vec![self.with(key, json!(cells))] }
    }

    /// A negative on the sides between lit and fogged cells, where a mark would show.
    fn on_rim(&self, area: &[Cell]) -> Vec<Value> {
        let around = |&cell: &Cell| {
            let fogged = self.sides(cell).filter(|side| !self.light.shows(*side) && area.contains(side));
            let star = BTreeSet::from_iter(fogged.chain([cell]));
            (star.len() > 1).then(|| self.with("area", json!(star)))
        };
        area.iter().filter(|&&cell| self.light.shows(cell)).filter_map(around).collect()
    }

    /// A `custom` rule that holds for `each` of several lists or cells, on those that are lit.
    fn of_lists(&self, each: &str, sketch: Option<Sketch>) -> Vec<Value> {
        let mut cells = self.entry["cells"].clone();
        let is_dot = |list: &Value| {
            sketch == Some(Sketch::Dot)
                && Vec::deserialize(list).is_ok_and(|cells| self.light.shows_dots(&cells))
        };
        let lists = cells[each].take();
        let lit = lists.as_array().into_iter().flatten().filter(|list| self.shows(list) || is_dot(list));
        let lit = Vec::from_iter(lit.cloned());
        let mut others = cells.as_object().into_iter().flatten().filter(|(name, _)| *name != each);
        let is_known = !lit.is_empty() && others.all(|(_, list)| self.shows(list));
        cells[each] = lit.into();
        if is_known { vec![self.with("cells", cells)] } else { Vec::new() }
    }

    fn sides(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .filter_map(move |step| self.whole.board.step(cell, step))
    }

    /// Marks that each stand alone, and a cage whose ban holds on any part of it.
    fn of_named(&self, named: &Named) -> Vec<Value> {
        match named.kind {
            NamedKind::ColumnIndex | NamedKind::RowIndex | NamedKind::Friendly => {
                self.on_lit("cells", named.cells.clone())
            }
            NamedKind::RellikCage => {
                let of_patch = |patch: Vec<Cell>| match self.has_label(&patch, &named.cells) {
                    true => Some(self.with("cells", json!(patch))),
                    false => distinct(&patch),
                };
                self.patches(&named.cells, true).into_iter().filter_map(of_patch).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn distinct(cells: &[Cell]) -> Option<Value> {
    (cells.len() > 1).then(|| json!({"type": "cage", "cells": cells}))
}

fn custom(cells: Value, holds: &str, label: &str) -> Value {
    json!({"type": "custom", "cells": cells, "holds": holds, "label": label})
}
