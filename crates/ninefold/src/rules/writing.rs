//! Serialises a rule's keys, either as the file states them or in the normal form that the fingerprint hashes.

use serde_json::{Map, Value};

use super::{Area, Side, shape};
use crate::grid::{Cell, DigitRange};

#[rustfmt::skip]
const KEY_ORDER: [&str; 31] = [
    "type", "kind", "of", "op", "params", "color", "letter", "value", "sum", "split", "values", "digits",
    "groups", "each", "counts", "arrow", "box", "where", "within", "area", "closed", "side", "origin",
    "source", "bulb", "lines", "cells", "regions", "segments", "pairs", "except",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Every list keeps its order.
    Canonical,
    /// Sets of cells are sorted and areas are spelled out.
    Fingerprint,
}

pub(crate) struct Writer {
    form: Form,
    /// The puzzle's digits, on which some defaults depend.
    pub digits: DigitRange,
    members: Vec<(&'static str, Value)>,
}

impl Writer {
    pub fn new(form: Form, digits: DigitRange) -> Self {
        Self { form, digits, members: Vec::new() }
    }

    /// The members in canonical order. Keys without a rank (`allowed`) come last.
    pub fn finish(mut self) -> Map<String, Value> {
        let rank = |key| KEY_ORDER.iter().position(|&known| known == key).unwrap_or(KEY_ORDER.len());
        self.members.sort_by_key(|&(key, _)| rank(key));
        self.members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    /// An object within the rule, in the same form.
    pub(super) fn nested(&self, write: impl FnOnce(&mut Self)) -> Value {
        let mut out = Self::new(self.form, self.digits);
        write(&mut out);
        out.finish().into()
    }

    pub(super) fn put(&mut self, key: &'static str, value: impl Into<Value>) -> &mut Self {
        self.members.push((key, value.into()));
        self
    }

    pub(super) fn optional(&mut self, key: &'static str, value: Option<impl Into<Value>>) -> &mut Self {
        self.members.extend(value.map(|value| (key, value.into())));
        self
    }

    /// A key that carries no meaning, and so stays out of the fingerprint.
    pub(super) fn unhashed(&mut self, key: &'static str, value: Option<impl Into<Value>>) -> &mut Self {
        self.optional(key, value.filter(|_| self.form == Form::Canonical))
    }

    pub(super) fn cell(&mut self, key: &'static str, cell: Cell) -> &mut Self {
        self.put(key, cell.to_string())
    }

    /// Cells whose order is part of the rule.
    pub(super) fn sequence(&mut self, key: &'static str, cells: &[Cell]) -> &mut Self {
        self.put(key, names(cells))
    }

    pub(super) fn sequences<L: AsRef<[Cell]>>(&mut self, key: &'static str, lists: &[L]) -> &mut Self {
        self.put(key, lists.iter().map(|cells| names(cells.as_ref())).collect::<Value>())
    }

    /// `cells`, in an order that means nothing.
    pub(super) fn set(&mut self, cells: &[Cell]) -> &mut Self {
        match self.form {
            Form::Canonical => self.sequence("cells", cells),
            Form::Fingerprint => self.sequence("cells", &shape::sorted(cells)),
        }
    }

    /// `cells` and `side` of an outside clue, or with no side a set of `cells`.
    pub(super) fn ray_or_set(&mut self, side: Option<Side>, cells: &[Cell]) -> &mut Self {
        match side {
            Some(side) => self.put("side", side.name()).sequence("cells", cells),
            None => self.set(cells),
        }
    }

    /// A set of sets of cells.
    pub(super) fn sets<L: AsRef<[Cell]>>(&mut self, key: &'static str, lists: &[L]) -> &mut Self {
        if self.form == Form::Canonical {
            return self.sequences(key, lists);
        }
        let mut lists: Vec<_> = lists.iter().map(|cells| shape::sorted(cells.as_ref())).collect();
        lists.sort();
        self.sequences(key, &lists)
    }

    pub(super) fn area(&mut self, area: Option<&Area>) -> &mut Self {
        match (area, self.form) {
            (None, _) => self,
            (Some(area), Form::Fingerprint) => self.set(&area.cells(self.digits.count())),
            (Some(Area::Grid(origin)), Form::Canonical) => self.cell("area", *origin),
            (Some(Area::Cells(cells)), Form::Canonical) => self.sequence("area", cells),
        }
    }
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}
