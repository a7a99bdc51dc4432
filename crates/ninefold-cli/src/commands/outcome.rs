//! The words for how many solutions a puzzle has, shared by the commands that ask for exactly one.

use ninefold::{Outcome, Puzzle};

use crate::terminal;

pub(super) fn verdict(outcome: &Outcome) -> String {
    let text = match outcome {
        Outcome::Unique(_) => "Exactly one solution",
        Outcome::Solved(_) => "A solution; there may be others",
        Outcome::Multiple(..) => "More than one solution",
        Outcome::None => "No solution",
        Outcome::Unread => "No verdict: some rules are unread",
        Outcome::Fog => "Stuck in the fog",
        _ => "Out of time",
    };
    terminal::verdict(text, outcome.solution().is_some())
}

/// Why the outcome is not a single solution.
pub(super) fn why(outcome: &Outcome, puzzle: &Puzzle) -> Option<String> {
    match outcome {
        Outcome::Multiple(first, second) => Some(format!(
            "multiple solutions: two of them differ in {}; a given in one of those cells would rule one out",
            terminal::abridged(&first.differences(second), 8, ", ")
        )),
        Outcome::None => Some(match puzzle.clashes().as_slice() {
            [] => {
                "no solution, though no givens clash outright; `ninefold analyze` finds the conflict".into()
            }
            clashes => format!("no solution: {}", terminal::abridged(clashes, 3, "; ")),
        }),
        Outcome::Timeout => Some("the search stopped unfinished".into()),
        Outcome::Fog => Some(
            "the clues that the fog leaves lit settle no further digit; take the fog rule out to use them all".into(),
        ),
        _ => None,
    }
}
