//! Parses JSON text within the limits, and refuses a key that is written twice.

use std::{cell::Cell, fmt};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, map::Entry};

use super::{MAX_NESTING, MAX_OBJECTS, MAX_RECORD_BYTES, MAX_VALUES};
use crate::{
    error::{Error, Result},
    json::reading::quoted,
};

/// Parses one JSON value, after a byte-order mark if there is one. Errors carry their line in `text`.
pub(crate) fn parse_json(text: &str) -> Result<Value> {
    if text.len() > MAX_RECORD_BYTES {
        let cause =
            format!("the text is longer than the limit of {} MiB for a puzzle", MAX_RECORD_BYTES >> 20);
        return Err(Error::unsupported(cause));
    }
    let mut parser = serde_json::Deserializer::from_str(text.strip_prefix('\u{feff}').unwrap_or(text));
    let progress = Progress::default();
    let value = Strict { depth: 0, progress: &progress }.deserialize(&mut parser);
    value.and_then(|value| parser.end().map(|()| value)).map_err(|error| {
        progress.refusal.take().unwrap_or_else(|| syntax_error(&error)).at_line(error.line() as u64)
    })
}

fn syntax_error(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let refusal = Error::invalid(format!("not valid JSON at column {}: {cause}", error.column()));
    if error.is_eof() {
        refusal.with_fix("the text ends too soon, so check that all of it was copied")
    } else {
        refusal
    }
}

#[derive(Default)]
struct Progress {
    values: Cell<usize>,
    objects: Cell<usize>,
    /// serde's errors hold only text, so a refusal of our own waits here.
    refusal: Cell<Option<Error>>,
}

#[derive(Clone, Copy)]
struct Strict<'a> {
    depth: usize,
    progress: &'a Progress,
}

impl Strict<'_> {
    #[cold]
    fn refuse<E: de::Error>(self, refusal: Error) -> E {
        self.progress.refusal.set(Some(refusal));
        E::custom("refused")
    }

    fn count<E: de::Error>(
        self,
        counter: &Cell<usize>,
        limit: usize,
        what: &str,
    ) -> std::result::Result<(), E> {
        if counter.replace(counter.get() + 1) == limit {
            let cause = format!("the JSON has more than the limit of {limit} {what}");
            return Err(self.refuse(Error::unsupported(cause)));
        }
        Ok(())
    }

    fn deeper<E: de::Error>(self) -> std::result::Result<Self, E> {
        if self.depth == MAX_NESTING {
            let cause = format!("the JSON is nested deeper than the limit of {MAX_NESTING} levels");
            return Err(self.refuse(Error::unsupported(cause)));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> std::result::Result<Value, D::Error> {
        self.count(&self.progress.values, MAX_VALUES, "values")?;
        parser.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($type:ty)),+) => {
        $(fn $method<E>(self, value: $type) -> std::result::Result<Value, E> {
            Ok(value.into())
        })+
    };
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit_scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> std::result::Result<Value, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(inner)? {
            items.push(item);
        }
        if items.len() == 1 {
            // A `Vec` first grows to four items, so nested lists of one would take four times the memory.
            items.shrink_to_fit();
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> std::result::Result<Value, A::Error> {
        let inner = self.deeper()?;
        self.count(&self.progress.objects, MAX_OBJECTS, "objects")?;
        let mut members = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            match members.entry(key) {
                Entry::Vacant(entry) => entry.insert(access.next_value_seed(inner)?),
                Entry::Occupied(entry) => {
                    let cause =
                        format!("the key {} is written twice in one JSON object", quoted(entry.key()));
                    return Err(self.refuse(Error::invalid(cause).with_fix("keep one of them")));
                }
            };
        }
        Ok(Value::Object(members))
    }
}
