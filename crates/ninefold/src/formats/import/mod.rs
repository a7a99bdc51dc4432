//! What the readers of other programs' rules share: a document under construction, and an account of what is unread.

pub(crate) mod builder;
pub(crate) mod drawing;
pub(crate) mod facts;
mod finish;
pub(crate) mod lenient;
mod stored;
pub(crate) mod unread;
mod words;

use crate::{document::Document, error::Error, grid::Grid};

/// A document, and what its file held besides.
pub(crate) struct Imported {
    pub document: Document,
    /// The givens and a player's digits together.
    pub progress: Option<Grid>,
    pub warnings: Vec<String>,
}

impl From<Document> for Imported {
    fn from(document: Document) -> Self {
        Self { document, progress: None, warnings: Vec::new() }
    }
}

/// Refuses a constraint that has no exact counterpart here.
pub(crate) fn not_read(format: &str, name: &str) -> Error {
    let name = crate::json::reading::quoted(name);
    Error::unsupported(format!("the {format} constraint {name} is not one that ninefold reads"))
        .with_fix("state it in a sudoku-puzzle document, or remove it if it has no bearing on the solution")
}
