//! SudokuMaker's JSON, and puzz.link's links.

use ninefold::{Limits, Puzzle};
use serde_json::{Value, json};

use crate::read::assert_reads;

fn source(constraints: &[Value]) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = [&[json!({"type": 0}), boxes], constraints].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": vec![json!({}); 16], "constraints": constraints}})
}

fn read(constraints: &[Value]) -> Puzzle {
    source(constraints).to_string().parse().unwrap()
}

/// The rules after the boxes.
fn rules(constraint: Value) -> Value {
    json!(json!(read(&[constraint]))["rules"].as_array().unwrap()[1..])
}

#[test]
fn edges_corners_and_the_margin_are_found_by_their_numbers() {
    let dots = rules(json!({"type": 200, "clues": [{"value": 1, "edge": 9}, {"value": 1, "edge": 14}]}));
    assert_eq!([&dots[0]["cells"], &dots[1]["cells"]], [&json!(["r2c1", "r2c2"]), &json!(["r2c3", "r3c3"])]);
    let quadruple = rules(json!({"type": 303, "clues": [{"corner": 7, "digits": [1, 2]}]}));
    assert_eq!(quadruple[0]["cells"], json!(["r1c2", "r1c3", "r2c2", "r2c3"]));
    let sandwich = rules(json!({"type": 501, "clues": [{"value": 0, "outerCell": 17}]}));
    assert_eq!((&sandwich[0]["side"], &sandwich[0]["cells"][0]), (&json!("right"), &json!("r2c4")));
    let diagonal = rules(json!({"type": 500, "clues": [{"value": 5, "outerCell": 3, "diagonal": 1}]}));
    assert_eq!(diagonal[0]["cells"], json!(["r1c2", "r2c1"]));
    let arrow = rules(json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 2]]}]}));
    assert_eq!(arrow[0]["lines"], json!([["r1c2", "r1c3"]]));
}

#[test]
fn a_dot_exempts_its_pair_from_the_other_negative_only_if_it_says_so() {
    let exempt = |overrides: bool| {
        let white =
            json!({"type": 200, "clues": [{"value": 1, "edge": 1}], "overrideNegativeRatios": overrides});
        json!(read(&[white, json!({"type": 201, "negative": [2]})]))["rules"][2]["except"].clone()
    };
    assert_eq!((exempt(true), exempt(false)), (json!([["r1c1", "r1c2"]]), Value::Null));
}

#[test]
fn two_groups_on_a_line_take_turns() {
    let grouped = read(&[json!({"type": 406, "groups": [10, 20], "lines": [[0, 1, 2, 6]]})]);
    let mut plain = json!(read(&[]));
    let parity = json!({"type": "line", "kind": "parity", "cells": ["r1c1", "r1c2", "r1c3", "r2c3"]});
    plain["rules"].as_array_mut().unwrap().push(parity);
    let count = |puzzle: &Puzzle| puzzle.count(300, &Limits::new()).solutions;
    assert_eq!(count(&grouped), count(&plain.to_string().parse().unwrap()));
    assert!(count(&grouped) < 288);
}

#[test]
fn fog_is_cleared_by_labels_and_by_patterns() {
    let clearing = json!({"type": 4001, "patterns": [3], "overrides": Vec::from_iter(1..16),
        "triggers": [{"label": "A", "cells": [1, 2]}], "effects": [{"label": "A", "cells": [15]}, {"label": "B", "cells": [3]}]});
    assert_eq!(
        json!(read(&[json!({"type": 4000, "cells": [0]}), clearing]))["rules"][1],
        json!({"type": "fog", "lit": ["r1c1"], "triggers": [
            {"when": ["r1c2", "r1c3"], "light": ["r4c4"]}, {"when": ["r1c1"], "light": ["r2c3", "r3c2"]}]})
    );
}

#[test]
fn the_rarer_constraints_have_their_kinds() {
    let line = |number: u16| json!({"type": number, "lines": [[0, 1, 2]], "singleRegionTotals": true});
    for (constraint, key, value) in [
        (json!({"type": 302, "groups": [[], [0, 6]]}), "regions", json!([["r1c1"], ["r2c3"]])),
        (json!({"type": 304, "cages": [{"value": "21", "cells": [1, 2, 6]}]}), "counts", json!([[1, 2]])),
        (line(404), "segments", json!([["r1c1", "r1c2"], ["r1c3"]])),
        (line(405), "kind", json!("sequence")),
        (line(407), "value", json!(2)),
        (json!({"type": 504, "clues": [{"value": 3, "outerCell": 1}]}), "type", json!("numbered_room")),
        (
            json!({"type": 400, "lines": [[0, 1]], "style": {"color": "#ff8800ff"}}),
            "style",
            json!({"color": "#ff8800"}),
        ),
    ] {
        assert_eq!(rules(constraint)[0][key], value);
    }
}

#[test]
fn a_custom_grid_has_only_the_houses_that_it_states() {
    let count = |constraints: Value| {
        let puzzle = json!({"type": "custom", "width": 3, "height": 2, "maxDigit": 3, "cells": vec![json!({}); 6], "constraints": constraints});
        let read: Puzzle = json!({"formatVersion": "1.6.0", "puzzle": puzzle}).to_string().parse().unwrap();
        read.count(1000, &Limits::new()).solutions
    };
    assert_eq!(count(json!([])), 729);
    assert_eq!(count(json!([{"type": 2003}])), 12);
    assert_eq!(count(json!([{"type": 2003, "areas": [{"x": 0, "y": 1, "width": 3, "height": 1}]}])), 27 * 6);
}

#[test]
fn a_script_is_unread_and_a_disabled_constraint_is_no_rule() {
    let script =
        read(&[json!({"type": 1000, "definition": {"name": "Zigzag", "backend": {"code": "throw 1"}}})]);
    assert!(script.unread()[0].contains("Zigzag"));
    assert_eq!(script.solve(&Limits::new()).status(), "unread");
    assert_eq!(rules(json!({"type": 13, "disabled": true})), json!([]));
}

#[test]
fn what_has_no_counterpart_is_refused_with_its_place() {
    assert_reads(source(&[json!({"type": 777})]).to_string(), &["!of type 777"]);
    assert_reads(source(&[json!({"type": 101, "cells": [16]})]).to_string(), &["!constraints[2].cells[0]"]);
    let mut too_wide = source(&[]);
    too_wide["puzzle"]["width"] = 5.into();
    assert_reads(too_wide.to_string(), &["!cannot have 16 cells"]);
}

#[test]
fn the_digits_may_start_at_zero() {
    let mut from_zero = source(&[]);
    (from_zero["puzzle"]["minDigit"], from_zero["puzzle"]["maxDigit"]) = (0.into(), 3.into());
    from_zero["puzzle"]["cells"][1] = json!({"given": true, "value": 0});
    let read: Puzzle = from_zero.to_string().parse().unwrap();
    assert_eq!((&read.givens().to_string()[..3], read.count(300, &Limits::new()).solutions), (".0.", 72));
    assert_eq!(read.to_sudokupad().unwrap().parse::<Puzzle>().unwrap().fingerprint(), read.fingerprint());
}

#[test]
fn a_puzzlink_sudoku_is_read_whole_or_refused() {
    assert_reads("Try https://puzz.link/p?sudoku/4/4/1g3h4g22h3g3g1.", &["1.3..4.22..3.3.1"]);
    assert_reads("https://puzz.link/p?sudoku/4/4/1g3h4", &["!6 of 16 cells"]);
    assert_reads("https://puzz.link/p?sudoku/4/4/1g5z", &["!r1c3"]);
    assert_reads("https://puzz.link/p?nurikabe/4/4/1u", &["!not a plain sudoku"]);
}
