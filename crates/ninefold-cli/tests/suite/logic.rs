//! The commands that solve by logic: `explain`, `hint`, `grade` and `techniques`.

use serde_json::{Value, json};

use crate::program::*;

/// The position and digit of a claim such as `r2c8=3` on a 9×9.
fn claim(text: &Value) -> (usize, u8) {
    let bytes = text.as_str().expect("a claim is text").as_bytes();
    (usize::from(bytes[1] - b'1') * 9 + usize::from(bytes[3] - b'1'), bytes[5])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn with(line: &str, at: usize, digit: char) -> String {
    format!("{}{digit}{}", &line[..at], &line[at + 1..])
}

/// The document of the puzzle that shows a technique.
fn example(code: &str) -> String {
    ninefold(&["techniques", "--json", code]).record()["example"]["puzzle"].to_string()
}

#[test]
fn an_explanation_fills_the_grid_with_true_steps() {
    let puzzle = example("AIC");
    let record = piped(&puzzle, &["explain", "--json"]).record();
    let solution = piped(&puzzle, &["solve"]).out.into_bytes();
    let mut placed = 0;
    for (at, step) in list(&record["steps"]).iter().enumerate() {
        assert!(step["n"] == at + 1 && step["text"].as_str().unwrap().ends_with('.'), "{step}");
        assert!(list(&step["placements"]).iter().map(claim).all(|(cell, digit)| solution[cell] == digit));
        assert!(list(&step["eliminations"]).iter().map(claim).all(|(cell, digit)| solution[cell] != digit));
        placed += list(&step["placements"]).len();
    }
    let document: Value = serde_json::from_str(&puzzle).unwrap();
    assert_eq!(placed, list(&document["givens"]).iter().filter(|&given| given == 0).count());
    let plain = piped(&puzzle, &["explain"]).out;
    assert_eq!(plain.lines().next(), record["summary"]["text"].as_str());
    assert_eq!(plain.lines().count(), 1 + list(&record["steps"]).len());
    let batch = piped(&[&puzzle, EMPTY, &puzzle].join("\n"), &["explain"]).out;
    assert_eq!(batch, format!("{plain}\nmultiple\n\n{plain}"));
}

#[test]
fn a_puzzle_without_one_solution_gets_its_status_and_the_reason() {
    for command in ["explain", "hint", "grade"] {
        let run = piped(&[CLASHING, CLASSIC, EMPTY].join("\n"), &[command, "--json"]);
        let records = run.records();
        let statuses: Vec<_> = records.iter().map(|record| record["status"].as_str().unwrap()).collect();
        assert_eq!((run.code, statuses), (1, vec!["none", "unique", "multiple"]));
        for record in [&records[0], &records[2]] {
            assert!(record["reason"].is_string() && record["steps"].is_null() && record["band"].is_null());
        }
        assert!(run.err.contains("r1c1") && run.err.contains("r1c5"), "{}", run.err);
    }
}

#[test]
fn following_hints_solves_the_puzzle() {
    let mut position = "1....4.22..3.3..".to_owned();
    let puzzle = position.clone();
    while position.contains('.') {
        let record = ninefold(&["hint", "--json", "--progress", &position, &puzzle]).record();
        let last = list(&record["steps"]).last().unwrap_or_else(|| panic!("{record}"));
        let (cell, digit) = claim(&last["placements"][0]);
        position = with(&position, cell / 9 * 4 + cell % 9, digit.into());
    }
    assert_eq!(ninefold(&["solve", &puzzle]).lines(), [position.as_str()]);
    assert_eq!(ninefold(&["hint", "--progress", &position, &puzzle]).out, "The puzzle is solved.\n");
}

#[test]
fn each_degree_of_a_hint_gives_more_away() {
    let [place, technique, step] =
        ["where", "technique", "step"].map(|degree| ninefold(&["hint", "--degree", degree, CLASSIC]).out);
    assert!(place.starts_with("Look at box") && !place.contains("Single"), "{place}");
    assert!(technique.contains("Hidden Single") && !technique.contains('='), "{technique}");
    assert!(step.contains("Hidden Single") && step.contains('='), "{step}");
}

#[test]
fn a_wrong_entry_is_named_before_any_step() {
    let position = with(&with(CLASSIC, 0, '1'), 1, '8');
    let record = ninefold(&["hint", "--json", "--progress", &position, CLASSIC]).record();
    assert_eq!((&record["mistakes"], &record["steps"]), (&json!(["r1c2"]), &json!([])));
}

#[test]
fn a_position_that_does_not_fit_the_puzzle_is_refused() {
    let changed = ninefold(&["hint", "--progress", &with(CLASSIC, 3, '5'), CLASSIC]);
    assert!(changed.code == 2 && changed.err.contains("5 in r1c4"), "{}", changed.err);
    let short = ninefold(&["hint", "--progress", &SOLUTION[..80], CLASSIC]);
    assert!(short.code == 2 && short.err.contains("80") && short.err.contains("81"), "{}", short.err);
}

#[test]
fn uniqueness_techniques_run_on_an_ambiguous_position_only_on_trust() {
    let document = json!({"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 9, "cols": 9},
        "digits": 9, "givens": vec![0; 81], "rules": [{"type": "box_grid", "origin": "r1c1", "box": [3, 3]}],
        "candidates": {"r1c1": [1, 2], "r1c4": [1, 2], "r2c1": [1, 2], "r2c4": [1, 2, 3]}});
    let listed = |flags: &[&str]| {
        piped(&document.to_string(), &[&["hint", "--json", "--technique", "URC"], flags].concat()).record()
    };
    assert_eq!(listed(&[])["steps"], json!([]));
    assert_eq!(listed(&["--assume-unique"])["steps"][0]["eliminations"], json!(["r2c4#1", "r2c4#2"]));
}

#[test]
fn a_card_names_the_hardest_technique_and_ranks_puzzles() {
    let card = |code| piped(&example(code), &["grade", "--json"]).record();
    let [easy, medium, very_hard] = ["HSI", "XWG", "AAC"].map(card);
    assert_eq!([&easy["band"], &medium["band"], &very_hard["band"]], ["Very Easy", "Medium", "Very Hard"]);
    assert!(list(&medium["contains"]).iter().any(|entry| entry["code"] == "XWG" && entry["uses"].is_u64()));
    for key in ["difficulty", "time"] {
        assert!(easy[key].as_f64() < very_hard[key].as_f64(), "{key}");
    }
    assert_eq!(ninefold(&["grade", "--json", &with(SOLUTION, 0, '.')]).record()["difficulty"], 0.0);
}

#[test]
fn optional_fields_come_only_on_request() {
    let plain = ninefold(&["grade", "--json", CLASSIC]).record();
    let full = ninefold(&["grade", "--json", "--fields", "time_p80,symmetry,steps", CLASSIC]).record();
    assert!(["time_p80", "symmetry", "steps"].iter().all(|key| plain[key].is_null() && !full[key].is_null()));
    assert_eq!(full["symmetry"], json!([{"kind": "rot180", "of": "givens"}]));
    assert!(full["time_p80"].as_f64() > full["time"].as_f64());
}

#[test]
fn publishing_checks_fire_and_can_be_tuned() {
    let issues = |args: &[&str]| {
        let record = ninefold(&[&["grade", "--json"], args].concat()).record();
        list(&record["issues"])
            .iter()
            .map(|issue| issue["code"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let nearly_full = with(SOLUTION, 0, '.');
    assert_eq!(issues(&[&nearly_full]), ["trivial"]);
    assert!(issues(&["--quality", r#"{"trivial": false}"#, &nearly_full]).is_empty());
    assert_eq!(issues(&["--quality", r#"{"tedious": 1}"#, CLASSIC]), ["tedious"]);
    let unknown = ninefold(&["grade", "--quality", r#"{"dull": 1}"#, CLASSIC]);
    assert!(
        unknown.code == 2 && unknown.err.contains("\"dull\" is not a publishing check"),
        "{}",
        unknown.err
    );
}

#[test]
fn a_rule_that_plays_no_part_rejects_the_puzzle() {
    let mut document = ninefold(&["convert", "--to", "json", "--compact", CLASSIC]).record();
    let cage = json!({"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3});
    document["rules"].as_array_mut().unwrap().push(cage);
    (document["givens"][0], document["givens"][1]) = (json!(1), json!(2));
    let card = piped(&document.to_string(), &["grade", "--json"]).record();
    let issue = &card["issues"][0];
    assert_eq!(
        [&issue["code"], &issue["rules"], &card["reject"]],
        [&json!("decorative"), &json!([1]), &json!(true)]
    );
}

#[test]
fn techniques_are_listed_and_shown_by_code_or_name() {
    let table = ninefold(&["techniques", "--json"]).records();
    assert_eq!(
        [&table[0]["code"], &table[0]["name"], &table[0]["band"]],
        [&json!("FHS"), &json!("Full House"), &json!(0)]
    );
    assert_eq!(ninefold(&["techniques"]).lines().len(), table.len());
    let lesson = ninefold(&["techniques", "x wing"]).out;
    assert!(lesson.starts_with("X-Wing (XWG, Medium)") && lesson.contains("cannot be"), "{lesson}");
    let unknown = ninefold(&["techniques", "ZZZ"]);
    assert!(unknown.code == 2 && unknown.err.contains("XWG"), "{}", unknown.err);
}

#[test]
fn a_hint_reads_notes_and_is_drawn_to_the_degree_asked() {
    let (puzzle, folder) = ("1.3..4.22..3.3.1", tempfile::tempdir().unwrap());
    let struck = ninefold(&["hint", "--progress", "[1,[4],3,0,0,4,0,2,2,0,0,3,0,3,0,1]", puzzle]);
    assert_eq!(struck.out, "The notes in r1c2 leave out the true digit. r1c2 is 2.\n");
    let [place, step] = ["where", "step"].map(|degree| {
        let path = folder.path().join(format!("{degree}.svg"));
        assert_eq!(ninefold(&["hint", puzzle, "--degree", degree, "-o", path.to_str().unwrap()]).code, 0);
        std::fs::read_to_string(path).unwrap()
    });
    assert!(
        place.contains("nf-step-cells") && !place.contains("nf-step-marks") && step.contains("nf-step-marks")
    );
}
