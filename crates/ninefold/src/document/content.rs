//! A puzzle file that has been read and found valid.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::{
    grid::{Board, Cell, Declarations, Digits, Grid},
    model::{Builder, Model},
    rules::{self, Geometry, Rule},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Document {
    pub board: Board,
    pub givens: Grid,
    /// A placed digit is here too, as its cell's only candidate, which is how it binds.
    pub candidates: BTreeMap<Cell, Digits>,
    /// The digits' indexes.
    pub placed: BTreeMap<Cell, u8>,
    pub declared: Declarations,
    pub definitions: Map<String, Value>,
    pub rules: Vec<Rule>,
    /// By the index of their rule. Most rules have none.
    pub annotations: BTreeMap<usize, Annotation>,
    /// Only its shape was checked.
    pub solution: Option<Grid>,
    pub schema: Option<String>,
    pub meta: Option<Map<String, Value>>,
    pub decorations: Option<Vec<Value>>,
    pub style: Option<Map<String, Value>>,
    pub ext: Option<Map<String, Value>>,
}

/// The keys of a rule that never affect its meaning. They may hold any JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Annotation {
    pub id: Option<Value>,
    pub label: Option<Value>,
    pub style: Option<Value>,
    /// The definition that a `custom` rule was written with.
    pub definition: Option<String>,
}

impl Document {
    /// The setter's wording, where it may say more than ours: something is unread, or a clue is drawn in the setter's own
    /// way. Otherwise it can only have gone stale.
    pub fn setters_words(&self) -> Option<&str> {
        let is_needed = !self.unread().is_empty()
            || self.annotations.keys().any(|&index| self.is_left_to_decorations(index));
        self.meta_text("rules_text").map(str::trim).filter(|words| is_needed && !words.is_empty())
    }

    /// Whether the rule at this index is not drawn, since decorations show it in the setter's own way.
    pub fn is_left_to_decorations(&self, index: usize) -> bool {
        let style = self.annotations.get(&index).and_then(|annotation| annotation.style.as_ref());
        style.is_some_and(|style| style["opacity"].as_f64() == Some(0.0))
    }

    /// A document with nothing but givens and rules. The caller vouches that they suit each other.
    pub fn new(givens: Grid, digits: u8, rules: Vec<Rule>) -> Self {
        Self {
            board: Board::of(&givens, digits),
            givens,
            candidates: BTreeMap::new(),
            placed: BTreeMap::new(),
            declared: Declarations::default(),
            definitions: Map::new(),
            rules,
            annotations: BTreeMap::new(),
            solution: None,
            schema: None,
            meta: None,
            decorations: None,
            style: None,
            ext: None,
        }
    }

    /// A member of `meta`, if it is a string.
    pub fn meta_text(&self, key: &str) -> Option<&str> {
        self.meta.as_ref()?.get(key)?.as_str()
    }

    /// What the source had that no rule here accounts for, each in words for people.
    pub fn unread(&self) -> Vec<&str> {
        self.meta_list("unread")
    }

    /// The rules that were taken from the source's drawings and words, each in words for people.
    pub fn assumed(&self) -> Vec<&str> {
        self.meta_list("assumed")
    }

    fn meta_list(&self, key: &str) -> Vec<&str> {
        let list = self.meta.as_ref().and_then(|meta| meta.get(key)?.as_array());
        list.into_iter().flatten().filter_map(Value::as_str).collect()
    }

    pub fn has_fog(&self) -> bool {
        self.fog().is_some()
    }

    pub fn fog(&self) -> Option<&rules::Fog> {
        self.rules.iter().find_map(|rule| if let Rule::Fog(fog) = rule { Some(fog) } else { None })
    }

    /// The earliest `format_version` that can state it.
    pub fn version(&self) -> u64 {
        let has_later_keys =
            !self.board.range().is_usual() || !self.placed.is_empty() || !self.declared.is_empty();
        self.rules.iter().map(|rule| rule.descriptor().version).fold(1 + u64::from(has_later_keys), u64::max)
    }

    /// The lists of `candidates` that say more than `placed` does.
    pub fn pencil_marks(&self) -> impl Iterator<Item = (Cell, Digits)> {
        let lists = self.candidates.iter().map(|(&cell, &digits)| (cell, digits));
        lists.filter(|(cell, digits)| self.placed.get(cell).is_none_or(|&placed| !digits.contains(placed)))
    }

    pub fn geometry(&self) -> Geometry<'_> {
        Geometry::new(&self.board, &self.rules)
    }

    pub fn model(&self) -> Model {
        self.lowered(&self.geometry())
    }

    /// The model, after which the fresh `geometry` can read the solver's witnesses.
    pub fn lowered(&self, geometry: &Geometry) -> Model {
        let mut model = Builder::new(self.board.clone());
        for (position, &entry) in self.givens.entries().iter().enumerate() {
            if let Some(given @ 1..) = entry {
                model.restrict(position, Digits::only(given));
            }
        }
        for (&cell, &digits) in &self.candidates {
            model.restrict(self.board.position(cell), digits);
        }
        rules::lower(geometry, &mut model);
        model.finish()
    }
}
