//! Strict reading of JSON values: each reader takes one sort of value and says what is wrong with any other.
//!
//! An error's path is built as it travels outward, so reading a sound document formats no text.

use serde_json::{Map, Value};

use super::context::Context;
use crate::{
    error::{Error, Result},
    grid::{Board, Cell, DigitRange},
};

/// The largest integer that every JSON program holds exactly.
const MAX_INTEGER: i64 = 1 << 53;

/// More keys than any object of the format has.
const MAX_KEYS: usize = 20;

/// The members of an object. It notes which keys were asked for, so that the rest can be refused.
pub(crate) struct Members<'a> {
    members: &'a Map<String, Value>,
    asked: [&'static str; MAX_KEYS],
    asked_count: usize,
    found_count: usize,
}

impl<'a> Members<'a> {
    pub fn of(value: &'a Value) -> Result<Self> {
        Ok(Self { members: object(value)?, asked: [""; MAX_KEYS], asked_count: 0, found_count: 0 })
    }

    pub fn has(&self, key: &str) -> bool {
        self.members.contains_key(key)
    }

    /// Looks at a member without marking its key as known.
    pub fn peek(&self, key: &str) -> Option<&'a Value> {
        self.members.get(key)
    }

    /// Takes a member as it is. Ask for each key at most once.
    pub fn any(&mut self, key: &'static str) -> Option<&'a Value> {
        self.asked[self.asked_count] = key;
        self.asked_count += 1;
        // These objects are small, and comparing a few keys is quicker than hashing one.
        let (_, value) = self.members.iter().find(|(name, _)| *name == key)?;
        self.found_count += 1;
        Some(value)
    }

    pub fn optional<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.any(key).map(read).transpose().map_err(|error| error.under(key))
    }

    pub fn required<T>(&mut self, key: &'static str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        self.optional(key, read)?.ok_or_else(|| {
            let error = Error::invalid(format!("the key \"{key}\" is missing"));
            match closest(key, self.unasked()) {
                Some(misspelt) => error.with_fix(format!("is {} meant to be it?", quoted(misspelt))),
                None => error.with_fix("add it"),
            }
        })
    }

    /// A required string, such as a `type` or a `kind`.
    pub fn name(&mut self, key: &'static str) -> Result<&'a str> {
        self.required(key, string)
    }

    /// A required integer from 0.
    pub fn number(&mut self, key: &'static str) -> Result<u64> {
        self.required(key, natural)
    }

    /// The one key of `keys` that is present.
    pub fn one_of(&self, keys: &[&'static str]) -> Result<&'static str> {
        let mut present = keys.iter().filter(|key| self.has(key));
        match (present.next(), present.next()) {
            (Some(key), None) => Ok(key),
            (Some(first), Some(second)) => {
                Err(Error::invalid(format!("\"{first}\" and \"{second}\" cannot stand together"))
                    .with_fix("keep one, or write two rules"))
            }
            (None, _) => {
                Err(Error::invalid("a key is missing").with_fix(format!("add one of {}", keys.join(", "))))
            }
        }
    }

    /// Refuses the first key that nobody asked for.
    pub fn finish(&self) -> Result<()> {
        if self.found_count == self.members.len() {
            return Ok(());
        }
        self.unasked().next().map_or(Ok(()), |key| Err(unknown("key", key, &self.asked[..self.asked_count])))
    }

    fn unasked(&self) -> impl Iterator<Item = &'a str> {
        self.members.keys().map(String::as_str).filter(|key| !self.asked[..self.asked_count].contains(key))
    }
}

/// The members of a rule, whose cells and digits must suit the board.
pub(crate) struct Fields<'a> {
    members: Members<'a>,
    pub board: &'a Board,
    pub context: &'a Context,
}

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value, board: &'a Board, context: &'a Context) -> Result<Self> {
        Ok(Self { members: Members::of(value)?, board, context })
    }

    /// A required member whose reader needs the board.
    pub fn on_board<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Value, &Board) -> Result<T>,
    ) -> Result<T> {
        self.members.required(key, |value| read(value, self.board))
    }

    /// `cells`: one or more cells, all different.
    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        self.on_board("cells", cells)
    }
}

impl<'a> std::ops::Deref for Fields<'a> {
    type Target = Members<'a>;

    fn deref(&self) -> &Members<'a> {
        &self.members
    }
}

impl std::ops::DerefMut for Fields<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.members
    }
}

/// Declares an enum whose values the format spells as fixed strings.
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($variant:ident = $text:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant),+
        }

        impl $name {
            pub const NAMES: &[&str] = &[$($text),+];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn read(value: &serde_json::Value) -> $crate::error::Result<Self> {
                match $crate::json::reading::string(value)? {
                    $($text => Ok(Self::$variant),)+
                    other => Err($crate::json::reading::unknown($what, other, Self::NAMES)),
                }
            }
        }
    };
}
pub(crate) use choices;

pub(crate) fn object(value: &Value) -> Result<&Map<String, Value>> {
    value.as_object().ok_or_else(|| expected("an object", value))
}

pub(crate) fn array(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("a list", value))
}

pub(crate) fn string(value: &Value) -> Result<&str> {
    value.as_str().ok_or_else(|| expected("a string", value))
}

pub(crate) fn boolean(value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| expected("true or false", value))
}

pub(crate) fn integer(value: &Value) -> Result<i64> {
    match value.as_i64() {
        Some(integer) if (-MAX_INTEGER..=MAX_INTEGER).contains(&integer) => Ok(integer),
        _ if value.as_f64().is_some_and(|number| number.abs() >= MAX_INTEGER as f64) => {
            Err(Error::unsupported(format!("{value} is past the limit of 2^53 for an integer")))
        }
        _ => Err(expected("an integer", value)),
    }
}

pub(crate) fn at_least(least: u64, value: &Value) -> Result<u64> {
    let number = u64::try_from(integer(value)?).ok().filter(|&number| number >= least);
    number.ok_or_else(|| expected(&format!("an integer from {least} up"), value))
}

pub(crate) fn natural(value: &Value) -> Result<u64> {
    at_least(0, value)
}

pub(crate) fn positive(value: &Value) -> Result<u64> {
    at_least(1, value)
}

pub(crate) fn digit(value: &Value, board: &Board) -> Result<u8> {
    digit_index(value, board.range()).map(|index| board.range().digit(index))
}

/// The index of a digit.
pub(crate) fn digit_index(value: &Value, range: DigitRange) -> Result<u8> {
    let index = value.as_u64().and_then(|digit| range.index(digit.try_into().ok()?));
    index.ok_or_else(|| expected(&format!("a digit from {range}"), value))
}

/// One or more digits.
pub(crate) fn digits(value: &Value, board: &Board) -> Result<Vec<u8>> {
    list(value, 1, |item| digit(item, board))
}

pub(crate) fn cell_named(name: &str, board: &Board) -> Result<Cell> {
    let cell: Cell = name.parse()?;
    if board.has(cell) {
        Ok(cell)
    } else if cell.row() <= board.rows() && cell.col() <= board.cols() {
        Err(Error::invalid(format!("{cell} is a hole"))
            .with_fix("name a cell that is not null in \"givens\""))
    } else {
        let last = Cell::new(board.rows(), board.cols());
        Err(Error::invalid(format!("{cell} is off the board")).with_fix(format!("the board ends at {last}")))
    }
}

pub(crate) fn cell(value: &Value, board: &Board) -> Result<Cell> {
    cell_named(value.as_str().ok_or_else(|| expected("a cell name such as \"r4c7\"", value))?, board)
}

/// One or more cells, all different.
pub(crate) fn cells(value: &Value, board: &Board) -> Result<Vec<Cell>> {
    let cells = list(value, 1, |item| cell(item, board))?;
    no_repeats(&cells).map(|()| cells)
}

/// Exactly `N` cells, all different.
pub(crate) fn cell_tuple<const N: usize>(value: &Value, board: &Board) -> Result<[Cell; N]> {
    let cells = tuple(value, |item| cell(item, board))?;
    no_repeats(&cells).map(|()| cells)
}

fn no_repeats(cells: &[Cell]) -> Result<()> {
    Cell::first_repeat(cells).map_or(Ok(()), |cell| {
        Err(Error::invalid(format!("{cell} is listed twice")).with_fix("list it once"))
    })
}

/// A list of `least` or more items.
pub(crate) fn list<'a, T>(
    value: &'a Value,
    least: usize,
    mut read: impl FnMut(&'a Value) -> Result<T>,
) -> Result<Vec<T>> {
    let items = array(value)?;
    if items.len() < least {
        return Err(wrong_length(&format!("{least} or more"), items.len()));
    }
    let mut read_items = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        read_items.push(read(item).map_err(|error| error.under_item(index))?);
    }
    Ok(read_items)
}

/// A list of exactly `length` items.
pub(crate) fn exactly<'a, T>(
    value: &'a Value,
    length: usize,
    read: impl FnMut(&'a Value) -> Result<T>,
) -> Result<Vec<T>> {
    match array(value)?.len() {
        found if found == length => list(value, 0, read),
        found => Err(wrong_length(&length.to_string(), found)),
    }
}

pub(crate) fn tuple<'a, T, const N: usize>(
    value: &'a Value,
    read: impl FnMut(&'a Value) -> Result<T>,
) -> Result<[T; N]> {
    list(value, 0, read)?.try_into().map_err(|items: Vec<T>| wrong_length(&N.to_string(), items.len()))
}

pub(crate) fn wrong_length(wanted: &str, found: usize) -> Error {
    Error::invalid(format!("the list's length is {found}")).with_fix(format!("it must be {wanted}"))
}

pub(crate) fn expected(wanted: &str, found: &Value) -> Error {
    let found = match found {
        Value::String(text) => format!("the string {}", quoted(text)),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        Value::Null | Value::Bool(_) | Value::Number(_) => found.to_string(),
    };
    Error::invalid(format!("expected {wanted}, found {found}"))
}

/// Refuses a name, and offers the nearest of the known ones or else all of them.
pub(crate) fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let fix = match closest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean \"{nearest}\"?"),
        None => format!("the choices here are {}", known.join(", ")),
    };
    Error::invalid(format!("unknown {what} {}", quoted(name))).with_fix(fix)
}

fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let near = known.filter(|other| other.len().abs_diff(name.len()) <= 2);
    let scored = near.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    scored.filter(|&(distance, _)| distance <= name.len() / 3).min().map(|(_, other)| other)
}

/// The start of a user's text, with control characters escaped so that it is safe on a terminal.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
