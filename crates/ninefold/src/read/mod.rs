//! Turns a stream of bytes into puzzles, telling the formats apart by their content.
//!
//! `source` makes lines of the bytes; `json`, `xml` and `text` each take the records that are theirs and
//! put what they find in `found`. Nothing here builds a `Puzzle`: `Record::parse` does, on any thread.

mod alphabet;
mod answer;
mod classics;
mod codes;
mod draft;
pub(crate) mod foreign;
mod found;
mod json;
pub(crate) mod patterns;
mod record;
mod source;
mod text;
mod xml;

use std::io::Read;

pub use alphabet::Alphabet;
pub(crate) use answer::read_answer;
pub use classics::Classics;
pub(crate) use draft::{SAMURAI_ORIGINS, SAMURAI_SIDE, SIZES, usual_box};
use found::Found;
use json::JsonReader;
pub use record::{Entry, Item, Record};
use source::Source;
use text::TextReader;
use xml::XmlReader;

use crate::error::{Error, Result};

/// Reads every puzzle of a file, paste or pipe, in bounded memory, whatever its format.
///
/// A bad record is an error in its place, and the rest go on. Input without any puzzle gives one error.
/// The reader has its own buffer, and never waits for input while it holds a complete record.
///
/// ```
/// let text = "Monday\n3...2.1.1.2.....\n\nTuesday\n12..\n....\n..3\n....\n";
/// let entries: Vec<_> = ninefold::Reader::new(text.as_bytes()).entries().collect();
/// assert_eq!(entries[0].puzzle.as_ref().map(ninefold::Puzzle::digits), Ok(4));
/// assert_eq!(entries[1].puzzle.as_ref().err().and_then(ninefold::Error::line), Some(7));
/// ```
pub struct Reader<R> {
    source: Source<R>,
    found: Found,
    text: TextReader,
    json: JsonReader,
    xml: Option<XmlReader>,
    ended: bool,
}

/// The kind of record that a line starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    Json,
    /// JSON inside `ipuz(` and `)`.
    Wrapped,
    Xml,
    Text,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            found: Found::default(),
            text: TextReader::default(),
            json: JsonReader::default(),
            xml: None,
            ended: false,
        }
    }

    /// Tells the reader the file's name. Only the ending `.samurai` matters: it makes five lines of 81
    /// cells one samurai, which the content alone cannot tell from five classics.
    pub fn file_name(mut self, name: &str) -> Self {
        if name.to_ascii_lowercase().ends_with(".samurai") {
            self.found.join_classics_into_samurai();
        }
        self
    }

    /// Every record, parsed on this thread. For bulk work, iterate over the reader itself.
    pub fn entries(self) -> impl Iterator<Item = Entry> {
        self.flat_map(|item| {
            let (classics, record) = match item {
                Item::Classics(classics) => (classics, None),
                Item::Record(record) => (Classics::default(), Some(record)),
            };
            (0..classics.len()).map(move |index| classics.entry(index)).chain(record.map(Record::parse))
        })
    }

    /// Reads one line or one structured record. `false` means that the input has ended.
    fn step(&mut self) -> Result<bool> {
        if let Some(xml) = &mut self.xml {
            if !xml.step(&mut self.source, &mut self.found)? {
                self.xml = None;
            }
            return Ok(true);
        }
        if self.json.is_inside_list() {
            self.json.step(&mut self.source, &mut self.text, &mut self.found)?;
            return Ok(true);
        }
        if self.text.is_idle() && classics::take_run(&mut self.source, &mut self.found) {
            return Ok(true);
        }
        match self.opening()? {
            None => return Ok(false),
            Some(Opening::Text) => self.text.step(&mut self.source, &mut self.found)?,
            Some(Opening::Json) => self.json.step(&mut self.source, &mut self.text, &mut self.found)?,
            Some(Opening::Wrapped) => {
                let opening = memchr::memchr(b'(', self.source.pending());
                self.source.advance(opening.map_or(0, |at| at + 1));
            }
            Some(Opening::Xml) => {
                self.text.close(&mut self.found);
                self.xml = Some(XmlReader::default());
            }
        }
        Ok(true)
    }

    /// Waits for just enough of the next line to tell what it starts.
    fn opening(&mut self) -> Result<Option<Opening>> {
        const ENOUGH: usize = 4096;
        loop {
            let pending = self.source.pending();
            let head = &pending[..pending.len().min(ENOUGH)];
            let line_end = memchr::memchr(b'\n', head);
            let opening = self.opening_of(&head[..line_end.unwrap_or(head.len())]);
            let is_object = source::visible(head).starts_with(b"{");
            let is_empty = head.is_empty();
            if line_end.is_some() || head.len() == ENOUGH || is_object || !self.source.fill()? {
                return Ok((!is_empty).then_some(opening));
            }
        }
    }

    fn opening_of(&self, line: &[u8]) -> Opening {
        let line = source::visible(line);
        if json::starts_value(line, self.text.has_open_grid()) {
            Opening::Json
        } else if line.starts_with(b"ipuz(") {
            Opening::Wrapped
        } else if xml::starts_document(line) {
            Opening::Xml
        } else {
            Opening::Text
        }
    }

    /// Whether the next step is sure to finish with the input that has arrived.
    fn can_step_at_once(&self) -> bool {
        let pending = self.source.pending();
        self.xml.is_none()
            && !self.json.is_inside_list()
            && memchr::memchr(b'\n', pending)
                .is_some_and(|end| self.opening_of(&pending[..end]) == Opening::Text)
    }

    fn end(&mut self, failure: Option<Error>) {
        self.ended = true;
        self.text.close_at_end(&mut self.found);
        self.found.close();
        if let Some(error) = failure {
            self.found.fail(self.source.line(), error);
        } else if self.found.count() == 0 {
            let cause = if self.text.has_seen_text() {
                "no puzzle was found"
            } else {
                "no puzzle was found: the input is empty"
            };
            let fix = "a puzzle is a line of 81 cells with . or 0 for a blank, a grid of such rows, a JSON document or a link";
            self.found.fail(1, Error::invalid(cause).with_fix(fix));
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            let is_waiting =
                self.found.is_empty() || (self.found.has_only_open_batch() && self.can_step_at_once());
            if self.ended || !is_waiting {
                return self.found.pop();
            }
            match self.step() {
                Ok(true) => {}
                Ok(false) => self.end(None),
                Err(error) => self.end(Some(error)),
            }
        }
    }
}
