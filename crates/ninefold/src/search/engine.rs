//! Runs the kernels until none has anything left to remove.

use super::{
    bits::{Mask, is_fixed, ones},
    kernels::Scratch,
    meter::Meter,
    network::Network,
    store::{Conflict, Step, Store},
};
use crate::limits::Stopped;

/// The changing state of one thread's search.
#[derive(Clone)]
pub(super) struct Engine {
    pub store: Store,
    /// A bit for each kernel that must run.
    agenda: Vec<u64>,
    /// How many changes of the trail have been passed on.
    announced: usize,
    scratch: Scratch,
}

impl Engine {
    pub fn new(network: &Network) -> Self {
        let store = Store::new(network.cells(), network.digits);
        Self { store, agenda: Vec::new(), announced: 0, scratch: Scratch::default() }
    }

    /// Starts afresh from these domains and propagates. Returns whether a solution is still possible.
    pub fn start(&mut self, network: &Network, domains: &[Mask], meter: &mut Meter) -> Result<bool, Stopped> {
        self.announced = 0;
        self.agenda.clear();
        self.agenda.resize(network.kernels.len() / 64, u64::MAX);
        self.agenda.push((1 << (network.kernels.len() % 64)) - 1);
        if self.store.load(domains.iter().copied()).is_err() {
            return Ok(false);
        }
        self.propagate(network, meter)
    }

    /// Goes back to a state in which propagation had finished.
    pub fn undo_to(&mut self, changes: usize) {
        self.store.undo_to(changes);
        self.announced = changes;
        self.agenda.fill(0);
    }

    /// Returns whether a solution is still possible.
    pub fn propagate(&mut self, network: &Network, meter: &mut Meter) -> Result<bool, Stopped> {
        if self.announce(network).is_err() {
            return Ok(false);
        }
        while let Some(word) = self.agenda.iter().position(|&word| word != 0) {
            // Each waiting kernel of the word gets a turn before any gets a second one.
            for bit in ones(self.agenda[word]) {
                let index = word * 64 + bit;
                self.agenda[word] &= !(1 << bit);
                meter.add_work(network.costs[index] as usize + word)?;
                let step = network.kernels[index].propagate(&mut self.store, &mut self.scratch);
                if let Err(Conflict) = step.and_then(|()| self.announce(network)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Wakes the readers of changed cells, and clears the digits of newly fixed cells from their peers.
    #[inline(always)]
    fn announce(&mut self, network: &Network) -> Step {
        while let Some(&change) = self.store.trail().get(self.announced) {
            self.announced += 1;
            let cell = usize::from(change.cell);
            for readers in &network.readers[cell] {
                self.agenda[readers.word as usize] |= readers.kernels;
            }
            if is_fixed(change.after) {
                for &group in &network.groups_of[cell] {
                    self.store.clear_around(change.cell, change.after, &network.groups[group as usize])?;
                }
                self.store.keep_in_all(&network.rivals[cell], !change.after)?;
            }
        }
        Ok(())
    }
}
