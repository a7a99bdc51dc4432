//! The library's one error type: a cause, its place in the input and, where known, the fix.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What sort of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks the rules of its format.
    Invalid,
    /// The input may be valid, but it is past a limit or asks for what ninefold cannot do.
    Unsupported,
    /// The input could not be read from its source.
    Io,
    /// The generator used up its effort or its [`Limits`](crate::Limits) without meeting the request, or
    /// the limits ran out while a puzzle was being read.
    OutOfReach,
}

/// Why an input was refused. Its `Display` form holds the place, the cause and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    line: Option<u64>,
    path: Option<String>,
    fix: Option<String>,
}

impl Error {
    fn new(kind: ErrorKind, cause: String) -> Self {
        Self(Box::new(Details { kind, cause, line: None, path: None, fix: None }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause.into())
    }

    pub(crate) fn unsupported(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, cause.into())
    }

    pub(crate) fn out_of_reach(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::OutOfReach, cause.into())
    }

    pub(crate) fn io(error: &std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }

    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn at_path(mut self, path: impl Into<String>) -> Self {
        self.0.path = Some(path.into());
        self
    }

    /// Puts the key of the enclosing member before the path.
    pub(crate) fn under(self, key: &str) -> Self {
        let path = match self.path() {
            None => key.to_owned(),
            Some(rest) if rest.starts_with('[') => format!("{key}{rest}"),
            Some(rest) => format!("{key}.{rest}"),
        };
        self.at_path(path)
    }

    /// Puts the index in the enclosing list before the path.
    pub(crate) fn under_item(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }

    /// Names the thing that the cause is about.
    pub(crate) fn about(mut self, subject: &str) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<String>) -> Self {
        self.0.fix = Some(fix.into());
        self
    }

    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without its place or fix.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line of the input, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The place in a JSON document, such as `rules[3].cells[0]`.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_deref()
    }

    /// What to do about it.
    pub fn fix(&self) -> Option<&str> {
        self.0.fix.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        if let Some(path) = self.path() {
            write!(f, "{path}: ")?;
        }
        f.write_str(self.cause())?;
        self.fix().map_or(Ok(()), |fix| write!(f, "; {fix}"))
    }
}

impl std::error::Error for Error {}
