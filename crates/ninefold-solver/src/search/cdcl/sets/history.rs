//! For each change on the trail: its cause, its depth, and the same cell's change before it.

use crate::{
    model::Position,
    propagate::{
        bits::Mask,
        store::{Cause, Store},
    },
};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub cell: Position,
    /// The number of guesses in force.
    pub depth: u16,
    pub removed: Mask,
    pub cause: Cause,
    earlier: u32,
}

#[derive(Clone)]
pub(super) struct History {
    /// In step with the trail.
    pub events: Vec<Event>,
    latest: Vec<u32>,
    /// For each guess in force, its place on the trail.
    pub guesses: Vec<usize>,
    /// What acted last, and so caused the conflict if there is one.
    pub latest_cause: Cause,
}

impl History {
    pub fn new(cells: usize) -> Self {
        Self {
            events: Vec::new(),
            latest: vec![NONE; cells],
            guesses: Vec::new(),
            latest_cause: Cause::Guess,
        }
    }

    /// Catches up with the trail.
    #[inline(always)]
    pub fn record(&mut self, cause: Cause, store: &Store) {
        self.latest_cause = cause;
        let depth = self.guesses.len() as u16;
        for change in &store.trail()[self.events.len()..] {
            let earlier =
                std::mem::replace(&mut self.latest[usize::from(change.cell)], self.events.len() as u32);
            self.events.push(Event {
                cell: change.cell,
                depth,
                removed: change.before & !change.after,
                cause,
                earlier,
            });
        }
    }

    pub fn clear(&mut self) {
        self.events.drain(..).for_each(|event| self.latest[usize::from(event.cell)] = NONE);
    }

    /// Forgets all but the first `depth` guesses and what followed from them.
    pub fn undo_to(&mut self, depth: usize) {
        for event in self.events.drain(self.guesses[depth]..).rev() {
            self.latest[usize::from(event.cell)] = event.earlier;
        }
        self.guesses.truncate(depth);
    }

    /// The cell's changes with their places on the trail, the latest first.
    #[inline(always)]
    pub fn of(&self, cell: Position) -> impl Iterator<Item = (usize, &Event)> {
        let mut next = self.latest[usize::from(cell)] as usize;
        std::iter::from_fn(move || {
            let event = self.events.get(next)?;
            Some((std::mem::replace(&mut next, event.earlier as usize), event))
        })
    }

    /// The latest change that removed one of these digits from the cell.
    #[inline(always)]
    pub fn last_removal(&self, cell: Position, digits: Mask) -> Option<(usize, &Event)> {
        self.of(cell).find(|(_, event)| event.removed & digits != 0)
    }

    /// What the cell has lost from this place of the trail onward.
    #[inline(always)]
    pub fn removed_since(&self, cell: Position, time: usize) -> Mask {
        self.of(cell)
            .take_while(|&(index, _)| index >= time)
            .fold(0, |removed, (_, event)| removed | event.removed)
    }
}
