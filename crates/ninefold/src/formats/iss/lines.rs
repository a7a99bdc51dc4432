//! Gathers the lines of ISS text. They are all one puzzle, until a line starts with a second `.Shape`.

use crate::{
    error::Error,
    formats::{
        iss::read::{MAX_TEXT, has_arguments},
        stream::{queue::Queue, record::Content},
    },
};

#[derive(Default)]
pub(crate) struct IssLines {
    /// The lines so far, each in its own place, so that errors can name them.
    text: String,
    first_line: u64,
    last_line: u64,
    has_shape: bool,
    /// A line of words, which is harmless only if no more of this puzzle follows it.
    prose_line: Option<u64>,
    failure: Option<Error>,
}

/// Whether a line is a run of constraints, and not a row of cells that starts with a blank.
fn starts_text(line: &str) -> bool {
    let is_name = |name: &str| {
        let rest = name.strip_prefix(|first: char| first.is_ascii_uppercase()).unwrap_or_default();
        matches!(name, "Or" | "And")
            || rest.bytes().all(|byte| byte.is_ascii_alphabetic())
                && rest.bytes().filter(u8::is_ascii_lowercase).count() >= 4
    };
    has_arguments(line)
        || line.strip_prefix('.').is_some_and(|rest| rest.trim_end_matches('.').split('.').all(is_name))
}

impl IssLines {
    pub fn is_open(&self) -> bool {
        !self.text.is_empty()
    }

    /// Takes the line if it starts ISS text or goes on with it. Comments are not for it.
    pub fn take(&mut self, text: &str, line: u64, queue: &mut Queue) -> bool {
        // A spreadsheet adds quotes and empty fields. Other fields make the line a record of its own.
        let text = text.trim_end_matches([',', ';', '\t']).trim_matches('"');
        let has_fields = text.contains('~') && text.contains([';', '\t', '"', ',']);
        let is_record = text.contains("://") || (has_fields && (!self.is_open() || text.contains(".Shape~")));
        if is_record || (self.has_shape && text.starts_with(".Shape~")) {
            self.close(queue);
        }
        if is_record || !(self.is_open() || starts_text(text)) {
            return false;
        }
        let is_prose = !text.contains('~')
            && !text.starts_with('.')
            && (text.contains(' ')
                || text.starts_with(|first: char| first.is_uppercase()) && !text.contains(['.', '_']))
            && text.split(|c: char| !c.is_lowercase()).any(|letters| letters.len() >= 2);
        if is_prose {
            self.prose_line.get_or_insert(line);
        } else if !text.is_empty() {
            self.append(text, line);
        }
        true
    }

    fn append(&mut self, text: &str, line: u64) {
        if !self.is_open() {
            (self.first_line, self.last_line) = (line, line);
        }
        if let Some(prose_line) = self.prose_line {
            let error =
                Error::invalid("this line stands inside ISS text, and is no constraint").at_line(prose_line);
            self.failure = Some(error.with_fix("start it with #, or start each puzzle with its .Shape"));
        }
        self.has_shape |= text.contains(".Shape~");
        // Past the limit the text is refused, so the rest of it need not be kept.
        if self.text.len() <= MAX_TEXT {
            self.text.extend((self.last_line..line).take(MAX_TEXT).map(|_| '\n'));
            self.text += text;
        }
        self.last_line = line;
    }

    pub fn close(&mut self, queue: &mut Queue) {
        if self.is_open() {
            let Self { text, first_line, failure, .. } = std::mem::take(self);
            queue.add_content(first_line, failure.map_or(Content::Iss(text), Content::Failed));
        }
    }
}
