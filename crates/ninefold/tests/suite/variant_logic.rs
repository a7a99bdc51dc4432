//! Explanations of published variant puzzles.

use ninefold::{Limits, Outcome, Puzzle};

use crate::corpus::shared_lines;

#[test]
fn published_killers_are_explained_truly_and_without_trial() {
    for document in shared_lines("grading/killer-levels.jsonl") {
        let puzzle = Puzzle::from_json(&document.to_string()).unwrap();
        let Outcome::Unique(solution) = puzzle.solve(&Limits::new()) else { continue };
        for step in puzzle.explain(&Limits::new()).unwrap() {
            assert_ne!(step.technique.code(), "TRL", "{}", puzzle.to_json_line());
            for claim in step.placements.iter().chain(&step.eliminations) {
                assert_eq!(solution.digit(claim.cell) == Some(claim.digit), claim.holds, "{}", step.text);
            }
        }
    }
}
