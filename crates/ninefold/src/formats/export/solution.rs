//! When a stored solution travels with its puzzle.

use crate::{Limits, Outcome, document::Document, grid::Grid};

/// How long an export looks for a second solution.
const MOST_NODES: u64 = 2000;

impl Document {
    /// The document as players get it. Only unread rules make play depend on the stored solution.
    pub(crate) fn for_players(&self) -> Self {
        let keeps_givens = |solution: &Grid| {
            let is_kept =
                |cell| self.givens.digit(cell).is_none_or(|given| solution.digit(cell) == Some(given));
            self.board.cells().all(is_kept)
        };
        let solution = self.solution.clone().filter(|grid| !self.unread().is_empty() && keeps_givens(grid));
        Self { solution, ..self.clone() }
    }

    /// The stored solution, unless it breaks a given or a rule.
    pub(crate) fn valid_solution(&self) -> Option<&Grid> {
        let limits = Limits::new().max_nodes(MOST_NODES);
        self.solution
            .as_ref()
            .filter(|solution| self.conflicts(solution, &limits).is_ok_and(|found| found.is_empty()))
    }

    /// The solution that another program may judge players by. With a second one, it would reject a right answer.
    pub(crate) fn answer_key(&self) -> Option<&Grid> {
        let has_several = || {
            let outcome = self.solve(&Limits::new().max_nodes(MOST_NODES));
            matches!(outcome, Outcome::Multiple(..))
        };
        self.valid_solution().filter(|_| !self.unread().is_empty() || !has_several())
    }
}
