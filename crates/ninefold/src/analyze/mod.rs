//! The setter's view of a puzzle: true candidates, redundant clues or a minimal conflict, each found by many
//! related searches with the general solver.

mod candidates;
mod clues;
mod conflict;
mod estimate;
mod knowledge;
mod neighbours;
mod pencil_marks;
mod questions;
mod spare;
mod suspects;

pub use clues::Clues;
pub(crate) use estimate::estimate;
pub use estimate::{Estimate, Magnitude, Sampling};
use ninefold_solver::{
    limits::{Stopped, Watch},
    search::{Query, Solver},
};
pub(crate) use pencil_marks::pencil_marks;
use serde::Serialize;

use crate::{
    document::Document,
    grid::{Board, Cell, Digits, Grid},
    outcome::Outcome,
};

/// What [`Puzzle::analyze`](crate::Puzzle::analyze) found. Rules are named by their index, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Analysis {
    /// How many solutions there are, with up to two of them.
    #[serde(skip)]
    pub outcome: Outcome,
    /// False if the limits ran out. What is reported is true even then, but `candidates` and `redundant`
    /// may lack entries, and `conflict` may have more than it needs.
    pub complete: bool,
    /// For each position, the digits that it holds in some solution, rising; `None` at a hole. It is empty if
    /// something is [`unread`](crate::Puzzle::unread).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub candidates: Vec<Option<Vec<u8>>>,
    /// If the limits ran out on `candidates`, the digits that are neither seen nor ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undecided: Option<Vec<Option<Vec<u8>>>>,
    /// For a unique puzzle, each given and rule whose removal alone leaves the same one solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<Clues>,
    /// For a puzzle with no solution, givens and rules that cannot hold together, though any fewer can.
    /// The puzzle's own pencil marks always apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Clues>,
    /// The part of `conflict` in which the fault lies, if only one clue is wrong. It leaves out the grids, and each
    /// clue without which a short search proves that there is still no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspects: Option<Clues>,
    /// For an ambiguous puzzle, the cells in which the two solutions of `outcome` differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub differences: Vec<Cell>,
}

impl Analysis {
    pub(crate) fn of_outcome_alone(outcome: Outcome) -> Self {
        let complete = outcome != Outcome::Timeout;
        let (candidates, undecided, redundant, conflict, suspects, differences) = Default::default();
        Self { outcome, complete, candidates, undecided, redundant, conflict, suspects, differences }
    }

    /// An analysis that has seen no candidate yet.
    fn new(board: &Board, outcome: Outcome) -> Self {
        let candidates = lists(board, &vec![Digits::NONE; board.positions()]);
        Self { complete: false, candidates, ..Self::of_outcome_alone(outcome) }
    }
}

pub(crate) fn analyze(document: &Document, watch: &Watch) -> Analysis {
    analyze_once_solved(document, watch).unwrap_or_else(|Stopped| {
        let every_digit = vec![document.board.all_digits(); document.board.positions()];
        let undecided = Some(lists(&document.board, &every_digit));
        Analysis { undecided, ..Analysis::new(&document.board, Outcome::Timeout) }
    })
}

/// Fails only if not even the number of solutions could be found.
fn analyze_once_solved(document: &Document, watch: &Watch) -> Result<Analysis, Stopped> {
    let (board, model) = (&document.board, document.model());
    let mut solver = Solver::new(&model, watch)?;
    let found = solver.search(&model.domains, &Query::up_to(2), watch);
    if found.stopped {
        return Err(Stopped);
    }
    let grid = |solution: &[u8]| -> Grid { board.fill(|position| solution[position]) };
    Ok(match found.solutions.as_slice() {
        [] => {
            let (conflict, complete) = conflict::minimal(document, &model, found.nodes, watch);
            let suspects = Some(suspects::among(&conflict, document, &solver, watch));
            Analysis { conflict: Some(conflict), suspects, complete, ..Analysis::new(board, Outcome::None) }
        }
        [only] => {
            let (spare, complete) = spare::find(document, &solver, &grid(only), watch);
            let candidates = grid(only)
                .entries()
                .iter()
                .map(|entry| entry.map(|index| vec![board.range().digit(index)]))
                .collect();
            let known = Analysis::new(board, Outcome::Unique(grid(only)));
            Analysis { candidates, redundant: Some(spare), complete, ..known }
        }
        [first, second, ..] => {
            let (seen, open) = candidates::find(board, &model, &solver, &found, watch);
            let complete = open.iter().all(|digits| digits.is_empty());
            let (first, second) = (grid(first), grid(second));
            Analysis {
                complete,
                candidates: lists(board, &seen),
                undecided: (!complete).then(|| lists(board, &open)),
                differences: first.differences(&second),
                ..Analysis::new(board, Outcome::Multiple(first, second))
            }
        }
    })
}

fn lists(board: &Board, sets: &[Digits]) -> Vec<Option<Vec<u8>>> {
    let list = |(position, &digits): (usize, &Digits)| {
        (!board.is_hole(position)).then(|| board.range().digits_of(digits).collect())
    };
    sets.iter().enumerate().map(list).collect()
}
