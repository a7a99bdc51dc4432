//! Answers one record and writes it in the form that the output calls for.

use std::fmt::Display;

use console::style;
use ninefold::{Entry, ErrorKind, Limits, Outcome};
use serde::Serialize;

use super::{
    sink::{Chunk, Message},
    source::BatchPosition,
    task::{Answer, Job, Task},
};
use crate::{exit::Failure, image::Scanned, input::Input, terminal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerForm {
    Json,
    Plain,
    Terminal,
}

pub(super) struct Renderer<'a, T> {
    pub task: &'a T,
    pub form: AnswerForm,
    pub as_read: bool,
}

/// A record, with its place in the batch and its limits.
pub(super) struct Request<'a> {
    pub place: BatchPosition<'a>,
    pub entry: Entry,
    pub scanned: Option<&'a Scanned>,
    pub limits: &'a Limits,
    pub wants_reason: bool,
}

#[derive(Serialize)]
struct JsonRecord<'a, A> {
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: &'a str,
    #[serde(flatten)]
    answer: A,
}

#[derive(Serialize)]
struct JsonAnswer<'a, A> {
    #[serde(flatten)]
    answer: A,
    #[serde(flatten)]
    reading: Reading<'a>,
}

/// What was assumed, and what was left unread, when the puzzle was imported.
#[derive(Clone, Copy, Default, Serialize)]
struct Reading<'a> {
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    assumed: &'a [&'a str],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [&'a str],
}

#[derive(Serialize)]
struct JsonError<'a> {
    error: &'a str,
}

/// [`Renderer`] with its task's type erased, so that the pipeline is compiled once for all commands.
pub(super) trait Render: Sync {
    /// Adds the record's answer to `chunk`.
    fn answer(&self, request: Request, chunk: &mut Chunk);

    /// Writes an error in a record's place, so that outputs stay aligned with inputs.
    fn refuse(&self, place: BatchPosition, name: Option<&str>, message: String, chunk: &mut Chunk);
}

impl<T: Task> Render for Renderer<'_, T> {
    fn answer(&self, Request { place, entry, scanned, limits, wants_reason }: Request, chunk: &mut Chunk) {
        let name = entry.name.as_deref();
        let puzzle = match &entry.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) if error.kind() == ErrorKind::OutOfReach => {
                self.write_status(place, name, Outcome::Timeout.status(), (), chunk);
                return chunk.messages.push(Message::Reason(located(
                    place.input,
                    Some(entry.line),
                    name,
                    error,
                )));
            }
            Err(error) => {
                chunk.broke_off |= error.kind() == ErrorKind::Io;
                let line = error.line().is_none().then_some(entry.line);
                return self.refuse(place, name, located(place.input, line, name, error), chunk);
            }
        };
        let (assumed, unread) = (&puzzle.assumed()[..], &puzzle.unread()[..]);
        let reading = Reading { assumed, unread };
        let as_read = (self.as_read && !unread.is_empty()).then(|| puzzle.as_read());
        let job = Job {
            puzzle: as_read.as_ref().unwrap_or(puzzle),
            scanned,
            number: place.start + 1,
            input: place.input,
            line: entry.line,
            alphabet: entry.alphabet,
            limits,
            is_alone: place.is_alone == Some(true),
        };
        let line = (!job.is_alone).then_some(entry.line);
        let warning = |text: &str| Message::Warning(located(place.input, line, name, text));
        chunk.messages.extend(entry.warnings.iter().map(|text| warning(text)));
        let answer = match self.task.answer(&job) {
            Ok(answer) => answer,
            Err(failure @ (Failure::Fatal(_) | Failure::ClosedPipe)) => return chunk.failure = Some(failure),
            Err(failure) => {
                return self.fail(place, name, located(place.input, line, name, failure), reading, chunk);
            }
        };
        chunk.messages.extend(answer.warning().map(warning));
        let is_unsettled = answer.status() == Outcome::Unread.status();
        let is_watched = self.form == AnswerForm::Terminal || self.form == AnswerForm::Plain && job.is_alone;
        if is_watched && !assumed.is_empty() {
            chunk.messages.push(warning(&format!("assumed: {}", in_words(assumed, 20))));
        }
        if is_watched && !unread.is_empty() && !is_unsettled && !self.as_read {
            chunk.messages.push(warning(&unread_in_words(unread)));
        }
        match self.form {
            AnswerForm::Json => {
                write_json(place, name, answer.status(), JsonAnswer { answer: &answer, reading }, chunk)
            }
            AnswerForm::Plain => self.write_plain(place, &answer.plain(&job), chunk),
            AnswerForm::Terminal => {
                let text = answer.terminal(&job);
                if text.trim_end().contains('\n') && !self.task.writes_data() {
                    write_heading(place, name.or(job.puzzle.title()), chunk);
                }
                write_text(&text, chunk);
            }
        }
        if !answer.is_good() {
            chunk.faults.push(answer.status());
            let advice =
                || format!("{}; --as-read judges by the rules that were read", unread_in_words(unread));
            let why = || if is_unsettled { Some(advice()) } else { answer.why(&job) };
            let reason = wants_reason.then(why).flatten();
            chunk
                .messages
                .extend(reason.map(|reason| Message::Reason(located(place.input, line, name, reason))));
        }
    }

    fn refuse(&self, place: BatchPosition, name: Option<&str>, message: String, chunk: &mut Chunk) {
        self.fail(place, name, message, Reading::default(), chunk);
    }
}

impl<T: Task> Renderer<'_, T> {
    fn fail(
        &self,
        place: BatchPosition,
        name: Option<&str>,
        message: String,
        reading: Reading,
        chunk: &mut Chunk,
    ) {
        let answer = JsonError { error: &message };
        self.write_status(place, name, "error", JsonAnswer { answer, reading }, chunk);
        chunk.messages.push(Message::Error(message));
    }

    /// Writes a fault in the place of an answer.
    fn write_status(
        &self,
        place: BatchPosition,
        name: Option<&str>,
        status: &'static str,
        keys: impl Serialize,
        chunk: &mut Chunk,
    ) {
        match self.form {
            AnswerForm::Json => write_json(place, name, status, keys, chunk),
            AnswerForm::Plain => self.write_plain(place, status, chunk),
            // The message itself appears in this place.
            AnswerForm::Terminal => {}
        }
        chunk.faults.push(status);
    }

    /// The blank line between answers is written before each, since on a pipe it is unknown whether another will
    /// follow.
    fn write_plain(&self, place: BatchPosition, text: &str, chunk: &mut Chunk) {
        if place.start > 0 && self.task.writes_paragraphs() {
            chunk.text.push(b'\n');
        }
        write_text(text, chunk);
    }
}

fn unread_in_words(unread: &[&str]) -> String {
    format!("not read as rules: {}", in_words(unread, 5))
}

fn in_words(list: &[&str], most: usize) -> String {
    let items: Vec<_> = list.iter().map(|item| terminal::shortened(item, 160)).collect();
    terminal::abridged(&items, most, "; ")
}

fn located(input: &Input, line: Option<u64>, name: Option<&str>, text: impl Display) -> String {
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    let name = name.map(|name| format!("{}: ", terminal::shortened(name, 60))).unwrap_or_default();
    format!("{input}: {line}{name}{text}")
}

fn write_json(
    place: BatchPosition,
    name: Option<&str>,
    status: &str,
    answer: impl Serialize,
    chunk: &mut Chunk,
) {
    let record = JsonRecord { index: place.start + 1, name, status, answer };
    serde_json::to_writer(&mut chunk.text, &record).expect("answers are objects with text for keys");
    chunk.text.push(b'\n');
}

fn write_text(text: &str, chunk: &mut Chunk) {
    chunk.text.extend_from_slice(text.as_bytes());
    if !text.ends_with('\n') {
        chunk.text.push(b'\n');
    }
}

fn write_heading(place: BatchPosition, title: Option<&str>, chunk: &mut Chunk) {
    let number = (place.is_alone == Some(false)).then(|| format!("Puzzle {}", place.start + 1));
    let parts: Vec<_> = number.into_iter().chain(title.map(terminal::printable)).collect();
    if place.start > 0 {
        chunk.text.push(b'\n');
    }
    if !parts.is_empty() {
        write_text(&style(parts.join(": ")).bold().to_string(), chunk);
    }
}
