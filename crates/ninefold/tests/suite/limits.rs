//! The limits that the manual states, each at its edge.

use std::io::Write;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, write::GzEncoder};
use ninefold::{ErrorKind, Puzzle};
use serde_json::{Value, json};

use crate::setters::merged;

/// The text that `make` gives for `most` is read, and the next is refused with the limit in these words.
#[track_caller]
fn assert_edge(most: usize, words: &str, make: impl Fn(usize) -> String) {
    assert_eq!(make(most).parse::<Puzzle>().err(), None);
    let error = make(most + 1).parse::<Puzzle>().unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.cause().contains(words), "{error}");
}

/// A document of 10 values, of which two are objects, with these members besides.
fn one_cell(members: Value) -> String {
    let plain = json!({"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 1, "cols": 1}, "digits": 4,
        "givens": [0], "rules": []});
    merged(plain, members)
}

fn with_rule(rule: Value) -> String {
    one_cell(json!({"rules": [rule]}))
}

fn custom(holds: String) -> String {
    with_rule(json!({"type": "custom", "holds": holds}))
}

fn with_meta(value: Value) -> String {
    one_cell(json!({"meta": {"x": value}}))
}

fn of_length(bytes: usize) -> String {
    with_meta("a".repeat(bytes - with_meta("".into()).len()).into())
}

#[test]
fn the_size_of_a_text() {
    assert_edge(8 << 20, "8 MiB", of_length);
    assert_edge(500_000, "500000 values", |count| with_meta(json!(vec![0; count - 12])));
    assert_edge(50_000, "50000 objects", |count| with_meta(json!(vec![json!({}); count - 3])));
    assert_edge(64, "64 levels", |depth| with_meta((3..depth).fold(json!([]), |inner, _| json!([inner]))));
    assert_edge(4 << 20, "4 MiB", |bytes| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(of_length(bytes).as_bytes()).unwrap();
        format!("https://example.org/?pm={}", BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
    });
}

#[test]
fn the_size_of_a_puzzle() {
    assert_edge(10_000, "10000 positions", |cols| {
        one_cell(json!({"board": {"rows": 1, "cols": cols}, "givens": vec![0; cols]}))
    });
    assert_edge(32, "limit of 32", |digits| one_cell(json!({"digits": digits})));
    assert_edge(99, "limit of 99", |highest| one_cell(json!({"lowest_digit": highest - 3})));
    assert_edge(10_000, "limit of 10000", |count| {
        one_cell(json!({"rules": vec![json!({"type": "cage", "cells": ["r1c1"]}); count]}))
    });
    assert_edge(1024, "limit of 1024", |high| one_cell(json!({"unknowns": {"T": {"range": [1, high]}}})));
    assert_edge(4096, "limit of 4096", |count| {
        let unknowns = (0..count).map(|at| (format!("u{at}"), json!({"range": [1, 2]})));
        one_cell(json!({"unknowns": Value::from_iter(unknowns)}))
    });
    assert_edge(16_000_000 / 5184, "16000000", |count| {
        let rules = vec![json!({"type": "neighbours", "kind": "antiknight"}); count];
        one_cell(json!({"board": {"rows": 9, "cols": 9}, "digits": 9, "givens": vec![0; 81], "rules": rules}))
    });
}

#[test]
fn the_numbers_of_a_rule() {
    assert_edge(1 << 53, "2^53", |sum| with_rule(json!({"type": "cage", "cells": ["r1c1"], "sum": sum})));
    assert_edge(127, "127", |sum| with_rule(json!({"type": "rellik_cage", "cells": ["r1c1"], "sum": sum})));
    assert_edge(65_535, "65535", |state| {
        with_rule(
            json!({"type": "automaton", "start": [state], "accept": [0], "transitions": [[state, [1], 0]], "along": [["r1c1"]]}),
        )
    });
    assert_edge(32, "limit of 32", |depth| {
        let pattern = format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
        with_rule(json!({"type": "regex", "pattern": pattern, "along": [["r1c1"]]}))
    });
}

#[test]
fn an_expression() {
    assert_edge(20_000, "20000", |length| custom(format!("{:length$}", "r1c1 == 1")));
    assert_edge(62, "128 levels", |depth| {
        custom(format!("{}r1c1 == 1{}", "(".repeat(depth), ")".repeat(depth)))
    });
    assert_edge(10_usize.pow(18), "10^18", |number| custom(format!("r1c1 < {number}")));
    assert_edge(10_000, "10000 members", |last| custom(format!("r1c1 in {{1..{last}}}")));
}

#[test]
fn iss_text() {
    assert_edge(12, "limit of 12", |depth| {
        format!(".Shape~4x4{}.Cage~3~R1C1~R1C2{}", ".Or".repeat(depth), ".End".repeat(depth))
    });
    assert_edge(1000, "limit of 1000", |count| format!(".Shape~4x4.Var~A~a~{count}"));
    assert_edge(1 << 20, "1 MiB", |bytes| format!(".Shape~4x4.Cage~{}3~R1C1~R1C2", "0".repeat(bytes - 27)));
}
