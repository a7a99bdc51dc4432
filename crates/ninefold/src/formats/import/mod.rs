//! What the readers of other programs' rules share: a document under construction, and an account of what is unread.

pub(crate) mod builder;
pub(crate) mod drawing;
pub(crate) mod facts;
mod finish;
pub(crate) mod fog;
mod ink;
pub(crate) mod lenient;
mod reading;
mod stored;
pub(crate) mod svg;
pub(crate) mod unread;
mod words;

use std::{fmt, sync::Arc};

pub use self::reading::{DrawingGroup, FittingRule};
use crate::{
    document::Document,
    error::{Error, Result},
    grid::Grid,
};

/// A document, and what its file held besides. With a `source`, it has only the typed rules until it is
/// interpreted by [`assuming`](Self::assuming).
pub(crate) struct Imported {
    pub document: Document,
    /// The givens and a player's digits together.
    pub progress: Option<Grid>,
    pub warnings: Vec<String>,
    pub source: Option<Source>,
}

/// Whether the solver may choose among the readings of drawings and words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Glance,
    Search,
}

impl Imported {
    /// With the rules of its drawings and words, where each group that `orders` name has the rule that they give it.
    pub fn assuming(self, orders: &[String], effort: Effort) -> Result<Self> {
        let Some(Source { import, .. }) = self.source else {
            let refusal = Error::invalid("only the drawings of another program's puzzle can be given a rule")
                .with_fix("use the link or the file that this puzzle came from");
            return if orders.is_empty() { Ok(self) } else { Err(refusal) };
        };
        let (document, reading) = import.interpret(self.document, orders, effort)?;
        Ok(Self { document, source: Some(Source { import, reading: Arc::new(reading) }), ..self })
    }
}

/// What another program's file holds, kept so that its drawings can be given other meanings.
#[derive(Clone)]
pub(crate) struct Source {
    import: Arc<builder::Import>,
    reading: Arc<reading::Reading>,
}

impl Source {
    /// The file as it was before it was interpreted.
    pub fn uninterpreted(&self) -> Result<Imported> {
        Ok(Imported { source: Some(self.clone()), ..self.import.document_with(&[])?.into() })
    }

    pub fn groups(&self) -> Vec<DrawingGroup> {
        self.reading.listed(&self.import)
    }

    /// Whether a search was left out that might have changed the document.
    pub fn is_provisional(&self) -> bool {
        self.reading.is_provisional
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
