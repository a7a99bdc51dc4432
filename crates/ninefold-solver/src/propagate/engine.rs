//! The propagation loop: runs the propagators whose cells have changed until none removes anything (a fixpoint). It
//! also does the forward checking of all-different, by [`Singles`] or by clearing a fixed digit from its peers.

use super::{
    bits::{Mask, is_fixed, ones},
    domains::Propagation,
    meter::Meter,
    network::Network,
    propagators::Scratch,
    singles::{GroupSet, Singles, sweep_singles},
    store::{Cause, Store},
};
use crate::{digits::Digits, limits::Stopped, model::Position, propagate::domains::Domains};

/// Hooks by which clause learning records the cause of each change and propagates its clauses.
pub(crate) trait Listener {
    /// The changes made since the last call, and the conflict if there was one, have this cause.
    fn caused(&mut self, cause: Cause, store: &Store);

    /// The engine has reached this entry of the trail. The listener may narrow domains in turn.
    fn changed(&mut self, index: usize, store: &mut Store) -> Propagation;
}

impl Listener for () {
    #[inline(always)]
    fn caused(&mut self, _: Cause, _: &Store) {}

    #[inline(always)]
    fn changed(&mut self, _: usize, _: &mut Store) -> Propagation {
        Ok(())
    }
}

/// The changing state of one thread's search.
#[derive(Clone)]
pub(crate) struct Engine {
    pub store: Store,
    /// A bit for each propagator that must run.
    queue: Vec<u64>,
    /// How many entries of the trail have woken their propagators.
    announced: usize,
    /// The groups of [`Singles`] that have changed since it last ran.
    due_groups: GroupSet,
    pub scratch: Scratch,
}

impl Engine {
    pub fn new(network: &Network) -> Self {
        let store = Store::new(network.cells(), network.most_values);
        Self { store, queue: Vec::new(), announced: 0, due_groups: 0, scratch: Scratch::new() }
    }

    /// Starts afresh from these domains of the positions, and propagates. Returns whether a solution is still possible.
    pub fn start(
        &mut self,
        network: &Network,
        domains: &[Digits],
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        self.announced = 0;
        self.wake_all(network);
        let start =
            |(domain, &allowed): (&Digits, &Option<Mask>)| allowed.map_or(1, |allowed| domain.0 & allowed);
        let domains = domains.iter().chain(std::iter::repeat(&Digits(Mask::MAX)));
        let mut swept = Vec::new();
        let sweeps = |domains: &mut [Mask]| match network.singles {
            None => sweep_singles(&network.groups, domains, &mut swept),
            Some(_) => Ok(()),
        };
        if self.store.load(domains.zip(&network.allowed).map(start), sweeps).is_err() {
            return Ok(false);
        }
        if network.singles.is_none() || network.unequal.total() > 0 {
            for (cell, unequal) in (0..).zip(network.unequal.iter()) {
                let is_cleared =
                    network.singles.is_some() || swept.get(usize::from(cell)).is_some_and(|&it| is_fixed(it));
                if is_fixed(self.store.get(cell)) & !(is_cleared & unequal.is_empty()) {
                    self.store.mention(cell);
                }
            }
        }
        self.propagate(network, &mut (), meter)
    }

    pub fn wake_all(&mut self, network: &Network) {
        self.queue.clone_from(&network.active);
        self.due_groups = network.singles.as_deref().map_or(0, Singles::all_groups);
    }

    /// Makes the present state, in which propagation has finished, the one that the trail starts from.
    pub fn forget_trail(&mut self) {
        self.store.forget_trail();
        self.announced = 0;
    }

    /// Goes back to a state in which propagation had finished.
    pub fn undo_to(&mut self, changes: usize) {
        self.store.undo_to(changes);
        (self.announced, self.due_groups) = (changes, 0);
        self.queue.fill(0);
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
        let mut last_dear = 0;
        loop {
            while let Some(singles) = network.singles.as_ref().filter(|_| self.due_groups != 0) {
                meter.add_work(Singles::COST)?;
                if self.settle_singles(singles, network, listener).is_err() {
                    return Ok(false);
                }
            }
            let cheap = self.queue.iter().zip(&network.dear).map(|(waiting, dear)| waiting & !dear);
            // Each waiting propagator of a word gets a turn before any gets a second one, and the dear ones take turns.
            let (word, batch) = match cheap.enumerate().find(|&(_, batch)| batch != 0) {
                Some(found) => found,
                None => {
                    let Some(index) = self.waiting_after(last_dear) else { return Ok(true) };
                    let rival = network.propagators[index].goes_last().then(|| self.waiting_after(index));
                    last_dear = rival.flatten().unwrap_or(index);
                    (last_dear / 64, 1 << (last_dear % 64))
                }
            };
            for bit in ones(batch) {
                let index = word * 64 + bit;
                self.queue[word] &= !(1 << bit);
                meter.add_work(network.costs[index] as usize + word)?;
                let result = network.propagators[index].propagate(&mut self.store, &mut self.scratch);
                listener.caused(Cause::Propagator(index as u32), &self.store);
                if result.and_then(|()| self.announce(network, listener)).is_err() {
                    return Ok(false);
                }
            }
        }
    }

    #[inline(always)]
    fn settle_singles(
        &mut self,
        singles: &Singles,
        network: &Network,
        listener: &mut impl Listener,
    ) -> Propagation {
        singles.propagate(&mut self.store, self.due_groups)?;
        let settled = self.store.trail().len();
        self.announce(network, listener)?;
        // Only what pairs of unequal cells have removed since then is news to it.
        let later = self.store.trail()[settled..].iter();
        self.due_groups = later.fold(0, |groups, change| groups | singles.groups_of(change.cell.into()));
        Ok(())
    }

    /// The next propagator that must run, going round from this one.
    fn waiting_after(&self, index: usize) -> Option<usize> {
        let later = (index / 64, self.queue.get(index / 64)? & u64::MAX << 1 << (index % 64));
        let round =
            (index / 64 + 1..self.queue.len()).chain(0..=index / 64).map(|word| (word, self.queue[word]));
        let (word, waiting) = std::iter::once(later).chain(round).find(|&(_, waiting)| waiting != 0)?;
        Some(64 * word + waiting.trailing_zeros() as usize)
    }

    /// Wakes the readers of changed cells, and clears the digits of newly fixed cells from their peers.
    #[inline(always)]
    fn announce(&mut self, network: &Network, listener: &mut impl Listener) -> Propagation {
        let has_peers_to_clear = network.singles.is_none() || network.unequal.total() > 0;
        while let Some(&change) = self.store.trail().get(self.announced) {
            let cell = usize::from(change.cell);
            self.due_groups |= network.singles.as_ref().map_or(0, |singles| singles.groups_of(cell));
            network.readers.wake(cell, &mut self.queue);
            if has_peers_to_clear && is_fixed(change.after) {
                let result = self.clear_peers(network, change.cell, change.after);
                listener.caused(Cause::Peer(change.cell.into()), &self.store);
                result?;
            }
            listener.changed(self.announced, &mut self.store)?;
            self.announced += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn clear_peers(&mut self, network: &Network, cell: Position, digit: Mask) -> Propagation {
        for &group in if network.singles.is_none() { &network.groups_of[cell.into()] } else { &[] } {
            self.store.clear_around(cell, digit, &network.groups[group as usize])?;
        }
        self.store.keep_in_all(&network.unequal[cell.into()], !digit)
    }
}
