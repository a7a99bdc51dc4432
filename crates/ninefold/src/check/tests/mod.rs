//! The checker and the solvers against each other.

mod forms;
mod kinds;
mod open;
mod random_puzzle;
mod random_rule;

pub(crate) use random_puzzle::{accepted_grids, random_puzzle};
pub(crate) use random_rule::{Dice, TEMPLATES, random_rule};

use crate::{Limits, Outcome, Puzzle, document::Document, grid::Grid};

const SEEDS: u64 = 14;
const FILLINGS: usize = 260;

fn with_givens(puzzle: &Puzzle, givens: &Grid) -> Puzzle {
    Puzzle::from_document(Document { givens: givens.clone(), ..puzzle.document().clone() })
}

fn assert_solver_finds(puzzle: &Puzzle, accepted: &[Grid], dice: &mut Dice) {
    let limits = Limits::default();
    assert_eq!(puzzle.count(u64::MAX, &limits).solutions, accepted.len() as u64, "{}", puzzle.to_json_line());
    let found = match puzzle.solve(&limits) {
        Outcome::Multiple(first, second) => vec![first, second],
        other => other.solution().into_iter().cloned().collect(),
    };
    assert!(found.iter().all(|grid| accepted.contains(grid)), "{}", puzzle.to_json_line());
    for grid in dice.some(3, accepted) {
        assert_eq!(
            with_givens(puzzle, grid).solve(&limits).solution(),
            Some(grid),
            "{}",
            puzzle.to_json_line()
        );
    }
}

fn assert_parts_are_accepted(puzzle: &Puzzle, solution: &Grid, dice: &mut Dice) {
    let board = &puzzle.document().board;
    let bare = with_givens(puzzle, &board.fill(|_| 0));
    for chances in [2, 2, 3, 6] {
        let part = board.fill(|at| solution.entries()[at].filter(|_| !dice.one_in(chances)).unwrap_or(0));
        assert_eq!(bare.check_answer(&part).conflicts, [], "{part} in {}", puzzle.to_json_line());
    }
}

#[test]
fn the_solver_finds_exactly_the_grids_that_the_checker_accepts_and_no_part_of_one_is_a_conflict() {
    for template in TEMPLATES {
        let mut solvable = 0;
        for seed in 0..SEEDS {
            let dice = &mut Dice::new(seed);
            let puzzle = random_puzzle(template, seed, FILLINGS);
            let accepted = accepted_grids(&puzzle);
            assert_solver_finds(&puzzle, &accepted, dice);
            for solution in dice.some(3, &accepted) {
                assert_parts_are_accepted(&puzzle, solution, dice);
            }
            solvable += u64::from(!accepted.is_empty());
        }
        assert!(solvable >= SEEDS / 2, "only {solvable} puzzles of {template} have a solution");
    }
}

#[test]
fn there_are_288_grids_of_four_by_four() {
    let puzzle: Puzzle = ".".repeat(16).parse().unwrap();
    let board = &puzzle.document().board;
    let mut parts = vec![Vec::new()];
    for _ in 0..16 {
        parts =
            parts.iter().flat_map(|part| (1..=4).map(move |digit| [part, &[digit][..]].concat())).collect();
        parts.retain(|part| {
            puzzle.check_answer(&board.fill(|at| part.get(at).copied().unwrap_or(0))).conflicts.is_empty()
        });
    }
    assert_eq!((parts.len(), puzzle.count(1000, &Limits::default()).solutions), (288, 288));
}
