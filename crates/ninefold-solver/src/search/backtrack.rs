//! The scalar backtracker: depth-first search on one board, with binary branching and propagation to a fixpoint at each
//! node. [`Scores`] picks the branch.
//!
//! The two sides of a guess in a hidden variable may hold the same grid. So on finding a solution below such a guess,
//! the search goes back to the first of them, and splits what lies there by cells alone: the grids that leave the
//! solution at one cell, at the next, and so on. That is projected enumeration, with no record of the grids found.

use super::{
    Found,
    scores::{Candidate, Guess, Scores},
};
use crate::{
    digits::Digits,
    limits::Stopped,
    model::Position,
    propagate::{
        bits::{Mask, is_fixed},
        domains::Domains,
        engine::Engine,
        meter::Meter,
        network::Network,
    },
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

/// The first guess in a hidden variable on the way to the present node.
#[derive(Clone, Copy)]
struct HiddenGuess {
    /// The number of open branches before it.
    branches: usize,
    /// The length of the trail before it.
    changes: usize,
}

#[derive(Clone)]
pub(super) struct Backtracker {
    pub engine: Engine,
    pub scores: Scores,
    /// The branches yet to search. The last goes first.
    open: Vec<Branch>,
    hidden_guess: Option<HiddenGuess>,
    /// Whether the root has been propagated but not yet expanded.
    is_at_top: bool,
    /// The dead ends and solutions since the start.
    pub leaves: u64,
    pub share_done: f64,
}

impl Backtracker {
    pub fn new(network: &Network) -> Self {
        let (engine, scores) = (Engine::new(network), Scores::new(network));
        Self {
            engine,
            scores,
            open: Vec::new(),
            hidden_guess: None,
            is_at_top: false,
            leaves: 0,
            share_done: 0.0,
        }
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
        self.hidden_guess = None;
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
            self.expand(network, 1.0, limit, found, meter)?;
        }
        while found.count < limit
            && let Some(&branch) = self.open.last()
        {
            if !go_on(self, meter) {
                return Ok(false);
            }
            self.open.pop();
            self.hidden_guess.take_if(|guess| self.open.len() < guess.branches);
            self.engine.undo_to(branch.changes);
            let result = self.engine.store.keep(branch.cell, branch.allowed);
            if result.is_ok() && self.engine.propagate(network, &mut (), meter)? {
                self.expand(network, branch.share, limit, found, meter)?;
            } else {
                let changes = self.engine.store.trail()[branch.changes..].iter();
                self.scores.blame_fixed(changes.filter(|it| is_fixed(it.after)).map(|it| it.cell));
                self.scores.blame(branch.suspect);
                self.close(branch.share);
            }
        }
        Ok(true)
    }

    /// Gives the largest open branch to a new searcher, unless it may share a grid with another.
    pub fn split(&mut self) -> Option<Self> {
        if self.open.len() < 2 {
            return None;
        }
        if let Some(guess) = &mut self.hidden_guess {
            guess.branches = guess.branches.checked_sub(1)?;
        }
        let open = vec![self.open.remove(0)];
        Some(Self { open, hidden_guess: None, share_done: 0.0, ..self.clone() })
    }

    /// Records the board if it is full, and makes a guess if not.
    fn expand(
        &mut self,
        network: &Network,
        share: f64,
        limit: u64,
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let store = &self.engine.store;
        let Some(Guess { candidate, alternative, choices }) =
            self.scores.choose(store.domains(), &network.groups, network.digits)
        else {
            found.record(store.domains().iter().copied(), limit);
            let share = self.branch_off_solution(network, share, meter)?;
            self.close(share);
            return Ok(());
        };
        meter.add_node()?;
        let (Candidate { cell, digit }, changes, taken) =
            (candidate, store.trail().len(), share / f64::from(choices));
        if usize::from(cell) >= network.positions {
            self.hidden_guess.get_or_insert(HiddenGuess { branches: self.open.len(), changes });
        }
        self.open.push(Branch { cell, allowed: !digit, suspect: alternative, changes, share: share - taken });
        self.open.push(Branch { cell, allowed: digit, suspect: candidate, changes, share: taken });
        meter.add_work(2 * network.cells())
    }

    /// Replaces the branches below a hidden guess by ones that leave out the grid just found. Returns the share of the
    /// tree that the grid accounts for.
    fn branch_off_solution(
        &mut self,
        network: &Network,
        mut share: f64,
        meter: &mut Meter,
    ) -> Result<f64, Stopped> {
        let Some(guess) = self.hidden_guess.take() else { return Ok(share) };
        let grid = self.domains()[..network.positions].to_vec();
        share += self.open.drain(guess.branches..).map(|branch| branch.share).sum::<f64>();
        self.engine.undo_to(guess.changes);
        while let Some(cell) = self.scores.best_among(&self.domains()[..network.positions]) {
            let (digit, store) = (grid[usize::from(cell)], &mut self.engine.store);
            let suspect = Candidate { cell, digit: self.scores.hottest(store.get(cell) & !digit) };
            share /= 2.0;
            self.open.push(Branch { cell, allowed: !digit, suspect, changes: store.trail().len(), share });
            let is_kept =
                store.keep(cell, digit).is_ok() && self.engine.propagate(network, &mut (), meter)?;
            debug_assert!(is_kept, "propagation keeps a solution");
            meter.add_work(network.positions)?;
        }
        Ok(share)
    }

    fn close(&mut self, share: f64) {
        self.leaves += 1;
        self.share_done += share;
    }
}
