//! Finds where a JSON value ends, without parsing it, and where to go on after one that never does.

use std::io::Read;

use crate::{
    error::Result,
    formats::{alphabet::is_plain, stream::source::Source},
};

pub(super) const MAX_DEPTH: usize = 128;

pub(super) enum Extent {
    /// Its brackets close after so many bytes.
    Whole(usize),
    /// They do not; the next record starts after so many bytes.
    Broken(usize),
    TooLong,
    TooDeep,
}

#[derive(Default)]
struct Scanner {
    at: usize,
    depth: usize,
    is_in_string: bool,
}

enum Stop {
    Closed,
    LineEnd,
    TooDeep,
    Starved,
}

impl Scanner {
    fn run(&mut self, bytes: &[u8]) -> Stop {
        while let Some(&byte) = bytes.get(self.at) {
            self.at += 1;
            match (byte, self.is_in_string) {
                (b'\n', _) => {
                    self.is_in_string = false;
                    return Stop::LineEnd;
                }
                (b'\\', true) => match bytes.get(self.at) {
                    Some(&escaped) => self.at += usize::from(escaped != b'\n'),
                    None => {
                        self.at -= 1;
                        return Stop::Starved;
                    }
                },
                (b'"', _) => self.is_in_string = !self.is_in_string,
                (b'{' | b'[', false) if self.depth == MAX_DEPTH => return Stop::TooDeep,
                (b'{' | b'[', false) => self.depth += 1,
                (b'}' | b']', false) => self.depth = self.depth.saturating_sub(1),
                _ => continue,
            }
            if self.depth == 0 && !self.is_in_string {
                return Stop::Closed;
            }
        }
        Stop::Starved
    }
}

/// How far the object, list or string at the front of `source` reaches.
///
/// A record that is cut short must not swallow those after it. So the first later line that could start
/// a record is noted, and the value ends there if it turns out not to close.
pub(super) fn extent<R: Read>(source: &mut Source<R>, limit: usize) -> Result<Extent> {
    let is_list = source.pending().starts_with(b"[");
    let mut scanner = Scanner::default();
    let mut next_record = None;
    loop {
        let stop = scanner.run(source.pending());
        if scanner.at > limit {
            return Ok(next_record.filter(|_| !is_list).map_or(Extent::TooLong, Extent::Broken));
        }
        match stop {
            Stop::Closed => return Ok(Extent::Whole(scanner.at)),
            Stop::TooDeep => return Ok(next_record.map_or(Extent::TooDeep, Extent::Broken)),
            Stop::Starved if source.fill()? => {}
            Stop::Starved => {
                return Ok(Extent::Broken(
                    next_record.filter(|_| !is_list).unwrap_or(source.pending().len()),
                ));
            }
            Stop::LineEnd if starts_record(source, scanner.at)? => {
                let first = *next_record.get_or_insert(scanner.at);
                let takes_value =
                    matches!(source.pending()[..scanner.at].trim_ascii_end(), [.., b'[' | b',' | b':']);
                if !takes_value || source.pending()[scanner.at] != b'{' {
                    return Ok(Extent::Broken(first));
                }
            }
            Stop::LineEnd => {}
        }
    }
}

/// Whether the line at `offset` starts, without indent, with an object or a long run of cells.
pub(super) fn starts_record<R: Read>(source: &mut Source<R>, offset: usize) -> Result<bool> {
    const RUN: usize = 16;
    loop {
        let line = &source.pending()[offset..];
        let cells = line.iter().take(RUN).take_while(|&&byte| is_plain(char::from(byte))).count();
        if cells == RUN || cells < line.len() {
            return Ok(cells == RUN || line[0] == b'{');
        }
        if !source.fill()? {
            return Ok(false);
        }
    }
}
