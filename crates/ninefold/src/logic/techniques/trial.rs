//! Trial and error, the last resort: remove a candidate with which a full search finds no solution.
//!
//! The search here is small, and looks for the quickest failure to show. Where it cannot finish, the step
//! rests on the solver's proof that the known solution is the only one.

use super::suppositions::false_candidates;
use crate::{
    grid::Digits,
    logic::{
        Candidate, Flow, Proof, Reason, Search, State,
        net::{Net, Reach},
    },
};

/// The candidates whose search trees are compared, and the most dead ends and nested guesses in one tree. By hand:
/// more finds a smaller tree to show, and takes longer.
const CANDIDATES_TRIED: usize = 6;
const MOST_BRANCHES: usize = 24;
const MOST_GUESSES: usize = 40;

pub(crate) fn find(state: &State, search: &mut Search) -> Flow {
    let mut net = Net::new(state, Reach::Everything);
    let (tried, most_branches) = match (search.wants_every(), search.is_exhausted()) {
        (true, _) => (usize::MAX, MOST_BRANCHES),
        (false, false) => (CANDIDATES_TRIED, MOST_BRANCHES),
        (false, true) => (1, 1),
    };
    let mut steps = Vec::new();
    for suspect in false_candidates(state, search).into_iter().take(tried) {
        let mut tree = Tree { branches: 0, most_branches, shortest: None };
        let is_refuted = tree.refutes(&mut net, suspect, 1);
        let is_exhausted = search.spend(net.take_work()).is_break();
        if is_refuted || search.solution.is_some() {
            let branches = is_refuted.then_some(tree.branches);
            let mut step =
                search.step(Reason::Trial { shortest: tree.shortest, branches }).removing([suspect]);
            if is_refuted {
                step = step.given_cells(state.open().iter());
            } else if let Some(solution) = search.solution.filter(|_| is_exhausted) {
                let wrong = state.candidates(suspect.cell) - Digits::only(solution[suspect.cell]);
                step = step.removing_from(suspect.cell, wrong);
            }
            if let Reason::Trial { shortest: Some(proof), .. } = &step.reason {
                step.premises.extend(proof.premises(state.topology));
            }
            steps.push((branches.unwrap_or(usize::MAX), step));
        }
        if is_exhausted {
            break;
        }
    }
    steps.sort_by_key(|&(branches, _)| branches);
    steps.into_iter().try_for_each(|(_, step)| search.offer(step))
}

struct Tree {
    branches: usize,
    most_branches: usize,
    shortest: Option<Proof>,
}

impl Tree {
    /// Whether every way on from `guess` fails, within the allowance of branches.
    fn refutes(&mut self, net: &mut Net, guess: Candidate, guesses: usize) -> bool {
        if self.branches >= self.most_branches || guesses > MOST_GUESSES {
            return false;
        }
        let start = net.len();
        let is_refuted = match net.suppose(guess) {
            Err(dead_end) => {
                self.branches += 1;
                let proof = net.proof(0, dead_end);
                if self.shortest.as_ref().is_none_or(|shortest| proof.length() < shortest.length()) {
                    self.shortest = Some(proof);
                }
                true
            }
            Ok(()) => net.tightest_cell().is_some_and(|(cell, digits)| {
                digits.iter().all(|digit| self.refutes(net, Candidate { cell, digit }, guesses + 1))
            }),
        };
        net.undo(start);
        is_refuted
    }
}
