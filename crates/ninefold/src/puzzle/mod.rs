//! The public face of the library. Each subject adds its methods to [`Puzzle`] in a file of its own.

mod analyze;
#[cfg(feature = "print")]
mod book_making;
#[cfg(feature = "print")]
mod book_recipe;
mod check;
mod describe;
mod draw;
mod essential;
mod exchange;
mod explain;
mod explain_rest;
mod extra_rule;
mod fog;
mod generate;
mod grade;
mod hidden;
mod hint;
mod invariant;
mod judge;
mod position;
mod practice;
#[cfg(feature = "print")]
mod print;
mod reader;
mod seen;
pub(crate) mod setting;
mod solve;
mod text;

#[cfg(feature = "print")]
pub use book_recipe::BookRecipe;
pub use check::PuzzleCheck;
pub use explain::NotUnique;
pub use extra_rule::ExtraRule;
pub use generate::Generator;
pub use hint::Progress;
pub use judge::{Judgement, MoveVerdict};
pub use position::Position;
pub use reader::{Entry, Reader};
pub use seen::Seen;
use serde_json::Value;

use crate::{document::Document, error::Result, grid::Grid, json::parse_json, model::Model};

/// A valid puzzle: a board, its givens and its rules. It may still have no solution, or several.
///
/// It serialises as its canonical `sudoku-puzzle` document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    document: Document,
}

impl Puzzle {
    /// Reads one `sudoku-puzzle` document.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::from_json(
    ///     r#"{"format": "sudoku-puzzle", "format_version": 1, "meta": {"title": "Smallest"},
    ///         "board": {"rows": 2, "cols": 2}, "digits": 2, "givens": [0, 0, 0, 2],
    ///         "rules": [{"type": "grid", "origin": "r1c1"}]}"#,
    /// )?;
    /// assert_eq!((puzzle.title(), puzzle.digits()), (Some("Smallest"), 2));
    /// assert_eq!(ninefold::Puzzle::from_json(&puzzle.to_json())?, puzzle);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Anything that the format forbids is [`Invalid`](crate::ErrorKind::Invalid), unknown keys and rules
    /// included. A document past one of the limits is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn from_json(text: &str) -> Result<Self> {
        Self::from_value(parse_json(text)?)
    }

    pub(crate) fn from_value(value: Value) -> Result<Self> {
        Document::read(&value).map(Self::from_document)
    }

    pub(crate) fn from_document(document: Document) -> Self {
        Self { document }
    }

    /// The canonical document, with a line for each board row and each rule, and a final line end.
    pub fn to_json(&self) -> String {
        self.document.to_pretty()
    }

    /// The canonical document with no white space and no line end: one record of a `.jsonl` file.
    pub fn to_json_line(&self) -> String {
        self.document.to_value().to_string()
    }

    /// `sha256:` and 64 hex digits that identify the puzzle, whatever its metadata, its styles, the order
    /// of its rules and the way its houses are stated. It does not see through rotation or relabelling.
    pub fn fingerprint(&self) -> String {
        self.document.fingerprint()
    }

    /// The board, with its holes and its givens.
    pub fn givens(&self) -> &Grid {
        &self.document.givens
    }

    /// The solution that the file states. Nothing has checked it against the givens or the rules.
    pub fn stored_solution(&self) -> Option<&Grid> {
        self.document.solution.as_ref()
    }

    /// The same puzzle without a stored solution or a generator's seed, fit to hand to players.
    #[must_use]
    pub fn without_solution(&self) -> Self {
        let mut document = Document { solution: None, ..self.document.clone() };
        if let Some(record) = document.meta.as_mut().and_then(|meta| meta.get_mut("generator")) {
            generate::drop_secrets(record);
        }
        Self::from_document(document)
    }

    /// The drawings, sentences of rules and scripts of the source that no rule here accounts for, each in
    /// words for people. They are a stranger's text: escape them before you show them.
    ///
    /// While there are any, the puzzle may have rules that the solver does not know.
    pub fn unread(&self) -> Vec<&str> {
        self.document.unread()
    }

    /// The rules that were taken from the source's drawings and words, such as "green lines: German whispers".
    /// They are a stranger's text: escape them before you show them.
    pub fn assumed(&self) -> Vec<&str> {
        self.document.assumed()
    }

    fn has_unread(&self) -> bool {
        !self.unread().is_empty()
    }

    /// The puzzle with only the rules that were read, as if nothing were [`unread`](Self::unread).
    #[must_use]
    pub fn as_read(&self) -> Self {
        let mut document = self.document.clone();
        if let Some(meta) = &mut document.meta {
            meta.shift_remove("unread");
        }
        Self::from_document(document)
    }

    /// The title in the metadata. It is a stranger's text: escape it before you show it.
    pub fn title(&self) -> Option<&str> {
        self.document.meta_text("title")
    }

    /// How many digits there are. That is the largest digit, unless the [lowest](Self::lowest_digit) is not 1.
    pub fn digits(&self) -> u8 {
        self.document.board.digits()
    }

    /// The lowest digit: 1, or for example 0 in a puzzle of the digits 0 to 8.
    pub fn lowest_digit(&self) -> u8 {
        self.document.board.range().lowest()
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn model(&self) -> Model {
        self.document.model()
    }
}

impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.document.to_value().serialize(serializer)
    }
}
