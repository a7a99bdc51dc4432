//! The named kinds and the general forms, and the ISS text that states them.

use std::{collections::BTreeSet, fs};

use ninefold::{AnswerStatus, Grid, Limits, Puzzle};
use serde_json::{Value, json};

use crate::{
    corpus::{shared_lines, shared_path},
    read::assert_reads,
    setters::{clues, puzzle},
};

fn count(text: &str) -> u64 {
    puzzle(text).count(10_000, &Limits::new()).solutions
}

/// An empty board with nothing but these members.
fn bare(rows: usize, cols: usize, digits: u8, members: Value) -> String {
    let mut value = json!({
        "format": "sudoku-puzzle", "format_version": 2, "board": {"rows": rows, "cols": cols}, "digits": digits,
        "givens": vec![0; rows * cols],
    });
    value.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    value.to_string()
}

#[test]
fn there_are_eight_magic_squares_of_nine_digits() {
    let cells: Vec<String> = (0..9).map(|at| format!("r{}c{}", at / 3 + 1, at % 3 + 1)).collect();
    let text = bare(3, 3, 9, json!({"rules": [{"type": "magic_square", "cells": cells}]}));
    assert_eq!(count(&text), 8);
    let status = |grid: &str| {
        puzzle(&text).check_answer(&grid_of(&puzzle(&text), grid.bytes().map(|byte| byte - b'0'))).status
    };
    assert_eq!([status("276951438"), status("951276438")], [AnswerStatus::Solved, AnswerStatus::Wrong]);
}

fn grid_of(puzzle: &Puzzle, digits: impl Iterator<Item = u8>) -> Grid {
    let mut value = json!(puzzle);
    value["givens"] = digits.collect();
    Puzzle::from_json(&value.to_string()).unwrap().givens().clone()
}

#[test]
fn figures_on_a_layer_are_those_on_the_digits_that_it_mirrors() {
    let mirror = |at| {
        let cell = format!("r{}c{}", at / 3 + 1, at % 3 + 1);
        json!({"type": "weighted_sum", "sum": 1, "items": [cell, format!("on({cell})")], "weights": [1, -1]})
    };
    // Four small loops and the rim; six shortest paths, none of which has room for a detour.
    let cases = [(json!({"type": "loop"}), 5), (json!({"type": "path", "ends": ["r1c1", "r3c3"]}), 6)];
    for (mut figure, wanted) in cases {
        figure["values"] = json!([2]);
        assert_eq!(count(&bare(3, 3, 2, json!({"rules": [figure]}))), wanted);
        (figure["layer"], figure["values"]) = (json!("on"), json!([1]));
        let rules: Value = (0..9).map(mirror).chain([figure]).collect();
        assert_eq!(
            count(&bare(3, 3, 2, json!({"layers": {"on": {"range": [0, 1]}}, "rules": rules}))),
            wanted
        );
    }
}

#[test]
fn a_mistake_in_a_pattern_is_named_with_its_column_and_a_huge_one_meets_a_limit() {
    let deep = "(".repeat(10_000);
    for (pattern, words) in [
        ("1 (2|3", "!column 7"),
        ("1[4-2]", "!column 5"),
        ("1{3,2}", "!column 5"),
        ("*", "!column 1"),
        ("1)", "!column 2"),
        (&deep, "!limit of 32"),
        ("((){9999}){9999}", "!limit of 50000"),
        ("(.?){9999}", "!limit of 50000"),
        ("1{18446744073709551615,}", "!limit of 50000"),
    ] {
        assert_reads(
            bare(1, 1, 4, json!({"rules": [{"type": "regex", "pattern": pattern, "along": [["r1c1"]]}]})),
            &[words],
        );
    }
}

#[test]
fn an_iss_constraint_means_the_same_on_variables_as_on_the_cells_that_they_copy() {
    let tie = |at| format!(".SameValues~2~R{}C{}~VA{}", at / 4 + 1, at % 4 + 1, at + 1);
    let start = format!(".Shape~4x4.Var~A~~4x4{}", (0..16).map(tie).collect::<String>());
    for head in "AllDifferent Cage~7 Sum~6 Arrow DoubleArrow Between Zipper Palindrome Thermo Whisper~2 Renban WhiteDot \
                 BlackDot V GreaterThan Pair~Oj~_ PairX~e3~_ SumLine~3 ContainAtLeast~1_1 ContainExact~2 CountingCircles \
                 CountDistinct"
        .split(' ')
    {
        let on_variables = format!("{start}.{head}~VA6~VA7~VA11");
        let wanted = count(&format!(".Shape~4x4.{head}~R2C2~R2C3~R3C3"));
        assert_eq!(count(&on_variables), wanted, "{head}");
        assert_eq!(count(&puzzle(on_variables).to_iss().unwrap()), wanted, "{head}, written");
    }
}

#[test]
fn iss_groups_choose_join_and_copy() {
    for (text, wanted) in [
        (".Or.~R1C1_1.~R1C1_2.End", 144),
        (".Or.~R1C1_1~R1C2_1.End", 144),
        (".Or.And.~R1C1_1~R1C2_2.End.End", 24),
        (".Or.End", 0),
        (".Cage~4~R1C1~R1C1~R1C2", 24),
        (".Regex~MQ==~R1C1", 72),
        (".Or.And.End.End", 288),
        (".Var~A~~1.~VA_1.~VA_2", 0),
        (".ValueIndexing~R1C1~R1C2~R2C3", 36),
    ] {
        assert_eq!(count(&format!(".Shape~4x4{text}")), wanted, "{text}");
    }
    assert_eq!(clues(".Shape~4x4.Replicate~h.V~R1C1~R1C2.End"), clues(".Shape~4x4.V~R1C1~R1C2.V~R2C2~R2C3"));
    // The copies of a table are one rule, and so are givens with the same values.
    assert_eq!(
        clues(".Shape~4x4.Replicate~h.Pair~xww~_~R1C1~R1C2.End"),
        clues(".Shape~4x4.Pair~xww~_~R1C1~R1C2~~R2C2~R2C3")
    );
    assert_eq!(count(".Shape~4x4.Var~A~~2.AllDifferent~R1C1~VA1~VA2.Or.And.~VA1_1_2~VA2_1_2.End.End"), 144);
    assert_eq!(count(".Shape~2x2~3~Raw"), 81);
    assert_eq!(count(".Shape~2x3"), 12);
}

#[test]
fn the_name_of_an_automaton_is_its_label_in_and_out_of_iss_text() {
    let rules = json!([{"type": "box_grid", "origin": "r1c1", "box": [2, 2]}, {"type": "automaton",
        "label": "1~2. Then é", "along": [["r1c1"]], "start": [0], "accept": [1], "transitions": [[0, [1, 2], 1]]}]);
    let text = puzzle(bare(4, 4, 4, json!({"rules": rules}))).to_iss().unwrap();
    assert_eq!(json!(puzzle(&text))["rules"][1]["label"], "1~2. Then é");
    let (shape, automaton) = text.split_at(text.find(".NFA").unwrap());
    assert_eq!(count(&format!("{shape}.Or.And{automaton}.End.~R1C1_3.End")), 288 * 3 / 4);
}

#[test]
fn iss_text_that_is_broken_or_huge_is_refused() {
    let copies = format!("{}.~R1C1_1{}", ".Replicate~_____________H".repeat(2), ".End".repeat(2));
    for (text, words) in [
        (".Or.~R1C1_1", "!no .End"),
        (".~R1C1_1.End", "!no group"),
        (&(".Or".repeat(13) + ".~R1C1_1"), "!limit of 12"),
        (&copies, "!leaves"),
        (".NFA~_w~_~R1C1", "!automaton"),
        (".Sum~3~VA~R1C1", "!\"VA\""),
        (".Var~A~~60000x60000", "!limit of 1000"),
        (".Var~A~~2.Lunchbox~3~VA1~VA2", "!Lunchbox on variables"),
        (".Shape~4x4.Or.NoBoxes.End", "!NoBoxes"),
    ] {
        assert_reads(text, &[words]);
    }
}

#[test]
fn published_iss_puzzles_are_read_and_agree_with_their_solutions() {
    let Some(times) = shared_path("puzzles/open/peer-times.tsv") else { return };
    let times = fs::read_to_string(times).unwrap();
    let rows = times.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let quick: BTreeSet<&str> =
        rows.filter(|row| row[1].parse().is_ok_and(|ms: f64| ms < 3.0)).map(|row| row[0]).collect();
    let mut faults = Vec::new();
    for case in
        ["iss-examples", "recent"].iter().flat_map(|file| shared_lines(&format!("puzzles/open/{file}.jsonl")))
    {
        let name = case["name"].as_str().unwrap();
        let puzzle = match case["iss"].as_str().unwrap().parse::<Puzzle>() {
            Ok(puzzle) => puzzle,
            Err(error) => {
                faults.push(format!("{name}: {error}"));
                continue;
            }
        };
        let digits = case["solution"].as_array().unwrap().iter().map(|digit| digit.as_u64().unwrap() as u8);
        let solution = grid_of(&puzzle, digits);
        let check = puzzle.check_answer(&solution);
        if check.status != AnswerStatus::Solved {
            faults.push(format!("{name}: {:?}", check.conflicts.first()));
        }
        // ISS finds one solution to this one, yet accepts others when they are given whole.
        let is_unique = name != "0-indexed: Sums and indexing";
        if quick.contains(name) && is_unique && puzzle.solve(&Limits::new()).solution() != Some(&solution) {
            faults.push(format!("{name} is not solved"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
