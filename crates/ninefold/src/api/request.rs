//! A request's members, read strictly and only when an operation asks for them.

use std::{cell::OnceCell, collections::BTreeMap, str::FromStr};

use ninefold_solver::limits::Limits;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::{
    error::{Error, Result},
    grid::Grid,
    puzzle::Puzzle,
};

const COMMON_KEYS: [&str; 2] = ["op", "max_nodes"];

pub(super) struct Request<'a> {
    /// Raw, so that a puzzle meets the same strict reader as a file does.
    members: BTreeMap<String, &'a RawValue>,
    pub limits: Limits,
    /// What is unread in the `puzzle`, once an operation has asked for that.
    unread: OnceCell<Vec<String>>,
}

impl<'a> Request<'a> {
    pub fn parse(text: &'a str, limits: &Limits) -> Result<Self> {
        let members = serde_json::from_str(text).map_err(|error| {
            Error::invalid(format!("the request is not a JSON object: {}", brief(&error)))
                .with_fix(r#"send one such as {"op": "solve", "puzzle": …}"#)
        })?;
        let mut request = Self { members, limits: limits.clone(), unread: OnceCell::new() };
        if let Some(nodes) = request.optional("max_nodes")? {
            request.limits = request.limits.max_nodes(nodes);
        }
        Ok(request)
    }

    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        let mut known = [&COMMON_KEYS, keys].concat();
        known.extend(keys.contains(&"puzzle").then_some("as_read"));
        let stray = self.members.keys().find(|key| !known.contains(&key.as_str()));
        stray.map_or(Ok(()), |key| Err(unknown("key", key, &known)))
    }

    /// A member that is `null` counts as absent.
    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let Some(raw) = self.members.get(key) else { return Ok(None) };
        serde_json::from_str(raw.get()).map_err(|error| Error::invalid(brief(&error)).at_path(key))
    }

    pub fn required<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| missing(key))
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        Ok(self.optional(key)?.unwrap_or(false))
    }

    /// A string that names one of a type's values.
    pub fn named<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>> {
        let name = self.optional::<String>(key)?;
        name.map(|name| name.parse().map_err(|error: Error| error.under(key))).transpose()
    }

    /// The content of a member that is a string, and the JSON text of any other.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        match self.members.get(key).map(|raw| raw.get()) {
            Some(json) if !json.starts_with('"') && json != "null" => Ok(Some(json.to_owned())),
            _ => self.optional(key),
        }
    }

    /// The `puzzle`: a document, or a string in any format.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let puzzle: Puzzle = self.text("puzzle")?.ok_or_else(|| missing("puzzle"))?.parse()?;
        self.unread.get_or_init(|| puzzle.unread().into_iter().map(str::to_owned).collect());
        Ok(if self.flag("as_read")? { puzzle.as_read() } else { puzzle })
    }

    pub fn unread(&self) -> &[String] {
        self.unread.get().map_or(&[], Vec::as_slice)
    }

    /// Digits on the puzzle's board: a list, or a string.
    pub fn grid(&self, key: &str, puzzle: &Puzzle) -> Result<Option<Grid>> {
        self.text(key)?.map(|text| puzzle.parse_grid(&text).map_err(|error| error.under(key))).transpose()
    }
}

fn missing(key: &str) -> Error {
    Error::invalid(format!("the request has no {key:?}"))
}

pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let shown: String = name.chars().take(40).collect();
    Error::invalid(format!("unknown {what} {shown:?}")).with_fix(format!("use one of {}", known.join(", ")))
}

/// The parser's complaint without its position, which is within one member, and cut short if it quotes much.
fn brief(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause).chars().take(200).collect()
}
