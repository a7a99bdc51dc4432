//! Solving and counting.

use ninefold_solver::{limits::Limits, search::Query};

use super::Puzzle;
use crate::{
    grid::HiddenValues,
    outcome::{Count, Outcome},
};

impl Puzzle {
    /// Finds a solution and looks for a second one.
    ///
    /// If something is [`unread`](Self::unread), the outcome is `Unread`, unless the rules as read have one solution
    /// and no stored solution disagrees. Otherwise a stored solution plays no part.
    ///
    /// ```
    /// use ninefold::{Limits, Outcome, Puzzle};
    ///
    /// let puzzle = Puzzle::from_json(
    ///     r#"{"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 2, "cols": 2}, "digits": 2,
    ///         "givens": [1, 0, 0, 0], "rules": [{"type": "grid", "origin": "r1c1"}]}"#,
    /// )?;
    /// let Outcome::Unique(grid) = puzzle.solve(&Limits::new()) else { panic!("it has one solution") };
    /// assert_eq!(grid.digit("r1c2".parse()?), Some(2));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn solve(&self, limits: &Limits) -> Outcome {
        self.solve_with_hidden_values(false, limits).0
    }

    /// Finds a solution and looks no further, so the outcome is `Solved`, `None` or `Timeout`.
    ///
    /// If something is [`unread`](Self::unread), just any grid may break it. The outcome is then `Solved` only where
    /// [`solve`](Self::solve) gives `Unique`, and otherwise what that gives.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::from_json(
    ///     r#"{"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 2, "cols": 2}, "digits": 2,
    ///         "givens": [0, 0, 0, 0], "rules": [{"type": "grid", "origin": "r1c1"}]}"#,
    /// )?;
    /// assert_eq!(puzzle.solve_first(&ninefold::Limits::new()).status(), "solved");
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn solve_first(&self, limits: &Limits) -> Outcome {
        self.solve_with_hidden_values(true, limits).0
    }

    /// What [`solve`](Self::solve) gives, or with `first` what [`solve_first`](Self::solve_first) gives, and the
    /// [`hidden_values`](Self::hidden_values) of its solution, for which it needs no second search.
    pub fn solve_with_hidden_values(&self, first: bool, limits: &Limits) -> (Outcome, Option<HiddenValues>) {
        let (outcome, witness) = self.document.solve_with_witness(first && !self.has_unread(), limits);
        let outcome = match outcome {
            outcome if !self.has_unread() => outcome,
            Outcome::Unique(only) if self.against_stored(&only).is_empty() => {
                if first {
                    Outcome::Solved(only)
                } else {
                    Outcome::Unique(only)
                }
            }
            Outcome::Timeout => Outcome::Timeout,
            _ => Outcome::Unread,
        };
        let hidden = outcome.solution().and(witness).and_then(|witness| self.shown_values(&witness));
        (outcome, hidden)
    }

    /// Counts the solutions, and stops when it has found `limit` of them. A puzzle with something
    /// [`unread`](Self::unread) has no count.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::from_json(
    ///     r#"{"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 2, "cols": 2}, "digits": 2,
    ///         "givens": [0, 0, 0, 0], "rules": [{"type": "grid", "origin": "r1c1"}]}"#,
    /// )?;
    /// let count = puzzle.count(u64::MAX, &ninefold::Limits::new());
    /// assert_eq!((count.solutions, count.exact), (2, true));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn count(&self, limit: u64, limits: &Limits) -> Count {
        if self.has_unread() {
            return Count { solutions: 0, exact: false, timed_out: false, unread: true };
        }
        let found = self.document.find(Query::up_to(limit), limits);
        Count {
            solutions: found.count,
            exact: found.is_whole(limit),
            timed_out: found.stopped,
            unread: false,
        }
    }
}
