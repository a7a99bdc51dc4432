//! The queue of what has been read. It gathers classics into runs and drops stated solutions.

use std::collections::VecDeque;

use super::{
    classics::Classics,
    record::{Content, Item, Record},
};
use crate::{
    error::Error,
    formats::{draft, draft::Draft},
};

#[derive(Default)]
pub(crate) struct Queue {
    items: VecDeque<Item>,
    count: u64,
    /// The givens of the last puzzle, while a full grid could still be its stated solution.
    last_givens: Vec<u8>,
    /// The name that the records now being read get.
    pub name: Option<String>,
    /// The grids so far of a samurai that is written as five classics.
    samurai_parts: Option<Vec<(u64, Vec<u8>)>>,
}

impl Queue {
    pub fn join_classics_into_samurai(&mut self) {
        self.samurai_parts = Some(Vec::new());
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// A number that rises with all that is added, and is 0 while nothing has been.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn has_only_open_batch(&self) -> bool {
        self.len() == 1 && matches!(&self.items[0], Item::Classics(run) if !run.is_full())
    }

    pub fn pop(&mut self) -> Option<Item> {
        self.items.pop_front()
    }

    /// The run that the next classic joins, unless classics need more than a run can hold.
    pub fn open_batch(&mut self, expected: usize) -> Option<&mut Classics> {
        if self.name.is_some() || self.samurai_parts.is_some() {
            return None;
        }
        self.count += 1;
        if !matches!(self.items.back(), Some(Item::Classics(run)) if !run.is_full()) {
            self.items.push_back(Item::Classics(Classics::with_room(expected)));
        }
        match self.items.back_mut() {
            Some(Item::Classics(run)) => Some(run),
            Some(Item::Record(_)) | None => None,
        }
    }

    /// Notes the givens that a stated solution would have to agree with.
    pub fn remember(&mut self, givens: impl IntoIterator<Item = u8>) {
        self.last_givens.clear();
        self.last_givens.extend(givens);
    }

    /// Adds a puzzle, or the error that stands in its place.
    pub fn add(&mut self, line: u64, draft: Result<Draft, Error>) {
        self.count += 1;
        let draft = match draft {
            Ok(draft) => draft,
            Err(error) => return self.refuse(line, error),
        };
        if draft.is_classic()
            && let Some(parts) = &mut self.samurai_parts
        {
            parts.push((line, draft.givens));
            if parts.len() == 5 {
                let parts = std::mem::take(parts);
                self.add(parts[0].0, draft::samurai_of_five(&parts));
            }
            return;
        }
        if draft.solves(&self.last_givens) {
            return self.last_givens.clear();
        }
        self.remember(draft.givens.iter().copied().filter(|_| draft.solution.is_none()));
        if draft.is_classic()
            && let Some(run) = self.open_batch(1)
        {
            let ascii = |digits: &Vec<u8>| std::array::from_fn(|cell| b'0' + digits[cell]);
            run.push(line, &ascii(&draft.givens), draft.solution.as_ref().map(ascii).as_ref());
        } else {
            self.push(line, Content::Draft(Box::new(draft)));
        }
    }

    pub fn add_content(&mut self, line: u64, content: Content) {
        match content {
            Content::Draft(draft) => self.add(line, Ok(*draft)),
            Content::Failed(error) => self.refuse(line, error),
            unparsed => self.defer(line, unparsed),
        }
    }

    /// Adds a record whose givens are not known here.
    pub fn defer(&mut self, line: u64, content: Content) {
        self.count += 1;
        self.last_givens.clear();
        self.push(line, content);
    }

    /// Adds an error of the record that starts at `line`.
    pub fn refuse(&mut self, line: u64, error: Error) {
        self.fail(line, if error.line().is_some() { error } else { error.at_line(line) });
    }

    /// Adds an error of the input as a whole.
    pub fn fail(&mut self, line: u64, error: Error) {
        self.defer(line, Content::Failed(error));
    }

    /// Ends the input.
    pub fn close(&mut self) {
        if let Some(parts @ [(line, _), ..]) = self.samurai_parts.take().as_deref() {
            let error = Error::invalid(format!("this samurai has only {} of its 5 grids", parts.len()))
                .with_fix("if these are separate puzzles, give the file an ending other than .samurai");
            self.refuse(*line, error);
        }
    }

    fn push(&mut self, line: u64, content: Content) {
        self.items.push_back(Item::Record(Record { line, name: self.name.clone(), content }));
    }
}
