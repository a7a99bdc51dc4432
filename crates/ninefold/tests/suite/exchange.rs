//! What is written for other programs reads back as the same puzzle, or is refused by name.

use ninefold::{Error, ErrorKind, Limits, Puzzle};
use serde_json::{Value, json};

use crate::{
    conformance::valid_cases,
    read::{OTHER, PUZZLE, SOLUTION, assert_reads},
    write::changed,
};

type Write = fn(&Puzzle) -> Result<String, Error>;

const TARGETS: [(&str, Write); 4] = [
    ("fpuzzles", Puzzle::to_fpuzzles),
    ("sudokupad", Puzzle::to_sudokupad),
    ("iss", Puzzle::to_iss),
    ("ipuz", Puzzle::to_ipuz),
];

/// An empty 4×4 sudoku with more rules.
pub fn tiny(rules: Value) -> Puzzle {
    let boxes = json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]});
    let rules: Vec<&Value> = std::iter::once(&boxes).chain(rules.as_array().unwrap()).collect();
    changed(&".".repeat(16), json!({"rules": rules}))
}

/// Asserts that two small puzzles with the same givens have the same solutions: each has as many as both.
#[track_caller]
pub fn assert_alike(first: &Puzzle, second: &Puzzle) {
    let mut both = json!(first);
    let other = json!(second);
    let rules = both["rules"].as_array_mut().unwrap();
    rules.extend(other["rules"].as_array().unwrap().clone());
    for (cell, digits) in other["candidates"].as_object().into_iter().flatten() {
        rules.push(json!({"type": "cell", "kind": "set", "values": digits, "cells": [cell]}));
    }
    let both = Puzzle::from_json(&both.to_string()).unwrap();
    let counts = [first, second, &both].map(|puzzle| puzzle.count(1000, &Limits::default()).solutions);
    assert_eq!(counts, [counts[0]; 3], "{}\n{}", first.to_json_line(), second.to_json_line());
}

#[test]
fn each_target_holds_a_rule_exactly_or_names_it() {
    let pair = ["r2c2", "r2c3"];
    let path = ["r1c2", "r2c3", "r3c3"];
    let edge = |kind: &str, key: &str, value: Value| json!({"type": "edge", "kind": kind, key: value, "cells": pair});
    let (white, black) = (edge("kropki", "color", "white".into()), edge("kropki", "color", "black".into()));
    let column = ["r4c2", "r3c2", "r2c2", "r1c2"];
    let cases = [
        (json!([{"type": "cage", "sum": 7, "cells": path}]), "fpuzzles iss ipuz"),
        (json!([{"type": "region", "kind": "extra", "cells": path}]), "fpuzzles iss ipuz"),
        (json!([{"type": "line", "kind": "thermo", "cells": path}]), "fpuzzles iss"),
        (json!([{"type": "line", "kind": "parity", "cells": path}]), "iss"),
        (
            json!([{"type": "line", "kind": "whisper", "value": 2, "closed": true, "cells": ["r2c2", "r2c3", "r3c3", "r3c2"]}]),
            "fpuzzles iss",
        ),
        (
            json!([{"type": "arrow", "bulb": ["r1c1"], "lines": [["r2c2", "r3c3"], ["r1c2", "r2c3"]]}]),
            "fpuzzles iss",
        ),
        (json!([{"type": "edge", "kind": "less", "cells": ["r2c3", "r2c2"]}]), "fpuzzles iss"),
        (json!([edge("product", "value", 4.into())]), "iss"),
        (json!([black, {"type": "negative", "of": "kropki", "color": "black"}]), "fpuzzles iss"),
        (json!([white, black, {"type": "negative", "of": "kropki"}]), "fpuzzles iss"),
        (json!([black, {"type": "neighbours", "kind": "nonconsecutive"}]), "iss"),
        (
            json!([edge("ratio", "value", 4.into()), {"type": "negative", "of": "ratio", "value": 4}]),
            "fpuzzles iss",
        ),
        (json!([{"type": "negative", "of": "ratio", "value": 4}]), "iss"),
        (json!([{"type": "negative", "of": "xv", "letter": "V"}]), "iss"),
        (json!([{"type": "cell", "kind": "low", "split": 2, "cells": pair}]), "fpuzzles iss"),
        (json!([{"type": "xsum", "sum": 6, "side": "bottom", "cells": column}]), "fpuzzles iss"),
        (json!([{"type": "xsum", "sum": 6, "side": "bottom", "cells": column[..3]}]), ""),
        (
            json!([{"type": "sum", "kind": "little_killer", "sum": 6, "side": "bottom", "cells": ["r4c3", "r3c2", "r2c1"]}]),
            "fpuzzles iss",
        ),
        (json!([{"type": "sum", "kind": "group", "sum": 6, "cells": path}]), "iss"),
        (json!([{"type": "vudoku", "cells": path}]), ""),
    ];
    for (rules, holders) in cases {
        let puzzle = tiny(rules.clone());
        for (target, write) in TARGETS {
            let should_hold = holders.contains(if target == "sudokupad" { "fpuzzles" } else { target });
            match write(&puzzle) {
                Ok(text) if should_hold => assert_alike(&puzzle, &text.parse().unwrap()),
                Err(error) if !should_hold => {
                    let names = |rule: &Value| error.cause().contains(rule["type"].as_str().unwrap());
                    assert!(rules.as_array().unwrap().iter().any(names), "{error}");
                    assert!(error.kind() == ErrorKind::Unsupported && error.path().is_some());
                }
                outcome => panic!("{target} of {rules} gave {outcome:?}"),
            }
        }
    }
}

#[test]
fn the_conformance_cases_read_back_with_their_counts() {
    for (case, puzzle) in valid_cases().filter(|(_, puzzle)| puzzle.digits() <= 6) {
        let count = |puzzle: &Puzzle| puzzle.count(300, &Limits::default()).solutions;
        for (target, write) in TARGETS {
            let Ok(text) = write(&puzzle) else { continue };
            let back: Puzzle =
                text.parse().unwrap_or_else(|error| panic!("{}: {text}: {error}", case["name"]));
            assert_eq!(count(&back), count(&puzzle), "{target} of {}: {text}", case["name"]);
        }
    }
}

#[test]
fn iss_numbers_a_cell_in_base_36_and_a_row_in_decimal() {
    let text = ".Shape~12x12.Sandwich~9~R11.~RbCa_12";
    assert_eq!(text.parse::<Puzzle>().unwrap().to_iss().unwrap(), text);
}

#[test]
fn titles_and_solutions_travel_and_puzzles_stay_apart() {
    let puzzle = changed(&format!("{PUZZLE} {SOLUTION}"), json!({"meta": {"title": "<b>A & B</b> 数独"}}));
    for (target, write) in TARGETS {
        let text = write(&puzzle).unwrap();
        assert_reads(format!("{text}\n{}\n", write(&OTHER.parse().unwrap()).unwrap()), &[PUZZLE, OTHER]);
        let back: Puzzle = text.parse().unwrap();
        assert_eq!(back.fingerprint(), puzzle.fingerprint());
        if target != "iss" {
            assert_eq!((back.title(), back.stored_solution()), (puzzle.title(), puzzle.stored_solution()));
        }
    }
    assert!(!puzzle.to_ipuz().unwrap().contains('<'));
}

#[test]
fn a_link_keeps_the_rest_of_its_base_and_notices_damage() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let link = puzzle.to_link("https://example.org/play?lang=de&pm=old#top").unwrap();
    assert!(link.starts_with("https://example.org/play?lang=de&pm=H4sI") && link.ends_with("#top"));
    assert!(puzzle.to_link("example.org").is_err());
    let bare = link.trim_end_matches("#top");
    for text in
        [&link, &format!("Try [this]({bare})."), &format!("Monday,\"{bare}\",easy"), &format!("<{bare}==>")]
    {
        assert_eq!(text.parse().as_ref(), Ok(&puzzle), "{text}");
    }
    assert_reads(format!("{bare},{bare}"), &[PUZZLE, PUZZLE]);
    assert_reads(&bare[..bare.len() - 21], &["!cut short"]);
    assert_reads(format!("{}AAAA{}", &bare[..90], &bare[94..]), &["!this link is"]);
}

#[test]
fn a_picture_link_draws_any_puzzle_and_is_not_read_back() {
    let plain = tiny(json!([])).to_sudokupad_picture().unwrap();
    let link =
        tiny(json!([{"type": "vudoku", "cells": ["r2c2", "r1c1", "r1c3"]}])).to_sudokupad_picture().unwrap();
    assert!(link.starts_with("https://sudokupad.app/sclN4Ig") && link.len() > plain.len());
    assert_reads(link, &["!play-only"]);
}
