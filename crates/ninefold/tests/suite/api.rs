//! The JSON interface, and its documentation.

use ninefold::{Limits, Puzzle, api};
use serde_json::{Value, json};

const SMALL: &str = "1.3..4.22..3.3.1";
const DOCS: &str = include_str!("../../../../docs/api.md");

fn call(request: &Value) -> Value {
    serde_json::from_str(&api::call(&request.to_string())).expect("a reply is JSON")
}

fn documented_requests() -> Vec<Value> {
    let requests = DOCS.lines().filter(|line| line.starts_with(r#"{"op": "#));
    requests.map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// Each example is a request on one line and its reply on the next, where `…` stands for any text.
#[test]
fn the_documented_examples_are_true() {
    let pairs = DOCS.lines().zip(DOCS.lines().skip(1)).filter(|(line, _)| line.starts_with(r#"{"op": "#));
    for (request, documented) in pairs {
        let reply = api::call(request);
        let rest =
            documented.split('…').try_fold(reply.as_str(), |rest, part| Some(rest.split_once(part)?.1));
        assert!(rest.is_some(), "{request}\ngives\n{reply}");
    }
}

#[test]
fn every_operation_has_a_documented_example() {
    let (refusal, requests) = (call(&json!({"op": "?"})), documented_requests());
    for op in refusal["error"]["fix"].as_str().unwrap().trim_start_matches("use one of ").split(", ") {
        assert!(requests.iter().any(|request| request["op"] == op), "{op}");
    }
}

#[test]
fn a_wrong_or_unknown_member_of_any_request_is_an_error() {
    for request in documented_requests() {
        for key in request.as_object().unwrap().keys().map(String::as_str).chain(["colour"]) {
            for value in [json!(-1.5), json!([[{}]])] {
                let mut spoilt = request.clone();
                spoilt[key] = value;
                assert!(call(&spoilt)["error"]["message"].is_string(), "{spoilt}");
            }
        }
    }
    for text in ["", "[]", "{", "{}", r#"{"op": "solve"} x"#] {
        assert!(api::call(text).starts_with(r#"{"error":{"kind":"invalid""#), "{text}");
    }
}

#[test]
fn a_document_and_its_text_are_the_same_puzzle() {
    let puzzle: Puzzle = SMALL.parse().unwrap();
    let expected = json!({"ok": {"status": "unique", "solution": puzzle.solve(&Limits::new()).solution()}});
    for form in [json!(puzzle), json!(puzzle.to_json()), json!(SMALL)] {
        assert_eq!(call(&json!({"op": "solve", "puzzle": form})), expected);
    }
}

#[test]
fn a_fault_in_a_document_has_its_path() {
    let mut puzzle = json!(SMALL.parse::<Puzzle>().unwrap());
    puzzle["rules"].as_array_mut().unwrap().push(json!({"type": "cage", "cells": ["r1c1", "r9c9"]}));
    let reply = call(&json!({"op": "describe", "puzzle": puzzle}));
    assert!(reply["error"]["path"].as_str().unwrap().starts_with("rules[1].cells"), "{reply}");
}

#[test]
fn logic_on_a_puzzle_that_is_not_unique_gives_its_status() {
    for op in ["hint", "explain", "grade"] {
        assert_eq!(call(&json!({"op": op, "puzzle": "1234............"}))["ok"]["status"], "multiple");
    }
}

#[test]
fn max_nodes_ends_an_endless_count() {
    let reply = call(&json!({"op": "count", "puzzle": ".".repeat(81), "max_nodes": 1000}));
    assert_eq!(reply["ok"]["timed_out"], true);
}

#[test]
fn a_fault_in_a_request_names_its_member() {
    for (request, message) in [
        (json!({"op": "convert", "puzzle": SMALL}), r#"the request has no "to""#),
        (json!({"op": "solve", "puzzle": null}), r#"the request has no "puzzle""#),
        (json!({"op": "solve", "puzzle": SMALL, "as_read": 1}), "as_read: invalid type: integer `1`"),
        (json!({"op": "generate", "seed": -1}), "seed: invalid value: integer `-1`"),
        (json!({"op": "solve", "frist": null}), "use one of op, max_nodes, puzzle, first, as_read"),
        (json!({"op": "variants", "as_read": true}), r#"unknown key "as_read""#),
    ] {
        let reply = call(&request);
        assert!(reply["error"]["message"].as_str().unwrap().contains(message), "{request} gives {reply}");
    }
    assert_eq!(call(&json!({"op": "solve", "puzzle": SMALL, "first": null}))["ok"]["status"], "unique");
}
