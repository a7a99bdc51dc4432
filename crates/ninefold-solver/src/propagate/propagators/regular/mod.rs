//! The regular constraint: an automaton accepts the cells' digits. One pass forward finds the transitions that can be
//! reached, and one pass back keeps those that lead to acceptance. That is GAC unless a cell is read twice.

mod dense;

use std::sync::Arc;

use self::dense::Dense;
pub(super) use self::dense::States;
use super::{Propagate, Scratch, room};
use crate::{
    model::{Automaton, Position, Transition},
    propagate::{
        bits::{Mask, ones},
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

#[derive(Clone)]
pub(crate) struct Regular {
    pub cells: Vec<Position>,
    pub automaton: Arc<Automaton>,
    dense: Option<Arc<Dense>>,
}

impl Regular {
    pub fn new(cells: &[Position], automaton: &Arc<Automaton>) -> Self {
        Self { dense: Dense::new(automaton).map(Arc::new), ..Self::sparse(cells, automaton) }
    }

    /// The slower form, which copies nothing of the automaton.
    pub fn sparse(cells: &[Position], automaton: &Arc<Automaton>) -> Self {
        Self { cells: cells.to_vec(), automaton: Arc::clone(automaton), dense: None }
    }

    /// The same automaton along other cells.
    pub fn on(&self, cells: &[Position]) -> Self {
        Self { cells: cells.to_vec(), automaton: Arc::clone(&self.automaton), dense: self.dense.clone() }
    }
}

impl Propagate for Regular {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        let length = self.cells.len();
        self.dense.as_ref().map_or_else(|| self.automaton.cost(length), |dense| dense.cost(length))
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        match &self.dense {
            Some(dense) => dense.narrow(&self.cells, store, scratch),
            None => narrow_regular(&self.cells, &self.automaton, store, scratch),
        }
        .map(|()| 0)
    }

    /// Going forward, a digit is given back unless it leads to a state from which the rest can be accepted.
    fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
        if let Some(dense) = &self.dense {
            return dense.widen(&self.cells, store, ceilings, scratch);
        }
        let (automaton, length) = (&*self.automaton, self.cells.len());
        let words = automaton.states.div_ceil(64);
        let sets = room(&mut scratch.words, (length + 3) * words);
        sets.fill(0);
        let (finishing, reached) = sets.split_at_mut((length + 1) * words);
        automaton.accepts.iter().for_each(|&state| insert(&mut finishing[length * words..], state));
        for (index, &cell) in self.cells.iter().enumerate().rev() {
            let (before, after) = finishing[index * words..].split_at_mut(words);
            let domain = store.get(cell);
            for transition in &automaton.step(index).transitions {
                insert_if(
                    before,
                    transition.from,
                    (transition.values.0 & domain != 0) & has(after, transition.to),
                );
            }
        }
        if automaton.starts.iter().any(|&state| has(finishing, state)) {
            return false;
        }
        let (mut now, mut next) = reached.split_at_mut(words);
        automaton.starts.iter().for_each(|&state| insert(now, state));
        self.cells.iter().for_each(|&cell| store.overwrite(cell, ceilings[usize::from(cell)]));
        for (index, &cell) in self.cells.iter().enumerate() {
            let (step, after) = (automaton.step(index), &finishing[(index + 1) * words..]);
            let leaving = || members(now).flat_map(|state| step.leaving(state));
            let fatal = leaving().filter(|transition| has(after, transition.to));
            let allowed = fatal.fold(store.get(cell), |allowed, transition| allowed & !transition.values.0);
            store.overwrite(cell, allowed);
            next.fill(0);
            let taken = leaving().filter(|transition| transition.values.0 & allowed != 0);
            taken.for_each(|transition| insert(next, transition.to));
            std::mem::swap(&mut now, &mut next);
        }
        true
    }
}

pub(crate) fn narrow_regular(
    cells: &[Position],
    automaton: &Automaton,
    store: &mut impl Domains,
    scratch: &mut Scratch,
) -> Propagation {
    let (live, starts) = (&mut scratch.transitions, room(&mut scratch.masks, cells.len()));
    match automaton.states.div_ceil(64) {
        // A set of one word can stay in a register.
        1 => pass_both_ways(cells, automaton, store, live, starts, (&mut [0], &mut [0])),
        words => {
            let sets = room(&mut scratch.words, 2 * words).split_at_mut(words);
            pass_both_ways(cells, automaton, store, live, starts, sets)
        }
    }
}

/// `live` is room for the transitions that can be reached, and `starts` for where each cell's begin.
#[inline(always)]
fn pass_both_ways(
    cells: &[Position],
    automaton: &Automaton,
    store: &mut impl Domains,
    live: &mut Vec<Transition>,
    starts: &mut [u32],
    (now, next): (&mut [u64], &mut [u64]),
) -> Propagation {
    let mut count = 0;
    now.fill(0);
    automaton.starts.iter().for_each(|&state| insert(now, state));
    for (index, &cell) in cells.iter().enumerate() {
        let (step, domain) = (automaton.step(index), store.get(cell));
        starts[index] = count as u32;
        let live = room(live, count + step.transitions.len());
        next.fill(0);
        for (word, &states) in now.iter().enumerate() {
            for bit in ones(states) {
                for transition in step.leaving(64 * word + bit) {
                    let is_live = transition.values.0 & domain != 0;
                    insert_if(next, transition.to, is_live);
                    live[count] = *transition;
                    count += usize::from(is_live);
                }
            }
        }
        now.copy_from_slice(next);
    }
    ensure(automaton.accepts.iter().any(|&state| has(now, state)))?;
    now.fill(0);
    automaton.accepts.iter().for_each(|&state| insert(now, state));
    for (&cell, &start) in cells.iter().zip(&*starts).rev() {
        let mut supported = 0;
        next.fill(0);
        for transition in &live[start as usize..std::mem::replace(&mut count, start as usize)] {
            let is_kept = has(now, transition.to);
            supported |= transition.values.0 * Mask::from(is_kept);
            insert_if(next, transition.from, is_kept);
        }
        store.keep(cell, supported)?;
        now.copy_from_slice(next);
    }
    Ok(())
}

#[inline(always)]
fn insert(states: &mut [u64], state: u32) {
    insert_if(states, state, true);
}

/// It takes no branch, which could not be predicted.
#[inline(always)]
fn insert_if(states: &mut [u64], state: u32, is_wanted: bool) {
    states[state as usize / 64] |= u64::from(is_wanted) << (state % 64);
}

#[inline(always)]
fn has(states: &[u64], state: u32) -> bool {
    states[state as usize / 64] >> (state % 64) & 1 != 0
}

fn members(states: &[u64]) -> impl Iterator<Item = usize> {
    states.iter().enumerate().flat_map(|(word, &states)| ones(states).map(move |bit| 64 * word + bit))
}
