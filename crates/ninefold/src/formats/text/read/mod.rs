//! The formats that go line by line. Puzzles of different formats and sizes may share a file.

pub(super) mod coordinates;
mod dashes;
mod drafts;
mod fields;
mod fold;
mod grid;
pub(crate) mod literal;
mod regions;
mod row;
mod table;

use std::{cell::RefCell, io::Read};

pub(crate) use fold::fold;
use grid::{Ahead, Grids};
pub(crate) use row::{boxed_cells, is_bar, is_comment, is_rule};
pub(crate) use table::{cell, split_fields};

use crate::{
    error::{Error, Result},
    formats::{
        codes,
        iss::lines::IssLines,
        stream::{encoding::decode, queue::Queue, source, source::Source},
    },
};

#[derive(Default)]
pub(crate) struct TextReader {
    grids: Grids,
    iss: IssLines,
    has_seen_text: bool,
    has_puzzle_section: bool,
    is_in_other_section: bool,
    is_in_long_line: bool,
    /// Whether the last thing read was JSON, after which stray text is damage and not a title.
    pub follows_json: bool,
}

impl TextReader {
    /// Whether a bare puzzle on the next line would be just that.
    pub fn is_idle(&self) -> bool {
        self.grids.is_idle()
            && !self.iss.is_open()
            && !self.is_in_other_section
            && !self.is_in_long_line
            && !self.follows_json
    }

    pub fn has_open_grid(&self) -> bool {
        self.grids.is_open()
    }

    pub fn has_seen_text(&self) -> bool {
        self.has_seen_text
    }

    /// Takes the next line of `source`.
    pub fn step<R: Read>(&mut self, source: &mut Source<R>, queue: &mut Queue) -> Result<()> {
        if std::mem::take(&mut self.is_in_long_line) {
            return source.skip_line();
        }
        let Some(length) = source.line_length()? else {
            self.close(queue);
            queue.refuse(source.line(), source::too_long("line"));
            self.is_in_long_line = true;
            return Ok(());
        };
        let (text, line) = (decode(&source.pending()[..length]).into_owned(), source.line());
        source.advance(source.pending().len().min(length + 1));
        let source = RefCell::new(source);
        let peek = |offset: usize| {
            let mut source = source.borrow_mut();
            source.peek_line(offset).map(|bytes| (decode(bytes).into_owned(), offset + bytes.len() + 1))
        };
        self.read(&text, line, Ahead(&peek), queue);
        Ok(())
    }

    /// Reads one line of a JSON string, where there is no input to look ahead in.
    pub fn read_embedded(&mut self, text: &str, line: u64, queue: &mut Queue) {
        self.read(text, line, Ahead::NOTHING, queue);
    }

    fn read(&mut self, text: &str, line: u64, ahead: Ahead, queue: &mut Queue) {
        let folded = fold(text);
        let trimmed = folded.trim();
        self.has_seen_text |= !trimmed.is_empty();
        if self.take_section(trimmed, queue) {
            return;
        }
        if is_comment(trimmed) {
            if trimmed.starts_with("```") {
                self.follows_json = false;
                self.iss.close(queue);
            }
            return self.grids.take_header(text.trim_start_matches('\u{FEFF}').trim());
        }
        if self.iss.take(trimmed, line, queue) {
            self.follows_json = false;
            return self.grids.make_way(queue);
        }
        if is_rule(trimmed) {
            return self.grids.take_dashes(trimmed, line, ahead, queue);
        }
        if self.grids.take_known_line() {
            return;
        }
        if let Some(records) = codes::read(trimmed) {
            self.follows_json = false;
            self.grids.make_way(queue);
            return records.into_iter().for_each(|content| queue.add_content(line, content));
        }
        if let Some(puzzles) = fields::read(trimmed, self.grids.may_be_row(trimmed, ahead)) {
            self.follows_json = false;
            return self.grids.add_puzzles(line, puzzles, queue);
        }
        if self.grids.take_row(&folded, line, ahead, queue) {
            self.follows_json = false;
        } else if matches!(trimmed, "" | "," | ")" | ");") {
            self.grids.take_gap(ahead, queue);
        } else {
            self.take_prose(trimmed, line, queue);
        }
    }

    /// Refuses a grid that is still open.
    pub fn close(&mut self, queue: &mut Queue) {
        self.iss.close(queue);
        self.grids.close(queue);
    }

    pub fn close_at_end(&mut self, queue: &mut Queue) {
        self.iss.close(queue);
        self.grids.close_at_end(queue);
    }

    /// Follows the sections of an `.sdk` file, of which only `[Puzzle]` is read.
    fn take_section(&mut self, text: &str, queue: &mut Queue) -> bool {
        let name = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let Some(name) =
            name.filter(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == ' '))
        else {
            return self.is_in_other_section;
        };
        let is_puzzle = name.eq_ignore_ascii_case("Puzzle");
        self.has_puzzle_section |= is_puzzle;
        self.is_in_other_section =
            !is_puzzle && (self.has_puzzle_section || name.eq_ignore_ascii_case("State"));
        self.close(queue);
        true
    }

    fn take_prose(&mut self, text: &str, line: u64, queue: &mut Queue) {
        self.grids.take_prose(queue);
        if std::mem::take(&mut self.follows_json) {
            let error = Error::invalid("trailing text follows the JSON")
                .with_fix("remove it, or start it with # to make it a comment");
            queue.refuse(line, error);
        } else if text.contains("~R") {
            let error = Error::invalid("this ISS text is damaged at its start");
            queue.refuse(line, error.with_fix("ISS text starts its line with a full stop"));
        } else if text.contains("\":") && text.ends_with('}') {
            queue.refuse(
                line,
                Error::invalid("this JSON is damaged at its start")
                    .with_fix("a JSON record starts its line with {"),
            );
        }
    }
}
