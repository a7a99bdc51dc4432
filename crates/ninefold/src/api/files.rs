//! Reading, writing and naming puzzles.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use super::{
    Context, Fault, owned,
    request::{PuzzleRequest, Unparsed, unknown},
};
use crate::{
    document::Description,
    error::{Error, Result},
    formats::import::{DrawingGroup, Effort},
    grid::Grid,
    puzzle::{Entry, Puzzle, Reader},
};

pub(super) const FORMATS: &[&str] = &[
    "json",
    "line",
    "grid",
    "prose",
    "csv",
    "link",
    "fpuzzles",
    "sudokupad",
    "sudokupad-picture",
    "iss",
    "ipuz",
    "pencilmark",
];
const DEFAULT_ENTRIES: usize = 100;
const MOST_ENTRIES: usize = 1000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct ReadRequest {
    text: Option<String>,
    base64: Option<String>,
    file_name: Option<String>,
    limit: Option<usize>,
    assume: Option<Vec<String>>,
    search: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReadReply {
    entries: Vec<ReadEntry>,
    more: bool,
}

/// One record of a file: a puzzle or an error.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct ReadEntry {
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Puzzle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumed: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawings: Option<Vec<DrawingGroup>>,
    /// The search among readings was left out, and might change the rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    provisional: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
}

impl ReadEntry {
    fn of(entry: Entry) -> Self {
        let drawings = Some(entry.drawings()).filter(|groups| !groups.is_empty());
        let provisional = entry.is_provisional().then_some(true);
        let Entry { line, name, puzzle, progress, .. } = entry;
        let listed = |list: fn(&Puzzle) -> Vec<&str>| {
            puzzle.as_ref().ok().map(list).map(owned).filter(|list| !list.is_empty())
        };
        let (assumed, unread) = (listed(Puzzle::assumed), listed(Puzzle::unread));
        let error = puzzle.as_ref().err().map(Fault::of);
        Self { line, name, puzzle: puzzle.ok(), assumed, unread, progress, drawings, provisional, error }
    }
}

pub(super) fn read(request: ReadRequest, _: &mut Context) -> Result<ReadReply> {
    let limit = request.limit.unwrap_or(DEFAULT_ENTRIES);
    if limit > MOST_ENTRIES {
        let cause = format!("one request reads at most {MOST_ENTRIES} puzzles");
        return Err(Error::unsupported(cause).at_path("limit"));
    }
    let content = match (request.text, request.base64) {
        (Some(text), None) => text.into_bytes(),
        (None, Some(encoded)) => BASE64_STANDARD
            .decode(encoded)
            .map_err(|error| Error::invalid(error.to_string()).at_path("base64"))?,
        _ => return Err(Error::invalid(r#"the request needs either "text" or "base64""#)),
    };
    let effort = if request.search == Some(false) { Effort::Glance } else { Effort::Search };
    let orders = request.assume.unwrap_or_default();
    let reader = Reader::new(content.as_slice()).file_name(&request.file_name.unwrap_or_default());
    let mut all = reader.entries_assuming(&orders, effort);
    let entries = all.by_ref().take(limit).map(ReadEntry::of).collect();
    Ok(ReadReply { entries, more: all.next().is_some() })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct ConvertRequest {
    puzzle: Unparsed<Puzzle>,
    #[cfg_attr(test, ts(type = "Format"))]
    to: String,
    base_url: Option<String>,
    solution: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ConvertReply {
    text: String,
}

pub(super) fn convert(request: ConvertRequest, context: &mut Context) -> Result<ConvertReply> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let puzzle = if request.solution == Some(false) { puzzle.without_solution() } else { puzzle };
    let text = match request.to.as_str() {
        "json" => puzzle.to_json(),
        "line" => puzzle.to_line()?,
        "grid" => puzzle.to_grid()?,
        "prose" => puzzle.to_prose()?,
        "csv" => format!("{}\n{}\n", Puzzle::CSV_HEADER, puzzle.to_csv_row()?),
        "link" => puzzle.to_link(request.base_url.as_deref().unwrap_or(Puzzle::DEFAULT_LINK_BASE))?,
        "fpuzzles" => puzzle.to_fpuzzles()?,
        "sudokupad" => puzzle.to_sudokupad()?,
        "sudokupad-picture" => puzzle.to_sudokupad_picture()?,
        "iss" => puzzle.to_iss()?,
        "ipuz" => puzzle.to_ipuz()?,
        "pencilmark" => puzzle.to_pencilmark()?,
        other => return Err(unknown("format", other, FORMATS).at_path("to")),
    };
    Ok(ConvertReply { text })
}

pub(super) fn describe(request: PuzzleRequest, context: &mut Context) -> Result<Description> {
    Ok(context.puzzle(&request.puzzle)?.describe())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct FingerprintRequest {
    puzzle: Unparsed<Puzzle>,
    essential: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FingerprintReply {
    fingerprint: String,
}

pub(super) fn fingerprint(request: FingerprintRequest, context: &mut Context) -> Result<FingerprintReply> {
    let puzzle = context.puzzle(&request.puzzle)?;
    let fingerprint =
        if request.essential == Some(true) { puzzle.essential_fingerprint()? } else { puzzle.fingerprint() };
    Ok(FingerprintReply { fingerprint })
}
