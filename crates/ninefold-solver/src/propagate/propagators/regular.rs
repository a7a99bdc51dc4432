//! The regular constraint: an automaton accepts the cells' digits. One pass forward finds the transitions that can be
//! reached, and one pass back keeps those that lead to acceptance. That is GAC unless a cell is read twice.

use std::sync::Arc;

use super::{Propagate, Scratch, room};
use crate::{
    model::{Automaton, Position},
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
}

impl Propagate for Regular {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        self.automaton.cost(self.cells.len())
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        narrow_regular(&self.cells, &self.automaton, store, scratch).map(|()| 0)
    }

    /// Going forward, a digit is given back unless it leads to a state from which the rest can be accepted.
    fn widen(&self, store: &mut Store, ceilings: &[Mask], scratch: &mut Scratch) -> bool {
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
                if transition.values.0 & domain != 0 && has(after, transition.to) {
                    insert(before, transition.from);
                }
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
    let words = automaton.states.div_ceil(64);
    let (mut now, mut next) = room(&mut scratch.words, 2 * words).split_at_mut(words);
    let (live, starts) = (&mut scratch.transitions, room(&mut scratch.masks, cells.len()));
    live.clear();
    now.fill(0);
    automaton.starts.iter().for_each(|&state| insert(now, state));
    for (index, &cell) in cells.iter().enumerate() {
        let (step, domain) = (automaton.step(index), store.get(cell));
        starts[index] = live.len() as u32;
        next.fill(0);
        for (word, &states) in now.iter().enumerate() {
            for bit in ones(states) {
                for transition in step.leaving(64 * word + bit) {
                    if transition.values.0 & domain != 0 {
                        insert(next, transition.to);
                        live.push(*transition);
                    }
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
    }
    ensure(automaton.accepts.iter().any(|&state| has(now, state)))?;
    now.fill(0);
    automaton.accepts.iter().for_each(|&state| insert(now, state));
    for (&cell, &start) in cells.iter().zip(&*starts).rev() {
        let mut supported = 0;
        next.fill(0);
        for transition in live.drain(start as usize..) {
            if has(now, transition.to) {
                supported |= transition.values.0;
                insert(next, transition.from);
            }
        }
        store.keep(cell, supported)?;
        std::mem::swap(&mut now, &mut next);
    }
    Ok(())
}

#[inline(always)]
fn insert(states: &mut [u64], state: u32) {
    states[state as usize / 64] |= 1 << (state % 64);
}

#[inline(always)]
fn has(states: &[u64], state: u32) -> bool {
    states[state as usize / 64] >> (state % 64) & 1 != 0
}

fn members(states: &[u64]) -> impl Iterator<Item = usize> {
    states.iter().enumerate().flat_map(|(word, &states)| ones(states).map(move |bit| 64 * word + bit))
}
