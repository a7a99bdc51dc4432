//! The bound on a rating's search for chains. It is a count, so a rating is the same on every machine.

use ninefold_solver::limits::Watch;

/// The work that one rating may spend. A unit is about one literal followed. Set so that the hardest known puzzles
/// grade within ten seconds on a busy machine.
pub(super) const BUDGET: u64 = 70_000_000;

/// The work between two looks at the caller's limits. Set by hand: less stops sooner, and reads the clock more.
const WATCH_INTERVAL: u64 = 50_000;

pub(super) struct Work<'a> {
    left: u64,
    unwatched: u64,
    watch: &'a Watch<'a>,
}

impl<'a> Work<'a> {
    pub fn new(budget: u64, watch: &'a Watch<'a>) -> Self {
        Self { left: budget, unwatched: 0, watch }
    }

    /// When the caller's limits run out, so does the budget.
    pub fn spend(&mut self, amount: usize) {
        self.left = self.left.saturating_sub(amount as u64);
        self.unwatched += amount as u64;
        if self.unwatched >= WATCH_INTERVAL {
            self.unwatched = 0;
            if self.watch.spend(0).is_err() {
                self.left = 0;
            }
        }
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }
}
