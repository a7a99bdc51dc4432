//! A reorder buffer: puts finished chunks back in input order and writes them, with their messages.

use std::collections::BTreeMap;

use crate::{
    exit::{Exit, Failure},
    output::Output,
    terminal,
};

/// Only so many bad answers of a batch are explained.
pub(super) const MOST_REASONS: usize = 5;

pub(super) enum Message {
    /// Why a record could not be answered.
    Error(String),
    /// Why an answer is not the good one.
    Reason(String),
    /// What the user should know about an answer, good or not.
    Warning(String),
}

/// The answers to consecutive records.
#[derive(Default)]
pub(super) struct Chunk {
    /// How many records come before it.
    pub start: u64,
    pub records: u64,
    pub text: Vec<u8>,
    pub messages: Vec<Message>,
    /// The status of each record that was not answered well.
    pub faults: Vec<&'static str>,
    /// Whether an input could not be read to its end.
    pub broke_off: bool,
    /// What ends the batch here.
    pub failure: Option<Failure>,
}

pub(super) struct Sink {
    output: Output,
    is_terminal: bool,
    early: BTreeMap<u64, Chunk>,
    early_bytes: usize,
    written: u64,
    reasons_given: usize,
    faults: BTreeMap<&'static str, u64>,
    broke_off: bool,
    failure: Option<Failure>,
}

impl Sink {
    pub fn new(output: Output) -> Self {
        let (early, faults) = Default::default();
        Self {
            is_terminal: output.is_terminal(),
            output,
            early,
            early_bytes: 0,
            written: 0,
            reasons_given: 0,
            faults,
            broke_off: false,
            failure: None,
        }
    }

    pub fn is_next(&self, chunk: &Chunk) -> bool {
        chunk.start == self.written
    }

    /// The memory held by chunks that wait for an earlier one.
    pub fn backlog(&self) -> usize {
        self.early_bytes
    }

    pub fn wants_reasons(&self) -> bool {
        self.reasons_given < MOST_REASONS
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Whether writing `chunk` would disturb a progress bar.
    pub fn touches_screen(&self, chunk: &Chunk) -> bool {
        let has_messages = |chunk: &Chunk| !chunk.messages.is_empty();
        self.is_next(chunk)
            && (self.is_terminal || has_messages(chunk) || self.early.values().any(has_messages))
    }

    /// Writes the chunk if its turn has come, and else keeps it. Returns a buffer to use again.
    pub fn accept(&mut self, mut chunk: Chunk) -> Vec<u8> {
        if !self.is_next(&chunk) {
            self.early_bytes += chunk.text.capacity() + size_of::<Chunk>();
            self.early.insert(chunk.start, chunk);
            return Vec::new();
        }
        self.write(&mut chunk);
        while let Some(mut next) = self.early.remove(&self.written) {
            self.early_bytes -= next.text.capacity() + size_of::<Chunk>();
            self.write(&mut next);
        }
        chunk.text
    }

    fn write(&mut self, chunk: &mut Chunk) {
        if self.has_failed() {
            return;
        }
        self.failure = chunk.failure.take().or_else(|| self.output.write(&chunk.text).err());
        if self.has_failed() {
            return;
        }
        self.written += chunk.records;
        self.broke_off |= chunk.broke_off;
        for &status in &chunk.faults {
            *self.faults.entry(status).or_default() += 1;
        }
        for message in &chunk.messages {
            match message {
                Message::Error(text) => terminal::error(text),
                Message::Reason(text) if self.wants_reasons() => {
                    self.reasons_given += 1;
                    terminal::note(text);
                }
                Message::Reason(_) => {}
                Message::Warning(text) => terminal::note(text),
            }
        }
    }

    /// Ends a run that reached the end of its input. A file is kept only if it is whole and holds an answer.
    pub fn finish(self) -> Result<Exit, Failure> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        if self.written > 1 && !self.faults.is_empty() {
            let counts =
                self.faults.iter().map(|(status, &count)| format!("{} {status}", terminal::grouped(count)));
            let counts = counts.collect::<Vec<_>>().join(", ");
            terminal::note(&format!("of {}: {counts}", terminal::counted(self.written, "puzzle")));
        }
        let errors = self.faults.get("error").copied().unwrap_or(0);
        if !self.broke_off && errors < self.written {
            self.output.finish()?;
        } else if let Output::Staged { path, .. } = &self.output {
            terminal::note(&format!("{} was not written", path.display()));
        }
        Ok(match (errors, self.faults.len()) {
            (0, 0) => Exit::Good,
            (0, _) => Exit::BadAnswer,
            _ => Exit::BadInput,
        })
    }

    /// Ends a run that Ctrl-C cut short.
    pub fn abandon(self) -> Exit {
        let mut message = format!("interrupted after {}", terminal::counted(self.written, "answer"));
        if self.written > 0
            && let Some(path) = self.output.set_aside()
        {
            message += &format!(", kept in {}", path.display());
        }
        terminal::note(&message);
        Exit::Interrupted
    }
}
