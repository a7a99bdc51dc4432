//! Runs the kernels until none has anything left to remove.

use super::{
    bits::{Mask, is_fixed, ones},
    kernels::Scratch,
    meter::Meter,
    network::Network,
    store::{Cause, Step, Store},
};
use crate::{digits::Digits, limits::Stopped, model::Position};

/// Follows propagation, and may take part in it.
pub(crate) trait Listener {
    /// The changes made since the last call, and the conflict if there was one, have this cause.
    fn caused(&mut self, cause: Cause, store: &Store);

    /// The change at this place of the trail is being passed on.
    fn changed(&mut self, index: usize, store: &mut Store) -> Step;
}

impl Listener for () {
    #[inline(always)]
    fn caused(&mut self, _: Cause, _: &Store) {}

    #[inline(always)]
    fn changed(&mut self, _: usize, _: &mut Store) -> Step {
        Ok(())
    }
}

/// The changing state of one thread's search.
#[derive(Clone)]
pub(crate) struct Engine {
    pub store: Store,
    /// A bit for each kernel that must run.
    agenda: Vec<u64>,
    /// How many changes of the trail have been passed on.
    announced: usize,
    pub scratch: Scratch,
}

impl Engine {
    pub fn new(network: &Network) -> Self {
        let store = Store::new(network.cells(), network.digits);
        Self { store, agenda: Vec::new(), announced: 0, scratch: Scratch::new() }
    }

    /// Starts afresh from these domains and propagates. Returns whether a solution is still possible.
    pub fn start(
        &mut self,
        network: &Network,
        domains: &[Digits],
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        self.announced = 0;
        self.agenda.clear();
        self.agenda.resize(network.kernels.len() / 64, u64::MAX);
        self.agenda.push((1 << (network.kernels.len() % 64)) - 1);
        let start =
            |(domain, &allowed): (&Digits, &Option<Mask>)| allowed.map_or(1, |allowed| domain.0 & allowed);
        if self.store.load(domains.iter().zip(&network.allowed).map(start)).is_err() {
            return Ok(false);
        }
        self.propagate(network, &mut (), meter)
    }

    /// Makes the present state, in which propagation has finished, the one that the trail starts from.
    pub fn forget_trail(&mut self) {
        self.store.forget_trail();
        self.announced = 0;
    }

    /// Goes back to a state in which propagation had finished.
    pub fn undo_to(&mut self, changes: usize) {
        self.store.undo_to(changes);
        self.announced = changes;
        self.agenda.fill(0);
    }

    /// Returns whether a solution is still possible.
    pub fn propagate(
        &mut self,
        network: &Network,
        listener: &mut impl Listener,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        self.store.emptied = None;
        if self.announce(network, listener).is_err() {
            return Ok(false);
        }
        while let Some(word) = self.agenda.iter().position(|&word| word != 0) {
            // Each waiting kernel of the word gets a turn before any gets a second one.
            for bit in ones(self.agenda[word]) {
                let index = word * 64 + bit;
                self.agenda[word] &= !(1 << bit);
                meter.add_work(network.costs[index] as usize + word)?;
                let step = network.kernels[index].propagate(&mut self.store, &mut self.scratch);
                listener.caused(Cause::Kernel(index as u32), &self.store);
                if step.and_then(|()| self.announce(network, listener)).is_err() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Wakes the readers of changed cells, and clears the digits of newly fixed cells from their peers.
    #[inline(always)]
    fn announce(&mut self, network: &Network, listener: &mut impl Listener) -> Step {
        while let Some(&change) = self.store.trail().get(self.announced) {
            let cell = usize::from(change.cell);
            for readers in &network.readers[cell] {
                self.agenda[readers.word as usize] |= readers.kernels;
            }
            if is_fixed(change.after) {
                let step = self.clear_peers(network, change.cell, change.after);
                listener.caused(Cause::Peer(change.cell.into()), &self.store);
                step?;
            }
            listener.changed(self.announced, &mut self.store)?;
            self.announced += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn clear_peers(&mut self, network: &Network, cell: Position, digit: Mask) -> Step {
        for &group in &network.groups_of[cell.into()] {
            self.store.clear_around(cell, digit, &network.groups[group as usize])?;
        }
        self.store.keep_in_all(&network.rivals[cell.into()], !digit)
    }
}
