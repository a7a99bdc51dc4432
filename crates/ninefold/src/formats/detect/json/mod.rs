//! JSON: single documents, JSON Lines, and lists of any length.

mod scan;
mod value;

use std::io::Read;

use scan::{Extent, starts_record};
pub(super) use value::parse_record;

use crate::{
    error::{Error, Result},
    formats::{
        alphabet::whole_number,
        stream::{
            encoding::{decode, not_utf8},
            queue::Queue,
            source,
            source::{MAX_RECORD, Source},
        },
        text::read::{TextReader, fold, is_comment, literal},
    },
};

/// No single grid is longer, so a longer list is a list of puzzles and is read an element at a time.
const MAX_GRID: usize = 64 << 10;

/// Enough for one character of any script, and too few for `ipuz(`.
const MOST_STRAY_BYTES: usize = 4;

/// Whether a line starts JSON, and is not a title in brackets or a row of a grid.
pub(super) fn starts_value(line: &[u8], is_in_grid: bool) -> bool {
    // In C and its kin, braces hold the rows of an array.
    let is_array = || {
        let first = line.iter().find(|byte| !matches!(byte, b'{' | b' '));
        matches!(first, Some(b'0'..=b'9' | b'\'')) && !line.contains(&b':')
    };
    let Some(rest) = line.strip_prefix(b"[") else { return line.starts_with(b"{") && !is_array() };
    let inside = source::visible(rest);
    let first =
        inside.iter().position(|byte| !matches!(byte, b'[' | b' ')).map_or(&[][..], |at| &inside[at..]);
    let is_number =
        |field: &[u8]| whole_number(decode(field).trim()).bytes().all(|byte| byte.is_ascii_digit());
    let starts_json = match first.first() {
        None | Some(b'{' | b'"' | b']') => true,
        Some(b'0'..=b'9') => memchr::memchr(b',', first)
            .is_some_and(|comma| is_number(&first[..comma]) && first.get(comma + 1) != Some(&b']')),
        Some(_) => first.starts_with(b"null") || first.starts_with(b"NaN"),
    };
    let is_row = || {
        let cells = memchr::memchr_iter(b',', inside.split(|&byte| byte == b']').next().unwrap_or_default())
            .count()
            + 1;
        !inside.starts_with(b"[")
            && inside.contains(&b']')
            && inside.len() <= 6 * cells
            && matches!(cells, 4..=15 | 17..=25)
    };
    starts_json && !is_in_grid && !is_row() || inside.starts_with(b"{")
}

/// The length of what comes before a JSON object on a line, if that is too short to be a title and is no comment.
pub(super) fn stray_length(line: &[u8]) -> Option<usize> {
    let length = line.iter().take(MOST_STRAY_BYTES + 1).position(|&byte| byte == b'{')?;
    let opens_object = matches!(line[length + 1..].trim_ascii(), [] | [b'"', ..]);
    (opens_object && !is_comment(&decode(&line[..length]))).then_some(length)
}

#[derive(Default)]
pub(super) struct JsonReader {
    /// The line on which the long list that is being read starts.
    list_start: Option<u64>,
}

impl JsonReader {
    pub fn is_inside_list(&self) -> bool {
        self.list_start.is_some()
    }

    /// Takes the next value of `source`.
    pub fn step<R: Read>(
        &mut self,
        source: &mut Source<R>,
        text: &mut TextReader,
        queue: &mut Queue,
    ) -> Result<()> {
        text.close(queue);
        text.follows_json = true;
        let first = skip_space(source)?;
        let line = source.line();
        if let Some(start) = self.list_start {
            match first {
                Some(b'{' | b'[' | b'"') => {}
                Some(mark @ (b',' | b']')) => {
                    source.advance(1);
                    self.list_start = (mark == b',').then_some(start);
                    return Ok(());
                }
                Some(_) => {
                    return self.give_up(
                        source,
                        queue,
                        Error::invalid("this entry of the JSON list is not a puzzle"),
                    );
                }
                None => {
                    return self.give_up(
                        source,
                        queue,
                        Error::invalid("the JSON list is cut short: it has no closing ]").at_line(start),
                    );
                }
            }
        }
        let may_stream = first == Some(b'[') && !self.is_inside_list();
        match scan::extent(source, if may_stream { MAX_GRID } else { MAX_RECORD })? {
            Extent::Whole(length) => {
                match str::from_utf8(&source.pending()[..length]) {
                    Ok(json) if value::split(json, line, text, queue) => {}
                    // Only a programming language accepts `None` or a last comma.
                    Ok(code) if may_stream && literal::cells(&fold(code)).is_some() => {
                        text.follows_json = false;
                        return text.step(source, queue);
                    }
                    Ok(json) => value::refuse_broken(json, line, queue),
                    Err(_) => queue.refuse(line, not_utf8("JSON")),
                }
                text.follows_json = true;
                source.advance(length);
            }
            Extent::Broken(length) => {
                self.list_start = None;
                value::refuse_broken(&decode(&source.pending()[..length]), line, queue);
                source.advance(length);
            }
            Extent::TooLong if may_stream => {
                self.list_start = Some(line);
                source.advance(1);
            }
            Extent::TooLong => return self.give_up(source, queue, source::too_long("JSON record")),
            Extent::TooDeep => {
                let error = Error::unsupported(format!(
                    "this JSON is nested deeper than the limit of {} levels",
                    scan::MAX_DEPTH
                ));
                return self.give_up(source, queue, error);
            }
        }
        Ok(())
    }

    /// Refuses an object for the `length` stray bytes before it. It goes whole, or its lines would be read as rows.
    pub fn refuse_after_stray<R: Read>(
        &mut self,
        length: usize,
        source: &mut Source<R>,
        queue: &mut Queue,
    ) -> Result<()> {
        skip_space(source)?;
        let stray = decode(&source.pending()[..length]).trim().to_owned();
        let error =
            Error::invalid(format!("this JSON is damaged at its start: {stray:?} comes before its {{"))
                .with_fix("remove it");
        source.advance(length);
        let (Extent::Whole(length) | Extent::Broken(length)) = scan::extent(source, MAX_RECORD)? else {
            return self.give_up(source, queue, error);
        };
        queue.refuse(source.line(), error);
        source.advance(length);
        Ok(())
    }

    /// Refuses the value at the front of `source`, and drops the input up to the next record.
    fn give_up<R: Read>(&mut self, source: &mut Source<R>, queue: &mut Queue, error: Error) -> Result<()> {
        self.list_start = None;
        queue.refuse(source.line(), error);
        loop {
            source.skip_line()?;
            if starts_record(source, 0)? || source.pending().is_empty() {
                return Ok(());
            }
        }
    }
}

/// Drops white space, and gives the byte after it.
fn skip_space<R: Read>(source: &mut Source<R>) -> Result<Option<u8>> {
    loop {
        source.advance(source.pending().len() - source::visible(source.pending()).len());
        if !source.pending().is_empty() || !source.fill()? {
            return Ok(source.pending().first().copied());
        }
    }
}
