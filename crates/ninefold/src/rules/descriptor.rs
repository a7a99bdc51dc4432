//! The descriptor: one row of facts for each kind of rule. Reading, naming, wording, drawing, generating, the
//! foreign formats and the editor all draw on it. Each family's file holds its own rows.

use std::fmt::{self, Display};

use serde_json::{Map, Value};

use super::{Appearance, Recipe, Rule, words::Wording};
use crate::{
    error::Result,
    grid::DigitRange,
    json::reading::{Fields, unknown},
};

/// Reads a rule's keys, other than `type` and the one that names its kind.
type Read = fn(&mut Fields) -> Result<Rule>;

/// A narrower heading, if the puzzle's rules earn one.
type ExactHeading = fn(&[Rule]) -> Option<&'static str>;

/// Rows are statics, and a reference to one is the typed name of its kind.
pub(crate) struct Descriptor {
    /// The rule's `type`.
    pub rule_type: &'static str,
    /// The rule's `kind`, or whatever stands under `kind_key`.
    pub kind: Option<&'static str>,
    pub kind_key: &'static str,
    /// For a kind that the format leaves unnamed, the key whose presence tells it from its type's others.
    pub form: Option<&'static str>,
    /// The first `format_version` that has it.
    pub version: u64,
    pub read: Read,
    /// As in "the thermometer from r1c1 to r1c4".
    pub noun: &'static str,
    /// The variant that it makes. Houses and regions have none: they are named for the pattern that they
    /// form.
    pub heading: &'static str,
    pub exact_heading: Option<ExactHeading>,
    /// The rule as a player is told it. The family fills in each `{name}`.
    pub sentence: &'static str,
    /// For a kind that lowers to pairs, what completes "the two digits …", unless a [`super::PairOp`] says
    /// it.
    pub predicate: Option<&'static str>,
    pub gesture: Gesture,
    /// The keys that the gesture fills, where they are not [its usual ones](Gesture::usual_keys).
    pub cell_keys: &'static [&'static str],
    /// How many cells the gesture takes, if that is fixed or customary. Of groups, the least number.
    pub takes: Option<u8>,
    /// The key of a kind without which a puzzle cannot have it.
    pub needs: Option<&'static str>,
    pub parameters: &'static [Parameter],
    /// Whether its meaning depends on where the puzzle's boxes are.
    pub needs_boxes: bool,
    pub look: Appearance,
    /// Whether players know the rule from its picture, so that a drawing needs no caption for it.
    pub is_self_evident: bool,
    /// How the generator places it, if it does.
    pub recipe: Option<Recipe>,
    pub variants: &'static [NamedVariant],
    /// Its keys in f-puzzles. It is written under the first.
    pub fpuzzles: &'static [&'static str],
    /// What tells it from kinds of the same shape in f-puzzles and SudokuPad, which show no samples.
    pub legend: Option<&'static str>,
    /// Its constraints in Interactive Sudoku Solver, with any fixed first argument after a `~`. It is written under the
    /// first, unless its first parameter is a choice: then there is a name for each value.
    pub iss: &'static [&'static str],
    pub phrases: Option<Phrases>,
}

impl Descriptor {
    /// The base of a row whose rules have no `kind`.
    pub(super) const fn of_type(rule_type: &'static str, read: Read) -> Self {
        Self {
            rule_type,
            kind: None,
            kind_key: "kind",
            form: None,
            version: 1,
            read,
            noun: "",
            heading: "",
            exact_heading: None,
            sentence: "",
            predicate: None,
            gesture: Gesture::Switch,
            cell_keys: &[],
            takes: None,
            needs: None,
            parameters: &[],
            needs_boxes: false,
            look: Appearance::Caption,
            is_self_evident: false,
            recipe: None,
            variants: &[],
            fpuzzles: &[],
            legend: None,
            iss: &[],
            phrases: None,
        }
    }

    pub(super) const fn of_kind(rule_type: &'static str, kind: &'static str, read: Read) -> Self {
        Self { kind: Some(kind), ..Self::of_type(rule_type, read) }
    }

    /// A name that no other row has, such as `cage` or `line:thermo`.
    pub fn key(&self) -> String {
        match self.kind.or(self.form) {
            Some(name) => format!("{}:{name}", self.rule_type),
            None => self.rule_type.into(),
        }
    }

    /// The `kind`, or the `type` of a rule that has none.
    pub const fn name(&self) -> &'static str {
        match self.kind {
            Some(kind) => kind,
            None => self.rule_type,
        }
    }

    /// The members that name the kind in a file.
    pub fn entry(&self) -> Map<String, Value> {
        let kind = self.kind.map(|kind| (self.kind_key, kind));
        [("type", self.rule_type)]
            .into_iter()
            .chain(kind)
            .map(|(key, name)| (key.into(), name.into()))
            .collect()
    }

    /// The parameter that is a plain number, if there is one, and its least value.
    pub fn number(&self) -> Option<(&'static Parameter, u64)> {
        self.parameters.iter().find_map(|parameter| {
            let ParameterType::Number { least } = parameter.value_type else { return None };
            Some((parameter, least))
        })
    }

    pub(super) fn wording(&self, fillings: Fillings) -> Wording {
        Wording::new(self.heading, fill(self.sentence, fillings))
    }

    /// Reads the key that names a kind, and gives the index of that kind among `rows`, which are of one type.
    pub(super) fn read_kind(rows: &[&Self], fields: &mut Fields) -> Result<usize> {
        let key = rows[0].kind_key;
        let name = fields.name(key)?;
        rows.iter().position(|row| row.kind == Some(name)).ok_or_else(|| {
            let known: Vec<_> = rows.iter().filter_map(|row| row.kind).collect();
            unknown(if key == "kind" { key } else { "sort of clue" }, name, &known).under(key)
        })
    }
}

impl PartialEq for Descriptor {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.key())
    }
}

pub(super) type Fillings<'a> = &'a [(&'a str, &'a dyn Display)];

/// Puts each filling in the place of its `{name}`.
pub(super) fn fill(text: &str, fillings: Fillings) -> String {
    let put = |text: String, (name, filling): &(&str, &dyn Display)| {
        text.replace(&format!("{{{name}}}"), &filling.to_string())
    };
    fillings.iter().fold(text.into(), put)
}

/// What a setter points at to place a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Gesture {
    /// Nothing: the rule holds on the whole board, or in its `area`.
    Switch,
    /// A grid's top-left cell.
    Origin,
    Cells,
    /// Cells whose order matters, which need not touch.
    Sequence,
    /// Several sets of cells.
    Groups,
    /// One cell, and then a set.
    Source,
    Pairs,
    /// Touching cells, in order.
    Path,
    /// A bulb, and paths from it.
    Arrow,
    /// The side that two cells share.
    Edge,
    /// The point where four cells meet.
    Corner,
    /// A row or column, from outside.
    Ray,
    /// A row, column or diagonal, from outside.
    Diagonal,
    /// Cells in order, for the names in an expression.
    Stamp,
}

impl Gesture {
    pub fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Switch => &[],
            Self::Origin => &["origin"],
            Self::Groups => &["regions"],
            Self::Source => &["source", "cells"],
            Self::Pairs => &["pairs"],
            Self::Arrow => &["bulb", "lines"],
            Self::Ray | Self::Diagonal => &["cells", "side"],
            Self::Cells | Self::Sequence | Self::Path | Self::Edge | Self::Corner | Self::Stamp => &["cells"],
        }
    }
}

/// A key of a rule, other than its type, its kind and its cells.
#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub key: &'static str,
    pub value_type: ParameterType,
    pub is_optional: bool,
    /// The customary value for these digits.
    pub default: Option<fn(DigitRange) -> Value>,
    /// As JSON, what an editor begins with where no value is customary.
    pub start: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParameterType {
    Number {
        least: u64,
    },
    Digit,
    Digits,
    /// Three lists of digits.
    Groups,
    Choice(&'static [&'static str]),
    /// Any of the names.
    Choices(&'static [&'static str]),
    /// The name of a [`super::PairOp`].
    PairOp,
    Flag,
    Text,
    Expression,
    Cells,
    /// The height and width of a box.
    Shape,
    /// A value with a structure of its own, such as the rows of a table.
    Json,
}

impl Parameter {
    pub(super) const fn new(key: &'static str, value_type: ParameterType) -> Self {
        Self { key, value_type, is_optional: false, default: None, start: None }
    }

    pub(super) const fn number(key: &'static str, least: u64) -> Self {
        Self::new(key, ParameterType::Number { least })
    }

    pub(super) const fn json(key: &'static str, start: &'static str) -> Self {
        Self::new(key, ParameterType::Json).starting(start)
    }

    pub(super) const fn starting(self, json: &'static str) -> Self {
        Self { start: Some(json), ..self }
    }

    pub(super) const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub(super) const fn usually(self, default: fn(DigitRange) -> Value) -> Self {
        Self { default: Some(default), ..self }
    }

    pub fn default_for(&self, digits: DigitRange) -> Option<Value> {
        self.default.map(|default| default(digits))
    }
}

/// A name by which the generator is asked for a kind.
pub(crate) struct NamedVariant {
    pub name: &'static str,
    pub title: &'static str,
    /// Whether every clue that is true is shown, with the negative rule.
    pub shows_all: bool,
}

impl NamedVariant {
    pub(super) const fn some(name: &'static str, title: &'static str) -> Self {
        Self { name, title, shows_all: false }
    }

    pub(super) const fn all(name: &'static str, title: &'static str) -> Self {
        Self { name, title, shows_all: true }
    }
}

/// How setters customarily word a kind, in the pattern notation of the reader of rules texts. A phrase may
/// say less than its rule does, but never more or something else.
pub(crate) struct Phrases {
    /// What the puzzle must have besides a rule of this kind.
    pub also_needs: &'static str,
    /// A heading at the start of a sentence, or the name in "… rules apply".
    pub name: &'static str,
    /// Clauses that stand alone.
    pub statement: &'static str,
    /// Clauses that hold only straight after a statement, such as "and may repeat".
    pub sequel: &'static str,
    /// Words anywhere in a clause that suggest the rule for a drawing. They account for nothing.
    pub cue: &'static str,
}

impl Phrases {
    /// The pattern `!` matches nothing.
    pub(super) const NONE: Self = Self { also_needs: "", name: "!", statement: "!", sequel: "!", cue: "!" };
}
