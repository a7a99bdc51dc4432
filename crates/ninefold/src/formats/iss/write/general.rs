//! The general forms as ISS text, with a `Var` for each unknown and layer.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::names::{label, name};
use crate::{
    formats::iss::{kinds::name_of, nfa},
    grid::{Board, Cell, Declarations, DigitRange, Hidden, Variable},
    rules::{
        Connected, Figure, Language, Regular, Tuple,
        general::{AUTOMATON, REGEX},
    },
};

/// The most cells and variables that ISS takes.
const MAX_CELLS: usize = 1000;

pub(super) struct Variables<'a> {
    pub declared: &'a Declarations,
    pub board: &'a Board,
    pub has_regions: bool,
}

impl Variables<'_> {
    /// Their declarations and values, if those are all digits.
    pub fn declarations(&self) -> Option<String> {
        let Declarations { unknowns, layers } = self.declared;
        let is_digit =
            |value: &i64| u8::try_from(*value).is_ok_and(|value| self.board.range().index(value).is_some());
        let fits = unknowns.values().chain(layers.values()).all(|hidden| hidden.values.iter().all(is_digit));
        if !fits
            || unknowns.len() + (1 + usize::from(self.has_regions) + layers.len()) * self.board.positions()
                > MAX_CELLS
        {
            return None;
        }
        let mut text = String::new();
        let mut items = Vec::new();
        for unknown in unknowns.values() {
            text += &format!(".Var~{}~~1", self.letters(unknown)?);
            items.push(Variable::Unknown(unknown.clone()));
        }
        for layer in layers.values() {
            text += &format!(".Var~{}~~{}x{}", self.letters(layer)?, self.board.rows(), self.board.cols());
            items.extend(self.board.cells().map(|cell: Cell| Variable::Layer(layer.clone(), cell)));
        }
        for item in items {
            let values = item.given().map_or_else(|| item.values(self.board.range()), |given| vec![given]);
            if values.len() < usize::from(self.board.digits()) {
                text += &format!(".~{}{}", self.name(&item)?, joined(&values));
            }
        }
        Some(text)
    }

    /// Three letters that number it. A layer that a rule implies has none.
    fn letters(&self, hidden: &Hidden) -> Option<String> {
        let at = self
            .declared
            .unknowns
            .keys()
            .chain(self.declared.layers.keys())
            .position(|name| *name == hidden.name)?;
        Some(
            [at / 676, at / 26 % 26, at % 26]
                .into_iter()
                .map(|letter| char::from(b'A' + letter as u8))
                .collect(),
        )
    }

    fn name(&self, item: &Variable) -> Option<String> {
        Some(match item {
            Variable::Cell(cell) => name(*cell),
            Variable::Layer(layer, cell) if layer.name == "region" => label(*cell, self.board)?,
            Variable::Layer(layer, cell) if self.board.positions() > 1 => {
                format!("V{}{}", self.letters(layer)?, self.board.position(*cell) + 1)
            }
            Variable::Unknown(hidden) | Variable::Layer(hidden, _) => format!("V{}", self.letters(hidden)?),
        })
    }

    /// The arguments of each rule's constraint.
    pub fn tuple(&self, rule: &Tuple) -> Option<String> {
        let head = match rule {
            Tuple::Different(items) if BTreeSet::from_iter(items).len() < items.len() => return None,
            Tuple::Different(_) | Tuple::Variety { .. } => String::new(),
            Tuple::Sum { weights, .. } if weights.iter().any(|weight| weight.abs() > 100) => return None,
            Tuple::Sum { weights, sum, .. } => format!("~{sum}_={}", joined(weights)),
            Tuple::Same(sets) => format!("~{}", sets.len()),
        };
        rule.items().into_iter().try_fold(head, |text, item| Some(text + "~" + &self.name(item)?))
    }

    pub fn regular(&self, rule: &Regular) -> Option<String> {
        let entry =
            |entry: &Option<Variable>| entry.as_ref().map_or(Some("-".into()), |item| self.name(item));
        let list = |list: &Vec<_>| Some(list.iter().map(entry).collect::<Option<Vec<_>>>()?.join("~"));
        let lists = rule.lists.iter().map(list).collect::<Option<Vec<_>>>()?.join("~~");
        let (digits, has_breaks) = (self.board.range(), rule.lists.iter().flatten().any(Option::is_none));
        Some(match &rule.language {
            Language::Pattern(pattern, _) if is_in_range(pattern, digits) => {
                format!(".{}~{}~{lists}", name_of(&REGEX)?, BASE64_URL_SAFE_NO_PAD.encode(pattern))
            }
            _ => {
                let label = utf8_percent_encode(rule.label.as_deref().unwrap_or_default(), NON_ALPHANUMERIC);
                format!(
                    ".{}~{}~_{label}~{lists}",
                    name_of(&AUTOMATON)?,
                    nfa::encode(&rule.nfa, digits, has_breaks)?
                )
            }
        })
    }

    pub fn connected(&self, rule: &Connected) -> Option<String> {
        let group = rule
            .layer
            .as_ref()
            .map_or(Some(String::new()), |layer| Some(format!("V{}", self.letters(layer)?)))?;
        let size = rule.size.map(|size| format!("~{size}")).unwrap_or_default();
        (rule.figure == Figure::Area).then(|| format!("~{group}~{}{size}", &joined(&rule.values)[1..]))
    }
}

/// Each number after an underscore.
fn joined<'a>(numbers: impl IntoIterator<Item = &'a i64>) -> String {
    numbers.into_iter().map(|number| format!("_{number}")).collect()
}

/// ISS refuses a pattern that names a number which is no digit, and reads a range by its characters' codes.
fn is_in_range(pattern: &str, digits: DigitRange) -> bool {
    let outside_counts = pattern.split(['{', '}']).step_by(2).flat_map(str::chars);
    !pattern.is_empty()
        && outside_counts
            .filter_map(|mark| mark.to_digit(36))
            .all(|digit| digit <= 9 && digits.index(digit as u8).is_some())
}
