//! An input that is a photo or a screenshot, as a puzzle.

use std::io::{self, Read};

use ninefold::{Entry, Grid, Reader};
use ninefold_scan::{Content, MAX_BYTES, Reading, SIGNATURE_BYTES, cell_name, is_image};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::terminal;

/// An input, told by its first bytes.
pub enum Sniffed {
    /// The whole file, or enough of it to be refused as too long.
    Image(Vec<u8>),
    /// Anything else, from its start.
    Text(Box<dyn Read + Send>),
}

impl Sniffed {
    /// Looks at the start of an input.
    pub fn of(mut input: impl Read + Send + 'static) -> io::Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(SIGNATURE_BYTES as u64).read_to_end(&mut start)?;
        if !is_image(&start) {
            return Ok(Self::Text(Box::new(io::Cursor::new(start).chain(input))));
        }
        input.take(MAX_BYTES as u64).read_to_end(&mut start)?;
        Ok(Self::Image(start))
    }
}

/// What an image shows besides its puzzle.
#[derive(Clone, Serialize)]
pub struct Scanned {
    /// The givens and the player's digits together, if the player has written any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Grid>,
    /// Pencil marks by cell.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub notes: Map<String, Value>,
    /// The cells that a person should check.
    pub unsure: Vec<String>,
    /// The position with its pencil marks, as `--progress` takes it, if a hint may rely on them.
    #[serde(skip)]
    pub noted: Option<String>,
}

/// Reads an image. The entry warns of its unsure cells, so that no command passes over them.
pub fn scan(image: &[u8]) -> Result<(Entry, Scanned), ninefold_scan::Error> {
    let reading = ninefold_scan::read(image)?;
    let name = |cell| cell_name(cell, reading.size);
    let document = reading.document().to_string();
    let mut entry = Reader::new(document.as_bytes()).entries().next().expect("a document is one record");

    let digits = reading.cells.iter().map(|content| match content {
        Content::Given(digit) | Content::Entry(digit) => *digit,
        Content::Empty | Content::Notes(_) => 0,
    });
    if let Ok(puzzle) = &entry.puzzle {
        let grid =
            puzzle.parse_grid(&Value::from_iter(digits).to_string()).expect("the digits fit their board");
        entry.progress = Some(grid).filter(|grid| grid != puzzle.givens());
    }
    let notes = reading.cells.iter().enumerate().filter_map(|(cell, content)| match content {
        Content::Notes(digits) => Some((name(cell), json!(digits))),
        _ => None,
    });
    let unsure: Vec<_> = reading.unsure.iter().copied().map(name).collect();
    if !unsure.is_empty() {
        let cells = terminal::abridged(&unsure, 12, ", ");
        entry.warnings.push(format!("unsure of {cells}; compare the reading with the image"));
    }
    if reading.other_grids > 0 {
        entry
            .warnings
            .push("the image shows several grids, and the largest was read; crop it to choose".into());
    }
    let scanned =
        Scanned { progress: entry.progress.clone(), notes: notes.collect(), unsure, noted: noted(&reading) };
    Ok((entry, scanned))
}

/// Players often mark only some of a cell's candidates, so marks count only if no open cell is without them. Those in
/// unsure cells are left out.
fn noted(Reading { cells, unsure, .. }: &Reading) -> Option<String> {
    let item = |(cell, content): (usize, &Content)| match content {
        Content::Given(digit) | Content::Entry(digit) => Some(json!(digit)),
        _ if unsure.contains(&cell) => Some(json!(0)),
        Content::Notes(digits) => Some(json!(digits)),
        Content::Empty => None,
    };
    let items: Vec<_> = cells.iter().enumerate().map(item).collect::<Option<_>>()?;
    items.iter().any(Value::is_array).then(|| Value::from(items).to_string())
}
