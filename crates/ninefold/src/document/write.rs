//! Writes a document's canonical text, compact or laid out for reading.

use serde_json::{Map, Value, json};

use super::{Document, FORMAT_NAME, declarations, definitions};
use crate::rules::{Form, Reads, Rule, Writer};

impl Document {
    /// The canonical document. Its `Display` form is the compact text.
    pub fn to_value(&self) -> Value {
        let rules = self
            .rules_members(Form::Canonical)
            .enumerate()
            .map(|(index, (_, members))| self.annotated(index, members()));
        let used = self.annotations.values().filter_map(|annotation| annotation.definition.as_ref());
        let definitions = definitions::write(&self.definitions, used);
        let version = self.version().max(1 + u64::from(definitions.is_some()));
        object([
            ("format", Some(FORMAT_NAME.into())),
            ("format_version", Some(version.into())),
            ("$schema", self.schema.clone().map(Value::from)),
            ("meta", self.meta.clone().map(Value::from)),
            ("board", Some(json!({"rows": self.board.rows(), "cols": self.board.cols()}))),
            ("digits", Some(self.board.digits().into())),
            ("lowest_digit", self.lowest_digit_value()),
            ("givens", Some(json!(self.givens))),
            ("placed", self.placed_value()),
            ("solution", self.solution.as_ref().map(|solution| json!(solution))),
            ("candidates", self.candidates_value()),
            ("unknowns", declarations::write(&self.declared.unknowns)),
            ("layers", declarations::write(&self.declared.layers)),
            ("definitions", definitions),
            ("rules", Some(rules.collect())),
            ("decorations", self.decorations.clone().map(Value::from)),
            ("style", self.style.clone().map(Value::from)),
            ("ext", self.ext.clone().map(Value::from)),
        ])
        .into()
    }

    /// The canonical text with a line for each member, board row and rule.
    pub fn to_pretty(&self) -> String {
        let mut text = String::new();
        for (key, value) in self.to_value().as_object().into_iter().flatten() {
            text += if text.is_empty() { "{\"" } else { ",\n \"" };
            text += key;
            text += "\": ";
            match (key.as_str(), value) {
                ("givens" | "solution", Value::Array(entries)) => {
                    write_lines(entries.chunks(self.board.cols().into()), "\n    ", &mut text);
                }
                ("rules", Value::Array(rules)) => write_lines(rules.chunks(1), "\n  ", &mut text),
                _ => write_spaced(value, &mut text),
            }
        }
        text + "}\n"
    }

    pub(super) fn candidates_value(&self) -> Option<Value> {
        let lists = self
            .pencil_marks()
            .map(|(cell, digits)| (cell.to_string(), Value::from_iter(self.board.range().digits_of(digits))));
        Some(lists.collect::<Map<_, _>>()).filter(|lists| !lists.is_empty()).map(Value::from)
    }

    pub(super) fn placed_value(&self) -> Option<Value> {
        let placed =
            self.placed.iter().map(|(cell, &index)| (cell.to_string(), self.board.range().digit(index)));
        (!self.placed.is_empty()).then(|| placed.collect())
    }

    pub(super) fn lowest_digit_value(&self) -> Option<Value> {
        let range = self.board.range();
        (!range.is_usual()).then(|| range.lowest().into())
    }

    /// Each rule, with what writes its members.
    pub(super) fn rules_members(
        &self,
        form: Form,
    ) -> impl Iterator<Item = (&Rule, impl FnOnce() -> Map<String, Value>)> {
        let has_values = self.rules.iter().any(|rule| matches!(rule, Rule::Values(_)));
        self.rules.iter().map(move |rule| {
            (rule, move || {
                let mut out = Writer::new(form, self.board.range());
                rule.write(&mut out);
                let mut members = out.finish();
                members.extend(
                    (has_values && rule.opts_out_of_values())
                        .then(|| ("on".into(), Reads::Digits.name().into())),
                );
                members
            })
        })
    }

    fn annotated(&self, index: usize, mut members: Map<String, Value>) -> Value {
        if let Some(annotation) = self.annotations.get(&index).cloned() {
            members.extend(object([
                ("id", annotation.id),
                ("label", annotation.label),
                ("style", annotation.style),
            ]));
            if let Some((name, definition)) =
                annotation.definition.and_then(|name| self.definitions.get_key_value(&name))
            {
                definitions::fold(&mut members, name, definition);
            }
        }
        members.into()
    }
}

/// The members that are present, in this order.
fn object<const N: usize>(members: [(&str, Option<Value>); N]) -> Map<String, Value> {
    members.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn write_lines<'a>(lines: impl Iterator<Item = &'a [Value]>, line_start: &str, text: &mut String) {
    text.push('[');
    write_separated(lines, ",", text, |line, text| {
        text.push_str(line_start);
        write_separated(line, ", ", text, write_spaced);
    });
    text.push(']');
}

/// One line, with a space after each colon and comma.
fn write_spaced(value: &Value, text: &mut String) {
    match value {
        Value::Array(items) => {
            text.push('[');
            write_separated(items, ", ", text, write_spaced);
            text.push(']');
        }
        Value::Object(members) => {
            text.push('{');
            write_separated(members, ", ", text, |(key, value), text| {
                text.push_str(&format!("{}: ", json!(key)));
                write_spaced(value, text);
            });
            text.push('}');
        }
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => {
            text.push_str(&value.to_string())
        }
    }
}

fn write_separated<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    text: &mut String,
    write: impl Fn(T, &mut String),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push_str(separator);
        }
        write(item, text);
    }
}
