//! The constraint text of the Interactive Sudoku Solver: `.Name~argument~argument`, over and over.

mod automata;
mod constraints;
mod general;
mod layout;
pub(crate) mod pairs;
mod places;
mod replicate;
mod syntax;
mod words;

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub(crate) use self::{constraints::little_killer, layout::boxes};
use self::{
    layout::Layout,
    places::Places,
    syntax::Constraint,
    words::{digits, unexpected},
};
use crate::{
    error::{Error, Result},
    formats::import::{Imported, builder::Import, not_read},
    grid::Digits,
};

/// The longest text of one puzzle.
pub(crate) const MAX_TEXT: usize = 1 << 20;

/// Whether the text opens with constraints' names and a `~`, as a line of cells with a comment does not.
pub(crate) fn has_arguments(text: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '.' | ' ');
    text.starts_with('.') && text.trim_start_matches(is_name).starts_with('~')
}

/// Reads text without comments. Errors carry their line in it.
pub(crate) fn read(text: &str) -> Result<Imported> {
    if text.len() > MAX_TEXT {
        return Err(Error::unsupported(format!(
            "this ISS text is longer than the limit of {} MiB",
            MAX_TEXT >> 20
        )));
    }
    let mut all = syntax::parse(text)?;
    let (layout, mut import) = Layout::read(&all)?;
    let mut places = Places::declared(&all, &import.board)?;
    if let Some(rule) = all.iter().find(|rule| rule.name == "Doppelganger").filter(|_| text.contains("~DG")) {
        import.place = rule.place();
        places.add_lacking_digits(&layout.boxes, &mut import)?;
    }
    all.retain(|constraint| !Layout::NAMES.contains(&constraint.name.as_str()) && constraint.name != "Var");
    replicate::expand(&mut all, &places)?;
    let mut reader = Reader { layout, places, import };
    reader.read_all(all, false)?;
    let Reader { places, mut import, .. } = reader;
    places.declare(&mut import)?;
    import.finish()
}

/// Unlike `json!`, it does not copy the members.
fn compound(kind: &str, members: Vec<Value>) -> Value {
    Value::from_iter([("type", Value::from(kind)), ("rules", members.into())])
}

struct Reader {
    layout: Layout,
    places: Places,
    import: Import,
}

impl Reader {
    /// Constraints that hold together: in the puzzle, or in one branch of an `Or`.
    fn read_all(&mut self, all: Vec<Constraint>, is_branch: bool) -> Result<()> {
        for constraint in syntax::conjunction(all) {
            let (place, arguments) = (constraint.place(), constraint.words());
            self.import.place = place.clone();
            let outcome = match constraint.name.as_str() {
                "Or" => {
                    let rules = self.read_branches(constraint.children)?;
                    self.import.place = place.clone();
                    self.import.wrap(compound("any_of", rules))
                }
                name if self.places.reads_shifted_labels(name, &arguments) => Err(not_read(
                    "ISS",
                    &format!("{name} on region labels with digits that do not start at 1"),
                )),
                "" | "Given" => self.read_givens(&arguments, is_branch),
                name => match general::read(name, &arguments, &self.places) {
                    Ok(Some(rules)) => rules.into_iter().try_for_each(|rule| self.import.rule(rule)),
                    Ok(None) => constraints::read(name, &arguments, &self.layout, &mut self.import),
                    Err(error) => Err(error),
                },
            };
            outcome.map_err(|error| place.locate(error))?;
        }
        Ok(())
    }

    fn read_branches(&mut self, children: Vec<Constraint>) -> Result<Vec<Value>> {
        let read = |child| {
            let first = self.import.rules.len();
            self.read_all(vec![child], true)?;
            self.import.rule_places.truncate(first);
            let mut rules = self.import.rules.split_off(first);
            // A rule in a branch has no label.
            rules.iter_mut().filter_map(Value::as_object_mut).for_each(|rule| _ = rule.shift_remove("label"));
            Ok(match <[Value; 1]>::try_from(rules) {
                Ok([rule]) => rule,
                Err(rules) => compound("all_of", rules),
            })
        };
        children.into_iter().flat_map(Constraint::alternatives).map(read).collect()
    }

    fn read_givens(&mut self, givens: &[&str], is_branch: bool) -> Result<()> {
        let mut limited = BTreeMap::<Digits, Vec<String>>::new();
        for given in givens {
            if let Some((digits, item)) = self.read_given(given, is_branch)? {
                limited.entry(digits).or_default().push(item);
            }
        }
        let range = self.import.board.range();
        let rule = |(digits, items)| automata::one_of(range.digits_of(digits), items);
        limited.into_iter().map(rule).try_for_each(|rule| self.import.rule(rule))
    }

    /// Returns a hidden item and its values, if it takes a rule to limit it to them.
    fn read_given(&mut self, given: &str, is_branch: bool) -> Result<Option<(Digits, String)>> {
        let (name, values) =
            given.split_once('_').ok_or_else(|| unexpected("a given such as R4C7_5", given))?;
        let (place, import) = (self.places.find(name)?, &mut self.import);
        let values = digits(values, &import.board)?;
        let range = import.board.range();
        let digits = range.set_of(values.iter().copied());
        let cell = match self.places.cell(place) {
            Some(cell) if is_branch => {
                let rule = json!({"type": "cell", "kind": "set", "values": values, "cells": [cell]});
                return import.rule(rule).map(|()| None);
            }
            Some(cell) => cell,
            None if !is_branch && self.places.narrow(place, digits) => return Ok(None),
            None => return Ok(Some((digits, self.places.item(place)))),
        };
        let position = import.board.position(cell);
        match (digits.single(), import.givens[position]) {
            (None, _) => import.restrict(cell, digits),
            (Some(digit), earlier) if earlier == 0 || earlier == digit => import.givens[position] = digit,
            (Some(index), earlier) => {
                let [earlier, digit] = [earlier, index].map(|index| range.digit(index));
                return Err(Error::invalid(format!("{cell} is given as both {earlier} and {digit}"))
                    .with_fix("if these are several puzzles, start each on a new line with its .Shape"));
            }
        }
        Ok(None)
    }
}
