//! The formats in which other programs state a variant's rules. Each reader translates to a document.

mod drawing;
mod facts;
mod finish;
pub(crate) mod fpuzzles;
mod import;
mod ipuz;
pub(crate) mod iss;
mod later;
mod loose;
mod stored;
pub(crate) mod sudokupad;
mod unread;
mod words;

use serde_json::Value;

use super::Entry;
use crate::{
    Grid, Puzzle,
    document::Document,
    error::{Error, Result},
    formats::link::payload,
    json::parse_json,
};

/// A puzzle, and what its file held besides.
pub(super) struct Imported {
    puzzle: Puzzle,
    progress: Option<Grid>,
    warnings: Vec<String>,
}

impl From<Document> for Imported {
    fn from(document: Document) -> Self {
        Self { puzzle: Puzzle::from_document(document), progress: None, warnings: Vec::new() }
    }
}

pub(super) fn entry(line: u64, imported: Result<Imported>) -> Entry {
    match imported {
        Ok(Imported { puzzle, progress, warnings }) => {
            Entry { progress, warnings, ..Entry::new(line, Ok(puzzle)) }
        }
        Err(error) => Entry::new(line, Err(error)),
    }
}

/// The JSON formats of other programs.
#[derive(Clone, Copy)]
pub(super) enum Dialect {
    FPuzzles,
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
        let damaged = || payload::damaged(format_args!("it unpacks to text that is {}", error.cause()));
        let is_limit = error.kind() == crate::ErrorKind::Unsupported;
        parse_json(&sudokupad::short::to_json(&text))
            .map_err(|_| if is_limit { error.clone() } else { damaged() })
    });
    read_value(value?)
}

fn read_value(mut value: Value) -> Result<Imported> {
    let dialect = Dialect::of(|key| value.get(key).map(shape));
    if let Some(document) = dialect.and_then(|_| crate::exchange::seal::open(&mut value)) {
        return Ok(document.into());
    }
    match dialect {
        Some(Dialect::FPuzzles) => fpuzzles::read(&value),
        Some(Dialect::SudokuPad) => sudokupad::read(&value),
        Some(Dialect::Ipuz) => ipuz::read(&value),
        None => Document::read(&value)
            .or_else(|error| later::read(value).unwrap_or(Err(error)))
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

/// Refuses a constraint that has no exact counterpart here.
fn not_read(format: &str, name: &str) -> Error {
    let name = crate::json::reading::quoted(name);
    Error::unsupported(format!("the {format} constraint {name} is not one that ninefold reads"))
        .with_fix("state it in a sudoku-puzzle document, or remove it if it has no bearing on the solution")
}
