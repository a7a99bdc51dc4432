//! Explanations of published variant puzzles.

use ninefold::{Limits, Outcome, Puzzle};
use serde_json::json;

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

#[test]
fn a_second_kind_of_line_adds_difficulty_to_the_same_steps() {
    let grade = |kind: &str| {
        let document = json!({
            "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 4, "cols": 4}, "digits": 4,
            "givens": [1, 0, 3, 0, 0, 4, 0, 2, 2, 0, 0, 3, 0, 3, 0, 1],
            "rules": [
                {"type": "box_grid", "origin": "r1c1", "box": [2, 2]},
                {"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2"]},
                {"type": "line", "kind": kind, "cells": ["r2c3", "r2c4"]},
            ],
        });
        document.to_string().parse::<Puzzle>().unwrap().grade(&Default::default(), &Limits::new()).unwrap()
    };
    let (one_kind, two_kinds) = (grade("thermo"), grade("renban"));
    assert_eq!(one_kind.contains, two_kinds.contains);
    assert!(two_kinds.difficulty > one_kind.difficulty);
}
