//! How a run ends: its exit code, or the failure that cut it short.

use std::fmt;

use crate::terminal;

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Good = 0,
    /// A puzzle has no solution or several, has unread rules, timed out, or failed its check.
    BadAnswer = 1,
    /// Wrong usage, or input that could not be read.
    BadInput = 2,
    Interrupted = 130,
}

#[derive(Debug)]
pub(crate) enum Failure {
    /// The place, the cause and, where known, the fix.
    Message(String),
    /// The same, but it ends the batch, since every later record would fail alike.
    Fatal(String),
    /// A broken pipe, as with `| head`. It is not an error.
    ClosedPipe,
}

impl Failure {
    pub fn at(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::Message(format!("{place}: {cause}"))
    }

    pub fn report(self) -> Exit {
        if matches!(self, Self::ClosedPipe) {
            return Exit::Good;
        }
        terminal::error(&self.to_string());
        Exit::BadInput
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Message(message) | Self::Fatal(message) => message,
            Self::ClosedPipe => "the output was closed",
        })
    }
}

impl From<ninefold::Error> for Failure {
    fn from(error: ninefold::Error) -> Self {
        Self::Message(error.to_string())
    }
}
