//! Values as other programs write them: a number may be a string, and anything empty is absent.

use serde_json::Value;

use crate::{
    error::Result,
    grid::Board,
    json::{reading, reading::expected},
};

pub(crate) fn is_absent(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(_) => false,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
    }
}

/// Reads a member of `object` unless it is absent.
pub(crate) fn member<'a, T>(
    object: &'a Value,
    key: &str,
    read: impl FnOnce(&'a Value) -> Result<T>,
) -> Result<Option<T>> {
    object.get(key).filter(|value| !is_absent(value)).map(read).transpose().map_err(|error| error.under(key))
}

/// Reads a member of `object`. A missing one is read as null.
pub(crate) fn needed<'a, T>(
    object: &'a Value,
    key: &str,
    read: impl FnOnce(&'a Value) -> Result<T>,
) -> Result<T> {
    read(&object[key]).map_err(|error| error.under(key))
}

pub(crate) fn number(value: &Value) -> Result<u64> {
    match value {
        Value::String(text) => text.trim().parse().map_err(|_| expected("a whole number", value)),
        _ => reading::natural(&whole(value)),
    }
}

pub(crate) fn real(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}

/// The value, with a number such as `9.0` made an integer.
fn whole(value: &Value) -> Value {
    let number = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
    number.map_or_else(|| value.clone(), |number| (number as i64).into())
}

pub(crate) fn digit(value: &Value, board: &Board) -> Result<u8> {
    index(value, board).map(|index| board.range().digit(index))
}

/// A digit's index among those of the board.
pub(crate) fn index(value: &Value, board: &Board) -> Result<u8> {
    reading::digit_index(&number(value).map_or_else(|_| value.clone(), Value::from), board.range())
}

/// A string or a number, as text.
pub(crate) fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) => Some(whole(value).to_string()),
        Value::Null | Value::Bool(_) | Value::Array(_) | Value::Object(_) => None,
    }
}

/// The cells of `side` rows of `side`, row after row.
pub(crate) fn square<'a, T>(
    rows: &'a Value,
    side: usize,
    mut read: impl FnMut(&'a Value) -> Result<T>,
) -> Result<Vec<T>> {
    let rows = reading::exactly(rows, side, |row| reading::exactly(row, side, &mut read))?;
    Ok(rows.into_iter().flatten().collect())
}

/// The object with one more member, if there is a value for it.
pub(crate) fn with(mut object: Value, key: &str, value: Option<impl Into<Value>>) -> Value {
    if let Some(value) = value {
        object[key] = value.into();
    }
    object
}
