//! Tells whose JSON an object is, and hands it to that program's reader.

use serde_json::Value;

use crate::{
    document::Document,
    error::Result,
    formats::{
        export::seal,
        fpuzzles,
        import::Imported,
        ipuz,
        link::{errors, payload},
        pencilmark, sudokumaker, sudokupad,
    },
    json::parse_json,
};

/// The JSON formats of other programs.
#[derive(Clone, Copy)]
pub(super) enum Dialect {
    FPuzzles,
    SudokuMaker,
    SudokuPad,
    Ipuz,
}

impl Dialect {
    /// Tells an object's format. `shape` gives the first three marks of a member, such as `[[{`.
    pub fn of(shape: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let starts = |key, marks| shape(key).is_some_and(|shape| shape.starts_with(marks));
        if starts("format", "") || starts("format_version", "") {
            None
        } else if starts("version", "\"") && starts("kind", "[") {
            Some(Self::Ipuz)
        } else if starts("formatVersion", "\"") && starts("puzzle", "{") {
            Some(Self::SudokuMaker)
        } else if starts("grid", "[[{") {
            Some(Self::FPuzzles)
        } else {
            (starts("cells", "[[") && !starts("puzzle", "")).then_some(Self::SudokuPad)
        }
    }
}

/// Reads one JSON document of any format.
pub(super) fn read_json(text: &str) -> Result<Imported> {
    let parsed = parse_json(text).or_else(|error| {
        let respelled = is_short_spelling(text).then(|| parse_json(&sudokupad::short::to_json(text)));
        respelled.and_then(Result::ok).ok_or(error)
    });
    read_value(parsed?)
}

/// Whether the text is SudokuPad's object in its short spelling, as it is inside a link.
pub(super) fn is_short_spelling(text: &str) -> bool {
    let starts_bare = text.strip_prefix('{').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    starts_bare && ["ce:[[", "cells:[["].iter().any(|key| text.contains(key))
}

/// Reads the payload of a link.
pub(super) fn read_packed(payload: &str) -> Result<Imported> {
    let text = payload::unpack(payload)?;
    let value = parse_json(&text).or_else(|error| {
        let damaged = || errors::damaged(format_args!("it unpacks to text that is {}", error.cause()));
        let is_limit = error.kind() == crate::ErrorKind::Unsupported;
        parse_json(&sudokupad::short::to_json(&text))
            .map_err(|_| if is_limit { error.clone() } else { damaged() })
    });
    read_value(value?)
}

fn read_value(mut value: Value) -> Result<Imported> {
    let dialect = Dialect::of(|key| value.get(key).map(shape));
    if let Some(document) = dialect.and_then(|_| seal::open(&mut value)) {
        return Ok(document.into());
    }
    match dialect {
        Some(Dialect::FPuzzles) => fpuzzles::read::read(&value),
        Some(Dialect::SudokuPad) => sudokupad::read::read(&value),
        Some(Dialect::SudokuMaker) => sudokumaker::read(&value),
        Some(Dialect::Ipuz) => ipuz::read::read(&value),
        None => Document::read(&value)
            .or_else(|error| pencilmark::read(value).unwrap_or(Err(error)))
            .map(Imported::from),
    }
}

fn shape(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}", items.first().map(shape).unwrap_or_default()),
        Value::Object(_) => "{".into(),
        Value::String(_) => "\"".into(),
        Value::Null | Value::Bool(_) | Value::Number(_) => String::new(),
    }
}
