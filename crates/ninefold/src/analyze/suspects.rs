//! Narrows a conflict to the clues that could be the puzzle's one mistake.
//!
//! In a killer, the minimal conflict of one wrong total may hold a dozen correct clues too. Removing a correct one
//! leaves the whole puzzle without a solution, which clears it.

use ninefold_solver::{
    limits::Watch,
    search::{Query, Solver},
};

use super::{
    clues::{Clue, Clues, domains_with, model_with},
    questions::on_all_threads,
};
use crate::{document::Document, rules::Rule};

/// The search nodes spent on each clue, so that a quick conflict does not wait for a whole solve of a hard board.
/// Set by hand: more clears more clues, and takes longer.
const NODES_FOR_A_CLUE: u64 = 5_000;

/// A clue stays unless the puzzle is shown to have no solution without it. `solver` holds all the rules.
pub(super) fn among(conflict: &Clues, document: &Document, solver: &Solver, watch: &Watch) -> Clues {
    let rules = conflict.rules.iter().filter(|&&rule| !matches!(document.rules[rule], Rule::Grid(_)));
    let clues: Vec<Clue> =
        conflict.givens.iter().copied().map(Clue::Given).chain(rules.copied().map(Clue::Rule)).collect();
    let query = Query { max_nodes: Some(NODES_FOR_A_CLUE), ..Query::up_to(1) };
    let cleared = on_all_threads(clues.len(), &(), watch, |(), at| {
        let givens = document.board.cells().filter(|&cell| Clue::Given(cell) != clues[at]);
        let mut solver = match clues[at] {
            // A fresh copy, or else what it had learnt would make the result depend on the threads.
            Clue::Given(_) => solver.clone(),
            Clue::Rule(rule) => {
                let others = (0..document.rules.len()).filter(|&other| other != rule);
                Solver::new(&model_with(document, others)?, watch).ok()?
            }
        };
        let found = solver.search(&domains_with(document, givens), &query, watch);
        (found.count == 0 && !found.stopped).then_some(())
    });
    let is_suspect = |at: &usize| cleared.binary_search(&(*at, ())).is_err();
    Clues::of((0..clues.len()).filter(is_suspect).map(|at| clues[at]))
}
