//! What the readers of other programs' files list as unread, and what they account for.

use ninefold::{Limits, Outcome, Puzzle};
use serde_json::{Value, json};

use crate::{
    corpus::shared_lines,
    read::assert_reads,
    setters::{clues, fpuzzles, ipuz, puzzle, sudokupad},
};

const SOLUTION: &str = "2143341212344321";

fn unread(text: impl ToString) -> Vec<String> {
    puzzle(text).unread().into_iter().map(str::to_owned).collect()
}

/// A puzzle with a killer cage, an arrow, a white dot, a whisper and the anti-knight rule.
fn worded(words: &str) -> String {
    fpuzzles(json!({
        "title": "Dusk", "author": "A. Setter", "ruleset": words, "antiknight": true,
        "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}],
        "arrow": [{"cells": ["R2C1"], "lines": [["R2C1", "R3C1", "R3C2"]]}],
        "difference": [{"cells": ["R4C1", "R4C2"]}],
        "whispers": [{"lines": [["R4C3", "R4C4"]]}],
    }))
}

#[test]
fn customary_words_for_rules_that_the_puzzle_has_are_accounted_for() {
    for words in [
        "Standard 4×4 Sudoku rules apply!",
        "1. Classic sudoku rules apply, i.e. put the digits 1–4 once into every row, column and 2x2 box.",
        "Dusk\nRules:\n• Normal sudoku rules apply. Good luck 🙂",
        "Killer: the numbers inside a cage add up to its total, and don’t repeat.",
        "The digits on each arrow total the circled number. They can repeat if otherwise allowed.",
        "If two digits are linked by a white dot, they differ by 1.\\n1 to 4 occur in each box, row and column.",
        "Two cells that are a knight's move apart cannot hold the same digit.",
        "Neighbouring digits on the green line differ by two or more.",
        "Digits linked by a white dot differ by one. Not all white dots are marked.",
    ] {
        assert_eq!(unread(worded(words)), [""; 0], "{words}");
    }
    let ours = puzzle(worded("")).describe().rules_text();
    assert_eq!(unread(worded(&ours)), [""; 0]);
}

#[test]
fn our_words_for_a_rule_that_was_exported_as_another_are_accounted_for() {
    let words = "Greater-Than: An inequality sign between two cells points at the smaller digit.";
    let thermometer = json!([{"lines": [["R1C1", "R1C2"]]}]);
    assert_eq!(unread(fpuzzles(json!({"ruleset": words, "thermometer": thermometer}))), [""; 0]);
    assert_eq!(unread(fpuzzles(json!({"ruleset": words}))).len(), 1);
}

#[test]
fn a_sentence_is_accounted_for_only_if_all_of_it_is() {
    for words in [
        "Normal sudoku rules do not apply.",
        "Normal sudoku rules apply, except in the first row.",
        "Normal 6x6 sudoku rules apply.",
        "Put the digits 0-3 once into every row, column and box.",
        "Digits in a cage add up to its total and may repeat.",
        "Digits may not repeat in cages and arrows.",
        "Cells a king's move apart cannot hold the same digit.",
        "Neighbouring digits on the green line differ by three or more.",
        "All white dots are marked.",
        "Digits rise along a thermometer.",
        "Sandwich",
        "同じ数字は斜めに接しない。",
    ] {
        assert_eq!(unread(worded(&format!("Have fun. {words}"))), [format!("the words “{words}”")]);
    }
    assert_eq!(
        unread(worded("A cage shows its total. Digits may repeat.")),
        ["the words “Digits may repeat.”"]
    );
}

#[test]
fn drawings_are_kept_and_counted_by_their_look() {
    let line = json!({"wayPoints": [[0.5, 0.5], [0.5, 2.5]], "color": "#cccf"});
    let text = sudokupad(json!({
        "lines": [line, line, {"d": "M0 0L9 9", "color": "#F00"}, {"d": "<script>"}],
        "overlays": [{"center": [1, 1], "text": "X"}, {"center": [2, 2], "width": 1, "height": 1, "rounded": true, "backgroundColor": "#F80"}],
    }));
    assert_eq!(unread(&text), ["2 grey lines", "1 red line", "1 outline", "1 label", "1 orange circle"]);
    let read = puzzle(text);
    assert_eq!(json!(read)["decorations"].as_array().unwrap().len(), 5);
    assert_eq!(Puzzle::from_json(&read.to_json()).unwrap().unread(), read.unread());
}

#[test]
fn a_twin_is_unread_without_its_typed_rule() {
    let (lines, elsewhere) = (json!([["R1C1", "R2C2"]]), json!([["R3C3", "R4C4"]]));
    let with = |key: &str, typed: &Value| {
        unread(fpuzzles(
            json!({"line": [{"lines": lines, "fromConstraint": "Renban"}], key: [{"lines": typed}]}),
        ))
    };
    assert_eq!(with("renban", &lines), [""; 0]);
    assert_eq!(with("renban", &elsewhere), ["1 line"]);
    assert_eq!(with("palindrome", &lines), ["1 line"]);
}

#[test]
fn labels_marks_and_scripts_are_unread() {
    for (text, entry) in [
        (fpuzzles(json!({"xsum": [{"cell": "R2C0", "value": "?"}]})), "1 non-numeric clue"),
        (fpuzzles(json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]})), "1 non-numeric clue"),
        (fpuzzles(json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "n"}]})), "1 non-numeric clue"),
        (fpuzzles(json!({})).replacen("{}", r##"{"c":"#A0A0FF"}"##, 1), "1 coloured cell"),
        (sudokupad(json!({})).replacen("{}", r#"{"pencilMarks":[1,2]}"#, 1), "1 marked cell"),
        (ipuz(json!({"intro": "The corners are odd."})), "the words “The corners are odd.”"),
        (sudokupad(json!({"script": "check()"})), "1 script"),
        (sudokupad(json!({"metadata": {"bgimage": "maze.png"}})), "1 background picture"),
        (sudokupad(json!({"metadata": {"antibishop": true}})), "the setting “antibishop”"),
        (sudokupad(json!({"regions": []})), "a grid without boxes, which the solver may have to find"),
    ] {
        assert_eq!(unread(text), [entry]);
    }
    assert_eq!(
        unread(sudokupad(json!({"regions": [], "rules": "Put 1 to 4 in each row and column."}))),
        [""; 0]
    );
}

#[test]
fn the_list_is_short_whatever_the_file_holds() {
    let list =
        unread(fpuzzles(json!({"ruleset": format!("Shade\u{1b} {}. ", "it ".repeat(200)).repeat(1000)})));
    assert_eq!((list.len(), list[20].as_str()), (21, "980 more sentences"));
    assert!(list.iter().all(|entry| entry.chars().count() < 220 && !entry.contains('\u{1b}')));
}

#[test]
fn a_drawn_cage_is_a_killer_cage_only_if_words_and_solution_allow() {
    let is_killer = |total: u8, words: &str, solution: &str| {
        let cages = json!([{"cells": [[0, 1], [0, 2]], "value": total}]);
        let text = sudokupad(json!({"cages": cages, "metadata": {"rules": words, "solution": solution}}));
        let rule = clues(&text)[0].clone();
        assert_eq!(unread(text).contains(&"1 numbered cage".to_owned()), rule.is_null());
        rule["type"] == "cage"
    };
    assert!(is_killer(5, "", ""));
    assert!(is_killer(5, "A cage shows its total. The corners are odd.", ""));
    assert!(is_killer(5, "Each pen holds that many sheep.", SOLUTION));
    assert!(!is_killer(4, "Multiply a cage's digits to get its number.", ""));
    assert!(!is_killer(6, "A cage shows its total. Each box hides a doubler.", ""));
    assert!(!is_killer(6, "", SOLUTION));
}

#[test]
fn a_stored_solution_is_evidence() {
    let stored = |solution: &str| fpuzzles(json!({"antiking": true, "solution": solution}));
    let broken = ["a stored solution that breaks the rules as read"];
    assert_eq!(unread(stored(SOLUTION)), broken);
    assert_eq!(unread(stored(".1....1.........")), broken);
    assert_eq!(unread(stored("1234")), ["a stored solution that does not fit the grid"]);
    let framed = fpuzzles(json!({"solution": ".......2143..3412..1234..4321......."}));
    assert_eq!(puzzle(framed).stored_solution().unwrap().to_string(), SOLUTION);
    // The givens force a 2 into r1c1, and the clash shows only once the grid is filled.
    let given = |(at, digit): (usize, char)| match at {
        0 | 1 | 4 | 8 => json!({}),
        _ => json!({"value": digit.to_string()}),
    };
    let cells: Vec<Value> = SOLUTION.chars().enumerate().map(given).collect();
    let rows: Vec<_> = cells.chunks(4).collect();
    let partly = |solution| sudokupad(json!({"cells": rows, "solution": solution}));
    assert_reads(partly("1???????????????"), &["!contradicts"]);
    assert_eq!(unread(partly("2???????????????")), [""; 0]);
}

#[test]
fn a_stored_solution_shows_that_the_digits_start_at_0() {
    const FROM_ZERO: &str = "1032230101233210";
    let mut rows = vec![vec![json!({}); 4]; 4];
    for (row, col, digit) in [(0, 1, 0), (0, 2, 3), (1, 0, 2), (3, 1, 2), (3, 2, 1)] {
        rows[row][col] = json!({"value": digit, "given": true});
    }
    let words = "Place the digits 0 to 3 once each in every row, column and box.";
    let quadruple = json!([{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": [0, 3]}]);
    for text in [
        sudokupad(json!({
            "cells": rows, "solution": FROM_ZERO, "rules": words,
            "cages": [{"cells": [[2, 0]], "value": "0", "unique": true}],
        })),
        fpuzzles(json!({
            "grid": rows, "solution": FROM_ZERO, "ruleset": words, "quadruple": quadruple,
            "killercage": [{"cells": ["R3C1"], "value": "0"}],
        })),
    ] {
        let read = puzzle(&text);
        assert_eq!(read.unread(), [""; 0]);
        assert_eq!(read.solve(&Limits::new()).solution().unwrap().to_string(), FROM_ZERO);
        assert!(read.to_json_line().contains(r#""sum":0"#), "{}", read.to_json_line());
    }
    assert_eq!(puzzle(fpuzzles(json!({"solution": FROM_ZERO.replace('0', ".")}))).givens().lowest_digit(), 1);
}

#[test]
fn published_puzzles_open_and_get_no_false_verdict() {
    let cases = shared_lines("puzzles/archive/archive.jsonl");
    let sample: Vec<&Value> = cases.iter().step_by(8).collect();
    let (mut opened, mut solved, mut unsound) = (0, 0, Vec::new());
    for case in &sample {
        let Ok(read) = case["input"].as_str().unwrap().parse::<Puzzle>() else { continue };
        opened += 1;
        match read.solve(&Limits::new().max_nodes(20_000)) {
            Outcome::Unique(found) => {
                assert!(read.stored_solution().is_none_or(|stored| *stored == found));
                solved += 1;
            }
            Outcome::Multiple(..) | Outcome::None => unsound.push(&case["id"]),
            _ => {}
        }
    }
    assert!(
        opened * 100 >= sample.len() * 98 && solved * 100 >= sample.len() * 30,
        "{opened} open, {solved} solved"
    );
    // A few had their rules only spoken.
    assert!(unsound.len() * 100 <= sample.len() * 2, "{unsound:?}");
}
