//! The scalar backtracker: depth-first search on one board, with binary branching and propagation to a fixpoint at each
//! node. [`Scores`] picks the branch.

use super::{
    Found,
    scores::{Candidate, Guess, Scores},
};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::Position,
    propagate::{bits::Mask, domains::Domains, engine::Engine, meter::Meter, network::Network},
};

/// One side of a guess.
#[derive(Clone, Copy)]
struct Branch {
    cell: Position,
    allowed: Mask,
    /// The candidate whose score rises if the branch fails.
    suspect: Candidate,
    /// The length of the trail before the guess.
    changes: usize,
    /// The branch's share of the whole tree.
    share: f64,
}

#[derive(Clone)]
pub(super) struct Backtracker {
    pub engine: Engine,
    pub scores: Scores,
    /// The branches yet to search. The last goes first.
    open: Vec<Branch>,
    /// Whether the root has been propagated but not yet expanded.
    is_at_top: bool,
    /// The dead ends and solutions since the start.
    pub leaves: u64,
    pub share_done: f64,
}

impl Backtracker {
    pub fn new(network: &Network) -> Self {
        let (engine, scores) = (Engine::new(network), Scores::new(network));
        Self { engine, scores, open: Vec::new(), is_at_top: false, leaves: 0, share_done: 0.0 }
    }

    pub fn domains(&self) -> &[Mask] {
        self.engine.store.domains()
    }

    /// Starts a new tree and propagates. Returns whether a solution is still possible.
    pub fn start(
        &mut self,
        network: &Network,
        domains: &[Digits],
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        meter.poll()?;
        self.open.clear();
        (self.leaves, self.share_done) = (0, 0.0);
        self.is_at_top = self.engine.start(network, domains, meter)?;
        Ok(self.is_at_top)
    }

    /// Searches for as long as `go_on` says. Returns whether the tree is finished or the limit reached.
    pub fn advance(
        &mut self,
        network: &Network,
        limit: u64,
        found: &mut Found,
        meter: &mut Meter,
        go_on: impl Fn(&Self, &Meter) -> bool,
    ) -> Result<bool, Stopped> {
        if std::mem::take(&mut self.is_at_top) {
            self.expand(network, 1.0, found, meter)?;
        }
        while found.count < limit
            && let Some(&branch) = self.open.last()
        {
            if !go_on(self, meter) {
                return Ok(false);
            }
            self.open.pop();
            self.engine.undo_to(branch.changes);
            let result = self.engine.store.keep(branch.cell, branch.allowed);
            if result.is_ok() && self.engine.propagate(network, &mut (), meter)? {
                self.expand(network, branch.share, found, meter)?;
            } else {
                self.scores.blame(branch.suspect);
                self.close(branch.share);
            }
        }
        Ok(true)
    }

    /// Gives the largest open branch to a new searcher.
    pub fn split(&mut self) -> Option<Self> {
        let open = vec![(self.open.len() > 1).then(|| self.open.remove(0))?];
        Some(Self { open, share_done: 0.0, ..self.clone() })
    }

    /// Records the board if it is full, and makes a guess if not.
    fn expand(
        &mut self,
        network: &Network,
        share: f64,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let store = &self.engine.store;
        let Some(Guess { candidate, alternative, choices }) =
            self.scores.choose(store.domains(), &network.groups, network.digits)
        else {
            found.record(store.domains().iter().copied());
            self.close(share);
            return Ok(());
        };
        meter.add_node()?;
        let (Candidate { cell, digit }, changes, taken) =
            (candidate, store.trail().len(), share / f64::from(choices));
        self.open.push(Branch { cell, allowed: !digit, suspect: alternative, changes, share: share - taken });
        self.open.push(Branch { cell, allowed: digit, suspect: candidate, changes, share: taken });
        meter.add_work(2 * network.cells())
    }

    fn close(&mut self, share: f64) {
        self.leaves += 1;
        self.share_done += share;
    }
}
