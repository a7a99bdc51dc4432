//! What a reader hands out: records that are cut from the input but not yet parsed.

use super::{Alphabet, Classics, draft::Draft, foreign, json};
use crate::{Error, Grid, Puzzle};

/// The next part of a [`Reader`](crate::Reader)'s input. There will only ever be these two sorts.
#[derive(Debug)]
pub enum Item {
    /// A run of plain 9×9 puzzles.
    Classics(Classics),
    /// One puzzle of any other sort, or one bad record.
    Record(Record),
}

/// Exactly one puzzle or one error. Cutting it from the input was cheap; [`Record::parse`] does the rest.
#[derive(Debug)]
pub struct Record {
    pub(super) line: u64,
    pub(super) name: Option<String>,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) enum Content {
    /// The text of a JSON document, or of an object that wraps one.
    Json(String),
    /// The payload of a link.
    Packed(String),
    /// ISS text without its comments.
    Iss(String),
    Draft(Box<Draft>),
    Failed(Error),
}

impl From<Result<Draft, Error>> for Content {
    fn from(draft: Result<Draft, Error>) -> Self {
        draft.map_or_else(Self::Failed, |draft| Self::Draft(Box::new(draft)))
    }
}

/// A parsed record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which the record starts, counted from 1.
    pub line: u64,
    /// The `"name"` of a JSON record that wraps its puzzle.
    pub name: Option<String>,
    /// The puzzle, or why it was refused.
    pub puzzle: Result<Puzzle, Error>,
    /// How the input wrote the digits above 9, if it was text that had any.
    pub alphabet: Option<Alphabet>,
    /// The givens and a player's digits together, if the record is a saved game.
    pub progress: Option<Grid>,
    /// What the user should know about the reading, such as a guess at how the file counts its cells.
    pub warnings: Vec<String>,
}

impl Entry {
    pub(super) fn new(line: u64, puzzle: Result<Puzzle, Error>) -> Self {
        Self { line, name: None, puzzle, alphabet: None, progress: None, warnings: Vec::new() }
    }
}

impl Record {
    /// The line on which the record starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Roughly the bytes that the record holds, by which a queue of records can bound its memory.
    pub fn size(&self) -> usize {
        size_of::<Self>()
            + self.name.as_ref().map_or(0, String::len)
            + match &self.content {
                Content::Json(text) | Content::Packed(text) | Content::Iss(text) => text.len(),
                Content::Draft(draft) => draft.size(),
                Content::Failed(error) => error.cause().len(),
            }
    }

    /// Builds and validates the puzzle.
    pub fn parse(self) -> Entry {
        let mut entry = match self.content {
            Content::Json(text) => json::parse_record(&text, self.line),
            Content::Packed(payload) => foreign::entry(
                self.line,
                foreign::read_packed(&payload).map_err(|error| error.at_line(self.line)),
            ),
            Content::Iss(text) => foreign::entry(
                self.line,
                foreign::iss::read(&text).map_err(|error| moved_down(error, self.line)),
            ),
            Content::Draft(draft) => draft.into_entry(self.line),
            Content::Failed(error) => Entry::new(self.line, Err(error)),
        };
        entry.name = entry.name.or(self.name);
        entry
    }
}

/// Turns a line of the part that starts at `start` into a line of the input.
pub(super) fn moved_down(error: Error, start: u64) -> Error {
    let line = error.line().map_or(start, |line| start + line.saturating_sub(1));
    error.at_line(line)
}
