//! Guesses that some restarts make first, in the hope of an easy solution. Regions that are rows ask nothing more of
//! the digits, while most other layouts cannot be filled under a rule such as non-consecutive.

use super::clauses::Literal;
use crate::propagate::{
    bits::is_fixed, domains::Domains, network::Network, propagators::Propagator, store::Store,
};

/// After so many conflicts, one restart in so many follows hunches. They are wasted on a finished puzzle, and most of
/// those end sooner.
const FIRST_CONFLICTS: u64 = 1000;
const PERIOD: u32 = 3;
/// How far the first guess moves on with each restart, so that other parts of the board must give way to the clues.
const STRIDE: usize = 29;

#[derive(Clone, Default)]
pub(super) struct Hunches(Vec<Literal>);

impl Hunches {
    pub fn for_restart(network: &Network, restarts: u32, conflicts: u64) -> Self {
        if conflicts < FIRST_CONFLICTS || !restarts.is_multiple_of(PERIOD) {
            return Self::default();
        }
        let mut guesses = Vec::new();
        for propagator in &network.propagators {
            let Propagator::Shards(shards) = propagator else { continue };
            let stripes = shards.stripes(restarts.is_multiple_of(2 * PERIOD));
            guesses.extend(stripes.map(|(cell, digits)| Literal { cell, digits }));
        }
        let first = restarts as usize * STRIDE % guesses.len().max(1);
        guesses.rotate_left(first);
        Self(guesses)
    }

    pub fn next(&self, store: &Store) -> Option<Literal> {
        self.0.iter().copied().find(|guess| !is_fixed(store.get(guess.cell)))
    }
}
