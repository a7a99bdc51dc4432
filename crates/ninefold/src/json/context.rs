//! What the reader of one rule may need from the rest of its document.

use std::{cell::Cell, ops::Deref, sync::Arc};

use crate::grid::Surroundings;

#[derive(Default)]
pub(crate) struct Context {
    pub surroundings: Arc<Surroundings>,
    /// The steps that compiling expressions has taken so far.
    pub work: Cell<u64>,
    /// The auxiliary variables that compiling has added so far.
    pub auxiliaries: Cell<usize>,
}

impl Deref for Context {
    type Target = Surroundings;

    fn deref(&self) -> &Surroundings {
        &self.surroundings
    }
}
