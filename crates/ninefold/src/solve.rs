//! Solves the rules of a document with the engine that suits them. What is unread plays no part.

use ninefold_solver::{
    classic,
    limits::Limits,
    search::{Found, Query, Solver},
};

use crate::{document::Document, outcome::Outcome};

impl Document {
    /// Finds a solution and looks for a second one.
    pub(crate) fn solve(&self, limits: &Limits) -> Outcome {
        let found = self.find(Query::up_to(2), limits);
        let grid = |digits: &[u8]| self.board.fill(|position| digits[position]);
        match found.solutions.as_slice() {
            [first, second] => Outcome::Multiple(grid(first), grid(second)),
            _ if found.stopped => Outcome::Timeout,
            [only] => Outcome::Unique(grid(only)),
            _ => Outcome::None,
        }
    }

    pub(crate) fn find(&self, query: Query, limits: &Limits) -> Found {
        let watch = limits.start();
        let model = self.model();
        // The classic engine lists solutions faster, but can be lost for minutes among pencil marks.
        let suits = |candidates: &[u16; 81]| {
            query.limit > 2 || candidates.iter().all(|set| matches!(set.count_ones(), 1 | 9))
        };
        if let Some(candidates) = classic::candidates_of(&model).filter(suits) {
            let classic::Found { count, stopped, solutions } =
                classic::search(&candidates, query.limit, &watch);
            return Found {
                count,
                stopped,
                solutions: solutions.into_iter().map(Vec::from).collect(),
                ..Found::default()
            };
        }
        match Solver::new(&model, &watch) {
            Ok(mut solver) => solver.search(&model.domains, &query, &watch),
            Err(_) => Found { stopped: true, ..Found::default() },
        }
    }
}
