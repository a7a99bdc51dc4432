//! A window on the input, with UTF-16 turned into UTF-8 and every line ending into LF.

use std::io::{self, Read};

use crate::error::{Error, Result};

/// The most bytes in one line or one JSON record.
pub(crate) const MAX_RECORD: usize = crate::json::MAX_RECORD_BYTES;
/// A read that brings more than a pipe holds comes from a file.
const PIPE_CAPACITY: usize = 64 << 10;
const FIRST_READ: usize = 96 << 10;
const LATER_READ: usize = 320 << 10;
/// The most bytes that a decision may look ahead.
const LOOKAHEAD: usize = 16 << 10;

#[cfg(feature = "decode")]
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(not(feature = "decode"))]
type Decoded<R> = R;

pub(crate) struct Source<R> {
    input: Decoded<R>,
    /// `buffer[start..end]` has arrived and is not yet taken.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line: u64,
    has_started: bool,
    has_ended: bool,
    is_flowing: bool,
    follows_return: bool,
    /// A read that failed while looking ahead. The next [`fill`](Self::fill) reports it.
    failure: Option<Error>,
    /// Whether looking ahead sees only what has arrived, and never waits.
    pub is_interactive: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        // The buffer holds more UTF-16 units than a pipe does bytes, so that a file is read in large pieces.
        #[cfg(feature = "decode")]
        let input = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build_with_buffer(input, vec![0; 5 * PIPE_CAPACITY / 2])
            .expect("the buffer holds a character");
        Self {
            input,
            // Untouched pages cost nothing, where growing for the second read would copy them all.
            buffer: vec![0; 2 * FIRST_READ],
            start: 0,
            end: 0,
            line: 1,
            has_started: false,
            has_ended: false,
            is_flowing: false,
            follows_return: false,
            failure: None,
            is_interactive: false,
        }
    }

    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The number of the line on which the pending bytes start.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn advance(&mut self, bytes: usize) {
        self.line += count_lines(&self.pending()[..bytes]);
        self.start += bytes;
    }

    /// Reads once more, which may wait. `false` means that the input has ended.
    pub fn fill(&mut self) -> Result<bool> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if self.has_ended {
            return Ok(false);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        let kept = self.end - self.start;
        (self.start, self.end) = (0, kept);
        self.read(if self.is_flowing { LATER_READ } else { FIRST_READ })?;
        if !self.has_started {
            self.check_start()?;
        }
        self.unify_line_endings(kept);
        Ok(self.end > kept || !self.has_ended)
    }

    /// The line at `offset` of the pending bytes, without its ending and without taking it.
    pub fn peek_line(&mut self, offset: usize) -> Option<&[u8]> {
        let end = loop {
            let in_view = self.pending().len().min(LOOKAHEAD);
            if let Some(length) = memchr::memchr(b'\n', self.pending().get(offset..in_view)?) {
                break offset + length;
            }
            if in_view == LOOKAHEAD || self.is_interactive || self.has_ended {
                break Some(in_view).filter(|&end| end > offset)?;
            }
            if let Err(error) = self.fill() {
                self.failure = Some(error);
                return None;
            }
        };
        Some(&self.pending()[offset..end])
    }

    /// Waits for the whole of the next line, and gives its length without the ending; `None` if it is too long.
    pub fn line_length(&mut self) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            if let Some(at) = memchr::memchr(b'\n', &self.pending()[searched..]) {
                return Ok(Some(searched + at).filter(|&length| length <= MAX_RECORD));
            }
            searched = self.pending().len();
            if searched > MAX_RECORD {
                return Ok(None);
            }
            if !self.fill()? {
                return Ok(Some(searched));
            }
        }
    }

    /// Drops everything up to the start of the next line, without holding it.
    pub fn skip_line(&mut self) -> Result<()> {
        loop {
            let line_end = memchr::memchr(b'\n', self.pending());
            self.advance(line_end.map_or(self.pending().len(), |at| at + 1));
            if line_end.is_some() || !self.fill()? {
                return Ok(());
            }
        }
    }

    fn read(&mut self, wanted: usize) -> Result<()> {
        let limit = self.end + wanted;
        if self.buffer.len() < limit {
            self.buffer.resize(limit, 0);
        }
        let count = loop {
            match self.input.read(&mut self.buffer[self.end..limit]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome.map_err(|error| Error::io(&error))?,
            }
        };
        self.end += count;
        self.has_ended = count == 0;
        self.is_flowing = count > PIPE_CAPACITY;
        Ok(())
    }

    fn check_start(&mut self) -> Result<()> {
        self.has_started = true;
        while self.end < 4 && !self.has_ended {
            self.read(FIRST_READ)?;
        }
        refuse_other_files(self.pending())
    }

    fn unify_line_endings(&mut self, from: usize) {
        let (mut read, mut written) = (from, from);
        while read < self.end {
            if std::mem::take(&mut self.follows_return) && self.buffer[read] == b'\n' {
                read += 1;
            }
            let rest = &self.buffer[read..self.end];
            let found = memchr::memchr(b'\r', rest);
            let length = found.map_or(rest.len(), |at| at + 1);
            if read != written {
                self.buffer.copy_within(read..read + length, written);
            }
            (read, written) = (read + length, written + length);
            if found.is_some() {
                self.buffer[written - 1] = b'\n';
                self.follows_return = true;
            }
        }
        self.end = written;
    }
}

pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

/// Refuses what is not text at all, by its first bytes.
fn refuse_other_files(head: &[u8]) -> Result<()> {
    let refuse = |what: &str, fix: &str| Err(Error::unsupported(format!("this is {what}")).with_fix(fix));
    let type_it = "type the puzzle as a line of 81 cells, with . for a blank";
    match head {
        [b'P', b'K', 3, 4, ..] => {
            refuse("a zip archive or a workbook (xlsx, ods)", "unpack it, or save the sheet as CSV")
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            refuse("an Office file (xls, doc)", "save it as CSV or as plain text")
        }
        [0x1F, 0x8B, ..] => refuse("a gzip archive", "unpack it, or pipe it through zcat"),
        [b'%', b'P', b'D', b'F', ..] => refuse("a PDF, not text", type_it),
        [0x89, b'P', b'N', b'G', ..] => refuse("a PNG picture, not text", type_it),
        [0xFF, 0xD8, 0xFF, ..] => refuse("a JPEG picture, not text", type_it),
        [b'{', b'\\', b'r', b't', ..] => refuse("rich text (RTF)", "save it as plain text"),
        _ if head[..head.len().min(1024)].contains(&0) => refuse(
            "binary data, or text with NUL bytes, such as UTF-32 or UTF-16 without a byte-order mark",
            "give a plain text file, saved as UTF-8",
        ),
        _ => Ok(()),
    }
}

/// What follows any white space, byte-order marks and end-of-file marks.
pub(crate) fn visible(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | b'\n' | 0x1A, rest @ ..]
    | [0xEF, 0xBB, 0xBF, rest @ ..]
    | [0xE2, 0x80, 0x8B, rest @ ..] = bytes
    {
        bytes = rest;
    }
    bytes
}

pub(crate) fn too_long(what: &str) -> Error {
    Error::unsupported(format!("this {what} is longer than the limit of {} MiB", MAX_RECORD >> 20))
        .with_fix("put each puzzle on a line of its own")
}
