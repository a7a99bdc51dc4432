//! A request's members, read strictly into its operation's type. Every fault names its member.

use std::{
    collections::{BTreeMap, btree_map},
    fmt,
    marker::PhantomData,
    str::FromStr,
};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{
    error::{Error, Result},
    grid::Grid,
    puzzle::Puzzle,
};

const COMMON_KEYS: [&str; 2] = ["op", "max_nodes"];

/// The request of an operation that takes nothing.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct EmptyRequest {}

/// The request of an operation that takes only a puzzle.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleRequest {
    pub puzzle: Unparsed<Puzzle>,
}

/// A `T` as JSON or in a string. It stays text, so that it meets the same strict reader as a file does.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct Unparsed<T> {
    json: Box<RawValue>,
    #[serde(skip)]
    kind: PhantomData<T>,
}

impl<T> Unparsed<T> {
    pub fn is_string(&self) -> bool {
        self.json.get().starts_with('"')
    }

    /// The content of a string, and the JSON text of anything else.
    pub fn text(&self, key: &str) -> Result<String> {
        if self.is_string() { self.json(key) } else { Ok(self.json.get().to_owned()) }
    }

    pub fn json<U: DeserializeOwned>(&self, key: &str) -> Result<U> {
        serde_json::from_str(self.json.get()).map_err(|error| fault_at(key, &error))
    }
}

/// The digits that a member, if it is there, puts on the puzzle's board.
pub(super) fn grid(key: &str, member: Option<Unparsed<Grid>>, puzzle: &Puzzle) -> Result<Option<Grid>> {
    member.map(|grid| puzzle.parse_grid(&grid.text(key)?).map_err(|error| error.under(key))).transpose()
}

/// The value that a member names, or the default.
pub(super) fn named<T: FromStr<Err = Error> + Default>(key: &str, name: Option<String>) -> Result<T> {
    name.map_or_else(|| Ok(T::default()), |name| name.parse().map_err(|error: Error| error.under(key)))
}

/// A member that is `null` counts as absent.
pub(super) struct Members<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Members<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        serde_json::from_str(text).map(Self).map_err(|error| {
            Error::invalid(format!("the request is not a JSON object: {}", brief(&error)))
                .with_fix(r#"send one such as {"op": "solve", "puzzle": …}"#)
        })
    }

    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(raw) = self.0.get(key) else { return Ok(None) };
        serde_json::from_str(raw.get()).map_err(|error| fault_at(key, &error))
    }

    pub fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| missing(key))
    }

    /// Reads a struct. A key that is neither its field nor common to requests is an error.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(MemberReader { rest: self.0.iter(), current: None }).map_err(|Refusal(error)| error)
    }
}

/// Hands the members to serde one at a time, so that it knows which of them a fault is in.
struct MemberReader<'a> {
    rest: btree_map::Iter<'a, String, &'a RawValue>,
    current: Option<(&'a String, &'a &'a RawValue)>,
}

impl<'a> Deserializer<'a> for MemberReader<'a> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> std::result::Result<V::Value, Refusal> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> std::result::Result<V::Value, Refusal> {
        allow_only(fields, self.rest.clone().map(|(key, _)| key)).map_err(Refusal)?;
        visitor.visit_map(self)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'a> MapAccess<'a> for MemberReader<'a> {
    type Error = Refusal;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> std::result::Result<Option<K::Value>, Refusal> {
        self.current = self.rest.find(|(_, raw)| raw.get() != "null");
        self.current.map(|(key, _)| seed.deserialize(key.as_str().into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> std::result::Result<V::Value, Refusal> {
        let (key, raw) = self.current.expect("serde asks for a key before its value");
        let mut json = serde_json::Deserializer::from_str(raw.get());
        seed.deserialize(&mut json).map_err(|error| Refusal(fault_at(key, &error)))
    }
}

/// An [`Error`] that serde can raise.
#[derive(Debug)]
struct Refusal(Error);

impl de::Error for Refusal {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Error::invalid(cause.to_string()))
    }

    fn missing_field(key: &'static str) -> Self {
        Self(missing(key))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}

fn allow_only<'a>(fields: &[&str], mut keys: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut known = [&COMMON_KEYS, fields].concat();
    known.extend(fields.contains(&"puzzle").then_some("as_read"));
    let stray = keys.find(|key| !known.contains(&key.as_str()));
    stray.map_or(Ok(()), |key| Err(unknown("key", key, &known)))
}

fn missing(key: &str) -> Error {
    Error::invalid(format!("the request has no {key:?}"))
}

pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let shown: String = name.chars().take(40).collect();
    Error::invalid(format!("unknown {what} {shown:?}")).with_fix(format!("use one of {}", known.join(", ")))
}

fn fault_at(key: &str, error: &serde_json::Error) -> Error {
    Error::invalid(brief(error)).at_path(key)
}

/// The parser's complaint without its position, which is within one member, and cut short if it quotes much.
fn brief(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause).chars().take(200).collect()
}
