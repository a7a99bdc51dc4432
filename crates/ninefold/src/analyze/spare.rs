//! Redundant clues: the givens and rules whose removal alone leaves the solution unique.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ninefold_solver::{
    limits::Watch,
    search::{Query, Solver},
};

use super::{
    clues::{Clue, Clues, domains_with, model_with},
    questions::answer_all,
};
use crate::{
    document::Document,
    grid::{Cell, Digits, Grid},
};

/// The spare clues, and whether every clue was decided. `solver` holds all the rules.
pub(super) fn find(document: &Document, solver: &Solver, solution: &Grid, watch: &Watch) -> (Clues, bool) {
    let clues = Clue::all(document);
    let trial = Trial { document, solution, watch };
    let found = AtomicUsize::new(0);
    let ask = |solver: &mut Solver, index: usize, budget| {
        watch.tell(|| format!("one solution; spare clues so far: {}", found.load(Relaxed)));
        let is_spare = match clues[index] {
            Clue::Given(cell) => trial.is_spare_given(cell, solver, budget),
            Clue::Rule(rule) => trial.is_spare_rule(rule, budget),
        };
        is_spare.inspect(|&is_spare| _ = found.fetch_add(is_spare.into(), Relaxed))
    };
    let answers = answer_all(clues.len(), solver, watch, ask);
    let spare =
        clues.iter().zip(&answers).filter(|&(_, &answer)| answer == Some(true)).map(|(&clue, _)| clue);
    (Clues::of(spare), !answers.contains(&None))
}

struct Trial<'a> {
    document: &'a Document,
    solution: &'a Grid,
    watch: &'a Watch<'a>,
}

impl Trial<'_> {
    /// Any new solution would have to differ in the given's own cell.
    fn is_spare_given(&self, given: Cell, solver: &mut Solver, max_nodes: Option<u64>) -> Option<bool> {
        let board = &self.document.board;
        let mut domains = domains_with(self.document, board.cells().filter(|&cell| cell != given));
        domains[board.position(given)] -= Digits::only(self.solution.index(given)?);
        let found = solver.search(&domains, &Query { max_nodes, ..Query::up_to(1) }, self.watch);
        (!found.stopped).then_some(found.count == 0)
    }

    fn is_spare_rule(&self, rule: usize, max_nodes: Option<u64>) -> Option<bool> {
        let board = &self.document.board;
        let others = (0..self.document.rules.len()).filter(|&other| other != rule);
        let Some(model) = model_with(self.document, others) else { return Some(false) };
        let domains = domains_with(self.document, board.cells());
        let query = Query { max_nodes, ..Query::up_to(2) };
        let found = Solver::new(&model, self.watch).ok()?.search(&domains, &query, self.watch);
        let is_new = |digits: &Vec<u8>| board.fill(|position| digits[position]) != *self.solution;
        if found.solutions.iter().any(is_new) {
            return Some(false);
        }
        (!found.stopped).then_some(found.count == 1)
    }
}
