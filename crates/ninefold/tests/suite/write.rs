//! Writing lines, grids, frames and CSV.

use ninefold::{ErrorKind, Puzzle};
use serde_json::{Value, json};

use crate::read::{PUZZLE, SOLUTION};

/// The puzzle of `line` with some members of its document replaced.
pub fn changed(line: &str, members: Value) -> Puzzle {
    let mut document = json!(line.parse::<Puzzle>().unwrap());
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    Puzzle::from_json(&document.to_string()).unwrap()
}

#[test]
fn every_size_reads_back_from_its_line_grid_and_csv_row() {
    for size in [4, 6, 8, 9, 12, 16, 25] {
        for given in [0, 1, size - 1, size] {
            let cells: Vec<usize> = (0..size * size).map(|at| if at % 7 == 3 { given } else { 0 }).collect();
            let puzzle: Puzzle = json!(cells).to_string().parse().unwrap();
            let csv = format!("{}\n{}", Puzzle::CSV_HEADER, puzzle.to_csv_row().unwrap());
            for text in [puzzle.to_line().unwrap(), puzzle.to_grid().unwrap(), csv] {
                assert_eq!(text.parse().as_ref(), Ok(&puzzle), "{text}");
            }
        }
    }
}

#[test]
fn a_rule_that_the_form_cannot_hold_is_refused_by_name() {
    let boxes = json!({"type": "box_grid", "origin": "r1c1", "box": [3, 3]});
    let thermo = json!({"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2"]});
    for (rules, words) in [
        (json!([boxes, thermo]), "rules[1]: "),
        (json!([thermo]), "thermo"),
        (json!([{"type": "grid", "origin": "r1c1"}]), "box"),
    ] {
        let puzzle = changed(PUZZLE, json!({"rules": rules}));
        for error in [puzzle.to_line(), puzzle.to_grid(), puzzle.to_csv_row()].map(Result::unwrap_err) {
            assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains(words), "{error}");
        }
    }
    assert_eq!(
        changed(PUZZLE, json!({"rules": [{"type": "grid", "origin": "r1c1"}, boxes]})).to_line().unwrap(),
        PUZZLE
    );
}

#[test]
fn a_frame_follows_pieces_and_holes() {
    let pieces = json!([{"type": "box", "cells": ["r1c1", "r1c2", "r2c1"]}, {"type": "box", "cells": ["r1c3", "r2c2", "r2c3"]}]);
    let puzzle = changed(
        PUZZLE,
        json!({"board": {"rows": 3, "cols": 3}, "givens": [1, 0, 2, 0, 3, 0, null, 4, 0], "rules": pieces}),
    );
    let expected = "\
┌───────┬───┐
│ 1   . │ 2 │
│   ┌───┘   │
│ . │ 3   . │
└───┼───────┤
    │ 4   . │
    └───────┘
";
    assert_eq!(puzzle.framed(puzzle.givens()).to_string(), expected);
    assert_eq!(puzzle.parse_grid(expected).as_ref(), Ok(puzzle.givens()));
}

#[test]
fn a_spreadsheet_finds_no_formula_and_no_number_in_a_csv_row() {
    let meta = json!({"title": "=1+1,\n\"x\";@A1", "author": " -2"});
    let puzzle = changed(&format!("{PUZZLE} {SOLUTION}"), json!({"meta": meta}));
    let row = puzzle.to_csv_row().unwrap();
    assert_eq!(row, format!("{PUZZLE},'{SOLUTION},\"'=1+1, \"\"x\"\";'@A1\",' -2"));
    assert_eq!(row.parse::<Puzzle>().unwrap().stored_solution(), puzzle.stored_solution());
}
