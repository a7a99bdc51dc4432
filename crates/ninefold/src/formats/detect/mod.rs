//! Cuts a stream of bytes into records, telling the formats apart by their content.
//!
//! The readers of JSON, XML and text each take the records that are theirs from the source, and put them in the queue.
//! Nothing is built or validated until [`parse`], which may run on any thread.

mod classic_lines;
mod dialect;
mod json;
mod parse;

use std::io::Read;

use json::JsonReader;
pub(crate) use parse::{Parsed, parse};

use super::{
    opensudoku::{self, XmlReader},
    stream::{
        queue::Queue,
        record::Item,
        source::{self, Source},
    },
    text::read::TextReader,
};
use crate::error::{Error, Result};

/// The records of an input, in order.
pub(crate) struct Records<R> {
    source: Source<R>,
    queue: Queue,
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
    /// A JSON object after so many stray bytes.
    Stray(usize),
    Xml,
    Text,
}

impl<R: Read> Records<R> {
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            queue: Queue::default(),
            text: TextReader::default(),
            json: JsonReader::default(),
            xml: None,
            ended: false,
        }
    }

    /// Sets whether looking ahead sees only what has arrived.
    pub fn set_interactive(&mut self, is_interactive: bool) {
        self.source.is_interactive = is_interactive;
    }

    /// Makes each five classics one samurai.
    pub fn join_classics_into_samurai(&mut self) {
        self.queue.join_classics_into_samurai();
    }

    /// Reads one line or one structured record. `false` means that the input has ended.
    fn step(&mut self) -> Result<bool> {
        if let Some(xml) = &mut self.xml {
            if !xml.step(&mut self.source, &mut self.queue)? {
                self.xml = None;
            }
            return Ok(true);
        }
        if self.json.is_inside_list() {
            self.json.step(&mut self.source, &mut self.text, &mut self.queue)?;
            return Ok(true);
        }
        if self.text.is_idle() && classic_lines::take_run(&mut self.source, &mut self.queue) {
            return Ok(true);
        }
        match self.opening()? {
            None => return Ok(false),
            Some(Opening::Text) => self.text.step(&mut self.source, &mut self.queue)?,
            Some(Opening::Json) => self.json.step(&mut self.source, &mut self.text, &mut self.queue)?,
            Some(Opening::Wrapped) => {
                let opening = memchr::memchr(b'(', self.source.pending());
                self.source.advance(opening.map_or(0, |at| at + 1));
            }
            Some(Opening::Stray(length)) => {
                self.text.close(&mut self.queue);
                self.json.refuse_after_stray(length, &mut self.source, &mut self.queue)?;
            }
            Some(Opening::Xml) => {
                self.text.close(&mut self.queue);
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
        } else if opensudoku::starts_document(line) {
            Opening::Xml
        } else {
            json::stray_length(line).map_or(Opening::Text, Opening::Stray)
        }
    }

    /// Whether the next line has arrived and is text, so that it may add to the run of classics at hand.
    fn can_step_at_once(&self) -> bool {
        let pending = self.source.pending();
        self.xml.is_none()
            && !self.json.is_inside_list()
            && memchr::memchr(b'\n', pending)
                .is_some_and(|end| self.opening_of(&pending[..end]) == Opening::Text)
    }

    fn end(&mut self, failure: Option<Error>) {
        self.ended = true;
        self.text.close_at_end(&mut self.queue);
        self.queue.close();
        if let Some(error) = failure {
            self.queue.fail(self.source.line(), error);
        } else if self.queue.count() == 0 {
            let cause = if self.text.has_seen_text() {
                "no puzzle was found"
            } else {
                "no puzzle was found: the input is empty"
            };
            let fix = "a puzzle is a line of 81 cells with . or 0 for a blank, a grid of such rows, a JSON document or a link";
            self.queue.fail(1, Error::invalid(cause).with_fix(fix));
        }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        loop {
            let is_waiting =
                self.queue.is_empty() || (self.queue.has_only_open_batch() && self.can_step_at_once());
            if self.ended || !is_waiting {
                return self.queue.pop();
            }
            match self.step() {
                Ok(true) => {}
                Ok(false) => self.end(None),
                Err(error) => self.end(Some(error)),
            }
        }
    }
}
