//! What the readers of other programs' rules share: a document under construction, and an account of what is unread.

pub(crate) mod builder;
pub(crate) mod drawing;
pub(crate) mod facts;
mod finish;
mod ink;
pub(crate) mod lenient;
mod reading;
mod stored;
pub(crate) mod unread;
mod words;

use std::{fmt, sync::Arc};

use crate::{
    document::Document,
    error::{Error, Result},
    grid::Grid,
};

/// A document, and what its file held besides.
pub(crate) struct Imported {
    pub document: Document,
    /// The givens and a player's digits together.
    pub progress: Option<Grid>,
    pub warnings: Vec<String>,
    pub source: Option<Source>,
}

/// What another program's file holds, kept so that its drawings can be given other meanings.
#[derive(Clone)]
pub(crate) struct Source(Arc<builder::Import>);

impl Source {
    /// The document in which each group of drawings that `orders` name has the rule that they give it.
    pub fn assuming(&self, orders: &[String]) -> Result<Document> {
        self.0.interpret(orders)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Source")
    }
}

impl From<Document> for Imported {
    fn from(document: Document) -> Self {
        Self { document, progress: None, warnings: Vec::new(), source: None }
    }
}

/// Refuses a constraint that has no exact counterpart here.
pub(crate) fn not_read(format: &str, name: &str) -> Error {
    let name = crate::json::reading::quoted(name);
    Error::unsupported(format!("the {format} constraint {name} is not one that ninefold reads"))
        .with_fix("state it in a sudoku-puzzle document, or remove it if it has no bearing on the solution")
}
