//! What a reader hands out: records that are cut from the input but not yet parsed.

use super::classics::Classics;
use crate::{error::Error, formats::draft::Draft};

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
    pub(crate) line: u64,
    pub(crate) name: Option<String>,
    pub(crate) content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    /// The text of a JSON document, or of an object that wraps one.
    Json(String),
    /// The payload of a link.
    Packed(String),
    /// The payloads of a Penpa+ link: the puzzle's, a line break, and the answer's.
    Penpa(String),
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
                Content::Json(text) | Content::Packed(text) | Content::Penpa(text) | Content::Iss(text) => {
                    text.len()
                }
                Content::Draft(draft) => draft.size(),
                Content::Failed(error) => error.cause().len(),
            }
    }
}

/// Turns a line of the part that starts at `start` into a line of the input.
pub(crate) fn moved_down(error: Error, start: u64) -> Error {
    let line = error.line().map_or(start, |line| start + line.saturating_sub(1));
    error.at_line(line)
}
