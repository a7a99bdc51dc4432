//! Solves the rules of a document with the engine that suits them. What is unread plays no part.

use ninefold_solver::{
    classic,
    limits::{Limits, Stopped},
    search::{Found, Query, Solver},
};

use crate::{
    check::{self, Conflict},
    deadline,
    document::Document,
    grid::{Digits, Grid, Witness},
    outcome::Outcome,
    rules::Geometry,
};

impl Document {
    /// Finds a solution and looks for a second one.
    pub(crate) fn solve(&self, limits: &Limits) -> Outcome {
        self.outcome(&self.find(Query::up_to(2), limits))
    }

    /// The same, or if `is_first` any solution, with the values of any hidden numbers in the first one found.
    pub(crate) fn solve_with_witness(&self, is_first: bool, limits: &Limits) -> (Outcome, Option<Witness>) {
        let geometry = self.geometry();
        let found = self.find_in(&geometry, Query::up_to(if is_first { 1 } else { 2 }), limits);
        let outcome = match self.outcome(&found) {
            Outcome::Unique(grid) if is_first => Outcome::Solved(grid),
            outcome => outcome,
        };
        let values = found.witnesses.first().filter(|values| !values.is_empty());
        (outcome, values.map(|values| geometry.witness(values)))
    }

    fn outcome(&self, found: &Found) -> Outcome {
        let grid = |digits: &[u8]| self.board.fill(|position| digits[position]);
        match found.solutions.as_slice() {
            [first, second] => Outcome::Multiple(grid(first), grid(second)),
            _ if found.stopped => Outcome::Timeout,
            [only] => Outcome::Unique(grid(only)),
            _ => Outcome::None,
        }
    }

    /// Values of the hidden numbers that suit a full grid, if there are any.
    pub(crate) fn witness(&self, grid: &Grid, limits: &Limits) -> Result<Option<Witness>, Stopped> {
        let (watch, geometry) = (limits.start(), self.geometry());
        let mut model = self.lowered(&geometry);
        if model.hidden.is_empty() {
            return Ok(Some(Witness::new()));
        }
        for (domain, entry) in model.domains.iter_mut().zip(grid.entries()) {
            *domain &= entry.filter(|&digit| digit > 0).map_or(*domain, Digits::only);
        }
        let found = Solver::new(&model, &watch)?.search(&model.domains, &Query::up_to(1), &watch);
        match found.witnesses.first() {
            None if found.stopped => Err(Stopped),
            witness => Ok(witness.map(|witness| geometry.witness(witness))),
        }
    }

    /// Everything that `grid` breaks. A full grid also needs hidden values, which the solver finds and the checker
    /// verifies.
    pub(crate) fn conflicts(&self, grid: &Grid, limits: &Limits) -> Result<Vec<Conflict>, Stopped> {
        let conflicts = check::conflicts(self, grid);
        if !conflicts.is_empty() || self.version() == 1 || !grid.is_full() {
            return Ok(conflicts);
        }
        let Some(witness) = self.witness(grid, limits)? else {
            let text = "no choice of the shading, regions or hidden numbers suits these digits".into();
            return Ok(vec![Conflict { rule: None, cells: Vec::new(), text }]);
        };
        Ok(if witness.is_empty() { conflicts } else { check::conflicts_with(self, grid, &witness) })
    }

    pub(crate) fn find(&self, query: Query, limits: &Limits) -> Found {
        self.find_in(&self.geometry(), query, limits)
    }

    fn find_in(&self, geometry: &Geometry, query: Query, limits: &Limits) -> Found {
        let watch = limits.start();
        let Ok(model) = deadline::within(limits, || self.lowered(geometry)) else {
            return Found { stopped: true, ..Found::default() };
        };
        // The classic solver enumerates solutions faster, but its plain backtracking can take minutes on a puzzle
        // of pencil marks.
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
