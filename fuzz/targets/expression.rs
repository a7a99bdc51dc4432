//! Any text as a custom rule is refused, or has a stable spelling and solutions that the plain checker accepts.

#![no_main]

use ninefold::{AnswerStatus, Limits, Outcome, Puzzle};

const DOCUMENT: &str = r#"{"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 2, "cols": 2}, "digits": 3,
    "givens": [0, 0, 0, 0], "unknowns": {"T": {"range": [-1, 2]}}, "layers": {"up": {"values": [0, 1]}},
    "rules": [{"type": "custom", "cells": {"a": ["r1c1"], "L": ["r1c2", "r2c1", "r2c2"]}, "holds": HOLDS}]}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(puzzle) = Puzzle::from_json(&DOCUMENT.replace("HOLDS", &format!("{text:?}"))) else { return };
    assert_eq!(Puzzle::from_json(&puzzle.to_json()).unwrap().to_json(), puzzle.to_json());
    if let Outcome::Solved(grid) = puzzle.solve_first(&Limits::new().max_nodes(2000)) {
        assert_eq!(puzzle.check_answer(&grid).status, AnswerStatus::Solved);
    }
});
