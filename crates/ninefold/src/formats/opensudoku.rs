//! OpenSudoku's collections and backups, in which each `game` element is a puzzle.

use std::io::Read;

use quick_xml::{
    XmlVersion,
    errors::Error as XmlError,
    events::{BytesStart, Event},
};

use super::{
    alphabet::Symbol,
    draft::{Draft, cell_at, draft_of},
    stream::{
        queue::Queue,
        source,
        source::{MAX_RECORD, Source},
    },
};
use crate::error::{Error, Result};

pub(crate) fn starts_document(line: &[u8]) -> bool {
    line.starts_with(b"<?xml") || line.starts_with(b"<opensudoku")
}

#[derive(Default)]
pub(crate) struct XmlReader {
    is_in_root: bool,
}

impl XmlReader {
    /// Takes the next tag of `source`, and returns whether the document goes on. Damage ends the input.
    pub fn step<R: Read>(&mut self, source: &mut Source<R>, queue: &mut Queue) -> Result<bool> {
        source.advance(memchr::memchr(b'<', source.pending()).unwrap_or(source.pending().len()));
        let line = source.line();
        // The parser sees one tag at a time, so that it never holds more than the source does.
        let mut parser = quick_xml::Reader::from_reader(source.pending());
        parser.config_mut().allow_unmatched_ends = true;
        let mut goes_on = true;
        match parser.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => self.take_tag(&tag, line, queue)?,
            Ok(Event::End(tag)) => goes_on = tag.name().as_ref() != "opensudoku",
            Ok(Event::Eof) | Err(XmlError::Syntax(_)) if source.pending().len() > MAX_RECORD => {
                return Err(source::too_long("XML tag").at_line(line));
            }
            Ok(Event::Eof) | Err(XmlError::Syntax(_)) => {
                let cut_short = || {
                    Error::invalid("the XML is cut short or damaged")
                        .at_line(line)
                        .with_fix("export it again")
                };
                return if source.fill()? { Ok(true) } else { Err(cut_short()) };
            }
            Ok(_) => {}
            Err(error) => return Err(Error::invalid(format!("the XML is damaged: {error}")).at_line(line)),
        }
        let length = parser.buffer_position() as usize;
        source.advance(length);
        Ok(goes_on)
    }

    fn take_tag(&mut self, tag: &BytesStart, line: u64, queue: &mut Queue) -> Result<()> {
        match tag.name().as_ref() {
            "opensudoku" => self.is_in_root = true,
            _ if !self.is_in_root => {
                let error = Error::unsupported("this XML is not an OpenSudoku file");
                return Err(error
                    .at_line(line)
                    .with_fix("save a spreadsheet as CSV, and anything else as text"));
            }
            "game" => {
                queue.remember([]);
                queue.add(line, read_game(tag));
            }
            _ => {}
        }
        Ok(())
    }
}

fn read_game(tag: &BytesStart) -> Result<Draft> {
    let data = tag
        .try_get_attribute("data")
        .ok()
        .flatten()
        .and_then(|data| Some(data.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned()));
    let data = data.ok_or_else(|| Error::invalid("this game has no readable data attribute"))?;
    match data.trim().strip_prefix("version:") {
        Some(saved) => read_saved_game(saved.trim_start()),
        None => {
            let symbols: Vec<Symbol> = data.trim().chars().map(Symbol::Character).collect();
            if symbols.len() != 81 {
                return Err(Error::invalid(format!(
                    "this game has {} cells, where 81 are expected",
                    symbols.len()
                )));
            }
            draft_of(&symbols, |at, digits| symbols[at].refusal(&format!("in {}", cell_at(at, 9)), digits))
        }
    }
}

/// A version, then `value|notes|editable|` for each cell. Version 4 adds a second kind of notes, and 5 a colour.
fn read_saved_game(saved: &str) -> Result<Draft> {
    let (version, cells) = saved.split_once(char::is_whitespace).unwrap_or((saved, ""));
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            let version: String = version.chars().take(10).collect();
            return Err(Error::unsupported(format!(
                "this saved game has version {}, and only 1 to 5 are read",
                version.escape_debug()
            )));
        }
    };
    let fields: Vec<&str> = cells.trim().split_terminator('|').take(width * 82).collect();
    let digits = |cell: &[&str]| match (
        cell[0].parse::<u8>().ok().filter(|&digit| digit <= 9)?,
        *cell.get(width - 1)?,
    ) {
        (given, "0") => Some((given, 0)),
        (entered, "1") => Some((0, entered)),
        _ => None,
    };
    match fields.chunks(width).map(digits).collect::<Option<(Vec<u8>, Vec<u8>)>>() {
        Some((givens, entered)) if givens.len() == 81 => Ok(Draft::saved_game(givens, &entered)),
        _ => Err(Error::invalid(format!(
            "this saved game is damaged: it does not have 81 cells of {width} fields"
        ))),
    }
}
