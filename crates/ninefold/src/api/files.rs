//! Reading, writing and naming puzzles.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{
    error_reply,
    request::{Request, unknown},
    without_nulls,
};
use crate::{
    error::{Error, Result},
    puzzle::{Entry, Puzzle, Reader},
};

const FORMATS: &[&str] =
    &["json", "line", "grid", "csv", "link", "fpuzzles", "sudokupad", "sudokupad-picture", "iss", "ipuz"];
const DEFAULT_ENTRIES: usize = 100;
const MOST_ENTRIES: usize = 1000;

pub(super) fn read(request: &Request) -> Result<Value> {
    let limit = request.optional("limit")?.unwrap_or(DEFAULT_ENTRIES);
    if limit > MOST_ENTRIES {
        let cause = format!("one request reads at most {MOST_ENTRIES} puzzles");
        return Err(Error::unsupported(cause).at_path("limit"));
    }
    let (content, name) = (content(request)?, request.optional::<String>("file_name")?);
    let mut entries = Reader::new(content.as_slice()).file_name(&name.unwrap_or_default()).entries();
    let first: Vec<_> = entries.by_ref().take(limit).map(entry_reply).collect();
    Ok(json!({"entries": first, "more": entries.next().is_some()}))
}

fn content(request: &Request) -> Result<Vec<u8>> {
    match (request.optional::<String>("text")?, request.optional::<String>("base64")?) {
        (Some(text), None) => Ok(text.into_bytes()),
        (None, Some(encoded)) => BASE64_STANDARD
            .decode(encoded)
            .map_err(|error| Error::invalid(error.to_string()).at_path("base64")),
        _ => Err(Error::invalid(r#"the request needs either "text" or "base64""#)),
    }
}

fn entry_reply(entry: Entry) -> Value {
    without_nulls(json!({
        "line": entry.line,
        "name": entry.name,
        "puzzle": entry.puzzle.as_ref().ok(),
        "unread": entry.puzzle.as_ref().ok().map(Puzzle::unread).filter(|unread| !unread.is_empty()),
        "progress": entry.progress,
        "error": entry.puzzle.as_ref().err().map(error_reply),
    }))
}

pub(super) fn convert(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    let puzzle =
        if request.optional("solution")? == Some(false) { puzzle.without_solution() } else { puzzle };
    let text = match request.required::<String>("to")?.as_str() {
        "json" => puzzle.to_json(),
        "line" => puzzle.to_line()?,
        "grid" => puzzle.to_grid()?,
        "csv" => format!("{}\n{}\n", Puzzle::CSV_HEADER, puzzle.to_csv_row()?),
        "link" => {
            let base: Option<String> = request.optional("base_url")?;
            puzzle.to_link(base.as_deref().unwrap_or(Puzzle::DEFAULT_LINK_BASE))?
        }
        "fpuzzles" => puzzle.to_fpuzzles()?,
        "sudokupad" => puzzle.to_sudokupad()?,
        "sudokupad-picture" => puzzle.to_sudokupad_picture()?,
        "iss" => puzzle.to_iss()?,
        "ipuz" => puzzle.to_ipuz()?,
        other => return Err(unknown("format", other, FORMATS).at_path("to")),
    };
    Ok(json!({"text": text}))
}

pub(super) fn describe(request: &Request) -> Result<Value> {
    Ok(json!(request.puzzle()?.describe()))
}

pub(super) fn fingerprint(request: &Request) -> Result<Value> {
    let puzzle = request.puzzle()?;
    let fingerprint =
        if request.flag("essential")? { puzzle.essential_fingerprint()? } else { puzzle.fingerprint() };
    Ok(json!({"fingerprint": fingerprint}))
}
