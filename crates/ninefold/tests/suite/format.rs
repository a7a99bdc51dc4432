//! Reading, writing and describing `sudoku-puzzle` documents, and the limits on them.

use ninefold::{Error, ErrorKind, Puzzle};
use serde_json::{Value, json};

fn document(side: usize, digits: u8, rules: Value) -> Value {
    json!({
        "format": "sudoku-puzzle", "format_version": 1, "board": {"rows": side, "cols": side},
        "digits": digits, "givens": vec![0; side * side], "rules": rules,
    })
}

fn classic_with(rules: &[Value]) -> Value {
    let grid = json!({"type": "box_grid", "origin": "r1c1", "box": [3, 3]});
    document(9, 9, [&[grid], rules].concat().into())
}

fn read(document: &Value) -> Puzzle {
    Puzzle::from_json(&document.to_string()).unwrap()
}

fn refusal(document: &Value) -> Error {
    Puzzle::from_json(&document.to_string()).unwrap_err()
}

#[test]
fn canonical_text_orders_keys_drops_defaults_and_keeps_the_rest() {
    let puzzle = Puzzle::from_json(
        r#"{"ext": {"org.example": [0.1, null]}, "rules": [
              {"style": {"z": 1, "a": 2}, "cells": ["r2c1", "r1c1"], "closed": false, "value": 5,
               "kind": "whisper", "id": 7, "type": "line"},
              {"except": [], "kind": "antiking", "type": "neighbours"}],
            "candidates": {"r2c1": [9, 2, 9], "r1c2": []}, "givens": [3, 0, 0, null], "digits": 9,
            "board": {"cols": 2, "rows": 2}, "meta": {"title": "数独: \"a,b\""},
            "format_version": 1, "format": "sudoku-puzzle"}"#,
    );
    let expected = r#"{"format": "sudoku-puzzle",
 "format_version": 1,
 "meta": {"title": "数独: \"a,b\""},
 "board": {"rows": 2, "cols": 2},
 "digits": 9,
 "givens": [
    3, 0,
    0, null],
 "candidates": {"r1c2": [], "r2c1": [2, 9]},
 "rules": [
  {"type": "line", "kind": "whisper", "cells": ["r2c1", "r1c1"], "id": 7, "style": {"z": 1, "a": 2}},
  {"type": "neighbours", "kind": "antiking"}],
 "ext": {"org.example": [0.1, null]}}
"#;
    assert_eq!(puzzle.unwrap().to_json(), expected);
    assert!(read(&document(1, 1, json!([]))).to_json().ends_with(" \"rules\": []}\n"));
}

#[test]
fn fingerprint_ignores_spelling_but_not_meaning() {
    let fingerprint = |rules| read(&document(2, 2, rules)).fingerprint();
    let house = |kind, cells: [&str; 2]| json!({"type": kind, "cells": cells, "label": "spelled out"});
    let less = |cells: [&str; 2]| json!({"type": "edge", "kind": "less", "cells": cells});
    let grid = json!({"type": "grid", "origin": "r1c1"});
    let brief = fingerprint(json!([grid, less(["r1c1", "r1c2"])]));
    let spelled_out = json!([
        less(["r1c1", "r1c2"]),
        house("column", ["r2c2", "r1c2"]),
        house("row", ["r1c2", "r1c1"]),
        house("row", ["r2c1", "r2c2"]),
        house("column", ["r1c1", "r2c1"]),
    ]);
    assert_eq!(fingerprint(spelled_out), brief);
    assert_ne!(fingerprint(json!([grid, less(["r1c2", "r1c1"])])), brief);
}

#[test]
fn refusals_name_the_path_the_rule_and_the_fix() {
    let messages = [
        (
            json!({"type": "cage", "cells": ["r1c1", "r10c1"]}),
            "rules[1].cells[1]: cage rule: r10c1 is off the board; the board ends at r9c9",
        ),
        (
            json!({"type": "cage", "cells": ["r1c1"], "smu": 3}),
            r#"rules[1]: cage rule: unknown key "smu"; did you mean "sum"?"#,
        ),
        (
            json!({"type": "cage", "cels": ["r1c1"]}),
            r#"rules[1]: cage rule: the key "cells" is missing; is "cels" meant to be it?"#,
        ),
        (
            json!({"type": "thermo"}),
            r#"rules[1].type: unknown rule type "thermo"; write "type": "line", "kind": "thermo""#,
        ),
    ];
    for (rule, message) in messages {
        let error = refusal(&classic_with(&[rule]));
        assert_eq!((error.to_string().as_str(), error.kind()), (message, ErrorKind::Invalid));
    }
}

#[test]
fn a_key_written_twice_is_refused_with_its_line() {
    let error = Puzzle::from_json("{\"digits\": 9,\n \"digits\": 4}").unwrap_err();
    assert_eq!((error.line(), error.kind()), (Some(2), ErrorKind::Invalid));
    assert!(error.cause().contains("\"digits\" is written twice"), "{error}");
}

#[test]
fn refusals_quote_long_and_unprintable_text_safely() {
    let message = refusal(&classic_with(&[json!({"type": "\u{1b}[2J".repeat(1000)})])).to_string();
    assert!(!message.contains('\u{1b}') && message.len() < 1000, "{message}");
}

#[test]
fn input_past_a_limit_is_unsupported_and_the_limit_is_named() {
    let all_cells: Vec<_> = (0..10_000).map(|at| format!("r{}c{}", at / 100 + 1, at % 100 + 1)).collect();
    let texts = [
        (" ".repeat(9 << 20), "8 MiB"),
        ("[".repeat(65), "64 levels"),
        (format!("[{}0]", "0,".repeat(500_000)), "500000 values"),
        (format!("[{}0]", "{},".repeat(50_001)), "50000 objects"),
    ];
    let documents = [
        (document(101, 9, json!([])), "10000 positions"),
        (document(1, 33, json!([])), "limit of 32"),
        (classic_with(&vec![json!({"type": "global_entropy"}); 10_000]), "limit of 10000"),
        (classic_with(&[json!({"type": "cage", "cells": ["r1c1"], "sum": (1u64 << 53) + 1})]), "2^53"),
        (document(100, 9, json!([{"type": "appears", "source": "r1c1", "cells": all_cells}])), "16000000"),
    ];
    for (text, limit) in texts.into_iter().chain(documents.map(|(value, limit)| (value.to_string(), limit))) {
        let error = Puzzle::from_json(&text).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.cause().contains(limit), "{error}");
    }
}

#[test]
fn descriptions_give_parameters_negatives_and_the_places_of_look_alike_clues() {
    let description = read(&classic_with(&[
        json!({"type": "negative", "of": "kropki", "color": "white"}),
        json!({"type": "edge", "kind": "kropki", "color": "black", "cells": ["r5c5", "r5c6"]}),
        json!({"type": "line", "kind": "whisper", "cells": ["r1c1", "r1c2"]}),
        json!({"type": "line", "kind": "whisper", "value": 4, "cells": ["r2c1", "r2c2"]}),
    ]))
    .describe();
    let expected = json!({"type": "Variant Sudoku", "rules": {
        "Sudoku": "Put the digits 1 to 9 once in each row, column and 3×3 box.",
        "Whispers": "Neighbours on a whisper line differ by at least 5 (at r1c1). \
                     Neighbours on a whisper line differ by at least 4 (at r2c1).",
        "Kropki": "Two digits joined by a black dot have the ratio 2:1. \
                   Two digits that share a side with no dot on it never differ by 1.",
    }});
    assert_eq!(json!(description).to_string(), expected.to_string());
}

#[test]
fn the_order_of_dots_does_not_change_their_description() {
    let dot = |color, cells| json!({"type": "edge", "kind": "kropki", "color": color, "cells": cells});
    let (white, black) = (dot("white", ["r1c1", "r1c2"]), dot("black", ["r5c5", "r5c6"]));
    let description = |dots: [&Value; 2]| read(&classic_with(&dots.map(Value::clone))).describe();
    assert_eq!(description([&white, &black]), description([&black, &white]));
}

#[test]
fn descriptions_name_the_grids_that_clues_are_in() {
    let text = |cages: &[&str]| {
        let mut document = json!(".".repeat(369).parse::<Puzzle>().unwrap());
        let cages = cages.iter().map(|cell| json!({"type": "cage", "sum": 5, "cells": [cell]}));
        document["rules"].as_array_mut().unwrap().extend(cages);
        Puzzle::from_json(&document.to_string()).unwrap().describe().rules_text()
    };
    assert!(text(&["r1c1", "r21c21"]).ends_with("(in the grids at r1c1 and r13c13)."));
    assert!(!text(&["r7c7", "r1c21", "r21c1", "r21c21"]).contains("(in the grid"));
}

#[test]
fn a_line_made_from_the_table_of_kinds_reads_at_any_size() {
    let call =
        |request: Value| serde_json::from_str::<Value>(&ninefold::api::call(&request.to_string())).unwrap();
    assert_eq!(call(json!({"op": "kinds", "digits": 0}))["error"]["path"], "digits");
    for digits in [4, 8, 9, 16] {
        let reply = call(json!({"op": "kinds", "digits": digits}));
        let lines: Vec<_> =
            reply["ok"]["kinds"].as_array().unwrap().iter().filter(|row| row["gesture"] == "path").collect();
        assert!(lines.len() >= 13);
        for row in lines {
            let mut rule =
                json!({"type": row["type"], "kind": row["kind"], "cells": ["r1c2", "r1c1", "r1c2"]});
            for parameter in
                row["parameters"].as_array().unwrap().iter().filter(|each| each["optional"] == false)
            {
                rule[parameter["key"].as_str().unwrap()] = parameter["default"].clone();
            }
            let puzzle = json!({"format": "sudoku-puzzle", "format_version": row["version"], "digits": digits,
                "board": {"rows": 1, "cols": 2}, "givens": [0, 0], "rules": [rule]});
            let drawn = call(json!({"op": "draw", "puzzle": puzzle}));
            assert_eq!(drawn["ok"]["rule_cells"], json!([["r1c2", "r1c1"]]), "{drawn}");
            assert_eq!(drawn["ok"]["rule_areas"], json!([[]]), "{drawn}");
        }
    }
}
