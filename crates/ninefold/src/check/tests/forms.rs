//! The JSON Schema and the pencilmark writer, against every kind in the table of descriptors.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Dice, TEMPLATES, open::covers, random_rule};
use crate::{
    ErrorKind, Limits, Puzzle,
    rules::{Descriptor, kinds},
};

fn with_rules(board: &Puzzle, rules: &[Value]) -> Option<Puzzle> {
    let mut value = json!(board);
    value["format_version"] = json!(2);
    value["rules"].as_array_mut()?.extend_from_slice(rules);
    Puzzle::from_value(value).ok()
}

/// Small puzzles whose last rule is of this kind.
fn samples(kind: &'static Descriptor) -> impl Iterator<Item = Puzzle> {
    let shapes = ["4x4.~R1C1_1", "3x3.NoBoxes", "3x3~0-3.NoBoxes"];
    let boards = shapes.map(|shape| format!(".Shape~{shape}").parse::<Puzzle>().unwrap());
    let prefix = format!("type={} ", kind.rule_type);
    let templates =
        Vec::from_iter(TEMPLATES.iter().filter(|template| format!("{template} ").starts_with(&prefix)));
    let (pair, name) = (json!(["r1c1", "r1c2"]), kind.rule_type);
    let fixed = match (name, kind.kind) {
        ("box_grid", _) => vec![json!({"type": name, "origin": "r1c1", "box": [2, 2]})],
        ("chaos" | "yin_yang", _) => vec![json!({"type": name})],
        ("fog", _) => vec![json!({"type": name, "lit": pair})],
        ("custom", None) => vec![json!({"type": name, "cells": {"c": pair}, "holds": "odd(sum(c))"})],
        ("custom", Some(_)) => vec![json!({"type": name, "kind": "values", "value": "2 * x"})],
        _ if kind.heading == "Yin-Yang" => {
            vec![json!({"type": "yin_yang"}), json!({"type": name, "cells": pair})]
        }
        _ if covers(kind) => vec![json!({"type": "chaos"}), json!({"type": name, "cells": pair})],
        _ => Vec::new(),
    };
    let sample = move |seed: usize| {
        let board = &boards[seed % boards.len()];
        let Some(template) = templates.get(seed / boards.len() % templates.len().max(1)) else {
            return with_rules(board, &fixed);
        };
        with_rules(board, &[random_rule(template, &board.document().board, &mut Dice::new(seed as u64))])
    };
    let is_of_kind =
        move |puzzle: &Puzzle| puzzle.document().rules.last().is_some_and(|rule| rule.descriptor() == kind);
    (0..3000).filter_map(sample).filter(is_of_kind)
}

fn names(list: &Value) -> BTreeSet<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

#[test]
fn the_schema_has_every_kind_and_requires_only_what_is_written() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/sudoku-puzzle.schema.json");
    let schema: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let of_rules = &schema["$defs"]["rule"];
    assert_eq!(names(&of_rules["properties"]["type"]["enum"]), kinds().map(|kind| kind.rule_type).collect());
    for kind in kinds() {
        let document = json!(samples(kind).next().unwrap_or_else(|| panic!("{kind:?} has no sample")));
        assert!(document.as_object().unwrap().keys().all(|key| schema["properties"].get(key).is_some()));
        let rule = document["rules"].as_array().unwrap().last().unwrap();
        let cases = of_rules["allOf"].as_array().unwrap().iter();
        let cases =
            cases.filter(|case| names(&case["if"]["properties"]["type"]["enum"]).contains(kind.rule_type));
        let (mut required, mut kinds_named) = (BTreeSet::new(), BTreeSet::new());
        for case in cases {
            required.extend(names(&case["then"]["required"]));
            kinds_named.extend(names(&case["then"]["properties"][kind.kind_key]["enum"]));
        }
        assert!(required.iter().all(|key| rule.get(key).is_some()), "{required:?} of {rule}");
        assert!(kind.kind.is_none_or(|name| kinds_named.contains(name)), "the schema lacks {kind:?}");
    }
}

#[test]
fn pencilmark_holds_each_kind_exactly_or_refuses_it_by_name() {
    let count = |puzzle: &Puzzle| puzzle.count(100, &Limits::new()).solutions;
    for kind in kinds() {
        let mut is_written = false;
        for puzzle in samples(kind).take(60).filter(|puzzle| puzzle.lowest_digit() == 1).take(8) {
            match puzzle.to_pencilmark() {
                Ok(text) => {
                    let back: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
                    assert_eq!(count(&back), count(&puzzle), "{text}");
                    is_written = true;
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Unsupported, "{error}");
                    assert!(error.to_string().contains(kind.rule_type), "{error}");
                }
            }
        }
        // Fog needs a stored solution there, and a sliding table has no counterpart.
        let is_shared =
            (kind.version == 1 || covers(kind)) && !["fog", "table:where"].contains(&kind.key().as_str());
        assert_eq!(is_written, is_shared, "{kind:?}");
    }
}
