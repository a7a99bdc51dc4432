//! What is written for other programs reads back as the same puzzle, or is refused by name.

use ninefold::{Error, ErrorKind, ExtraRule, Limits, Puzzle};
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

/// What an export shows to a program that knows nothing of our seal.
fn unsealed(text: &str) -> Puzzle {
    let Ok(mut file) = serde_json::from_str::<Value>(text) else { return text.parse().unwrap() };
    file.as_object_mut().unwrap().remove("ninefold");
    file.to_string().parse().unwrap()
}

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
    let lower_black = json!({"type": "edge", "kind": "kropki", "color": "black", "cells": ["r3c2", "r3c3"]});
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
        (json!([white, lower_black, {"type": "negative", "of": "kropki"}]), "fpuzzles iss"),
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
                Ok(text) if should_hold => assert_alike(&puzzle, &unsealed(&text)),
                Ok(text) if target == "sudokupad" => {
                    assert!(
                        text.contains("/scl")
                            && text.parse::<Puzzle>().unwrap().fingerprint() == puzzle.fingerprint()
                    );
                }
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
            assert_eq!(back.unread(), puzzle.unread(), "{target} of {}: {text}", case["name"]);
            assert_eq!(count(&unsealed(&text)), count(&puzzle), "{target} of {}: {text}", case["name"]);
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
    let givens = SOLUTION.replace('1', ".");
    let puzzle = changed(&format!("{givens} {SOLUTION}"), json!({"meta": {"title": "<b>A & B</b> 数独"}}));
    for (target, write) in TARGETS {
        let text = write(&puzzle).unwrap();
        assert_reads(format!("{text}\n{}\n", write(&OTHER.parse().unwrap()).unwrap()), &[&givens, OTHER]);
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
fn a_picture_link_draws_any_puzzle_and_reads_back() {
    let puzzle = tiny(json!([{"type": "vudoku", "cells": ["r2c2", "r1c1", "r1c3"]}]));
    let link = puzzle.to_sudokupad_picture().unwrap();
    assert!(link.starts_with("https://sudokupad.app/sclN4Ig"));
    assert_eq!(link.parse(), Ok(puzzle));
}

fn with_unread(members: Value) -> Puzzle {
    let mut members = members;
    members["meta"] = json!({"rules_text": "Digits on the line are lucky.", "unread": ["the lucky line"]});
    changed(&format!("{PUZZLE} {SOLUTION}"), members)
}

#[test]
fn what_is_unread_is_kept_or_refused_by_name() {
    let others: [(&str, Write); 5] = [
        ("line", Puzzle::to_line),
        ("grid", Puzzle::to_grid),
        ("csv", Puzzle::to_csv_row),
        ("link", |puzzle| puzzle.to_link(Puzzle::DEFAULT_LINK_BASE)),
        ("picture", Puzzle::to_sudokupad_picture),
    ];
    let drawn = json!({"decorations": [{"kind": "line", "points": [[0.5, 0.5], [1.5, 1.5]]}]});
    for (puzzle, holders) in [
        (with_unread(json!({})), &["link", "picture", "fpuzzles", "sudokupad"][..]),
        (with_unread(drawn), &["link", "picture", "sudokupad"]),
        (changed(PUZZLE, json!({"meta": {"unread": ["the lucky line"]}})), &["link"]),
    ] {
        for (target, write) in TARGETS.into_iter().chain(others) {
            match write(&puzzle) {
                Ok(text) if holders.contains(&target) => assert_eq!(text.parse().as_ref(), Ok(&puzzle)),
                Err(error) if !holders.contains(&target) => assert!(error.cause().contains("the lucky line")),
                outcome => panic!("{target} gave {outcome:?}"),
            }
        }
    }
}

#[test]
fn the_words_state_the_rules_of_now() {
    let words = |puzzle: Puzzle| {
        let text = puzzle.with_rule(ExtraRule::AntiKnight).unwrap().to_fpuzzles().unwrap();
        serde_json::from_str::<Value>(&text).unwrap()["ruleset"].to_string()
    };
    let stale = words(changed(PUZZLE, json!({"meta": {"rules_text": "Only the usual rules apply."}})));
    assert!(stale.contains("Anti-Knight") && !stale.contains("Only the usual"), "{stale}");
    let both = words(with_unread(json!({})));
    assert!(both.contains("Anti-Knight") && both.contains("lucky"), "{both}");
}

#[test]
fn players_get_the_solution_only_if_play_needs_it() {
    let read: Puzzle = format!("{PUZZLE} {SOLUTION}").parse().unwrap();
    for (puzzle, is_needed) in [(read, false), (with_unread(json!({})), true)] {
        let back: Puzzle = puzzle.to_link(Puzzle::DEFAULT_LINK_BASE).unwrap().parse().unwrap();
        assert_eq!(back.stored_solution().is_some(), is_needed);
        #[cfg(feature = "print")]
        {
            use ninefold::print::{Fonts, Format};
            let page = puzzle.print(Format::Html, &ninefold::DrawOptions::new(), &Fonts::new()).unwrap();
            assert_eq!(String::from_utf8(page.bytes).unwrap().contains(r#""solution""#), is_needed);
        }
    }
}

#[test]
fn a_solution_that_is_no_longer_the_solution_stays_behind() {
    let solved = format!("{} {SOLUTION}", SOLUTION.replace('1', "."));
    let broken = solved.parse::<Puzzle>().unwrap().with_rule(ExtraRule::Diagonals).unwrap();
    let one_of_many = changed(&solved, json!({"givens": vec![0; 81]}));
    for puzzle in [broken, one_of_many] {
        for write in
            [Puzzle::to_fpuzzles, Puzzle::to_sudokupad, Puzzle::to_sudokupad_picture, Puzzle::to_ipuz]
        {
            assert_eq!(write(&puzzle).unwrap().parse::<Puzzle>().unwrap().stored_solution(), None);
        }
    }
    let repeats = changed(&".".repeat(16), json!({"solution": vec![1; 16]}));
    assert!(!repeats.to_csv_row().unwrap().contains('1'));
}

#[test]
fn a_seal_is_added_only_where_needed_and_lapses_with_an_edit() {
    assert!(!PUZZLE.parse::<Puzzle>().unwrap().to_fpuzzles().unwrap().contains("ninefold"));
    let mut document = json!(tiny(json!([{"type": "edge", "kind": "less", "cells": ["r1c1", "r1c2"]}])));
    document["meta"] = json!({"generator": {"seed": "a-secret"}});
    let puzzle = Puzzle::from_json(&document.to_string()).unwrap();
    let text = puzzle.to_fpuzzles().unwrap();
    assert!(!text.contains("a-secret"));
    let mut file: Value = serde_json::from_str(&text).unwrap();
    file.sort_all_objects();
    assert_eq!(format!("{file:#}").parse::<Puzzle>().unwrap().fingerprint(), puzzle.fingerprint());
    file["grid"][3][3] = json!({"value": 2, "given": true});
    let edited: Puzzle = file.to_string().parse().unwrap();
    assert_eq!(edited.givens().to_string(), "...............2");
    assert_eq!(edited.describe().name(), "Tiny Thermo Sudoku");
}

#[test]
fn the_api_lists_what_is_unread_and_can_leave_the_solution_out() {
    let call = |request: Value| ninefold::api::call(&request.to_string());
    let puzzle = with_unread(json!({}));
    let read: Value = serde_json::from_str(&call(json!({"op": "read", "text": puzzle.to_json()}))).unwrap();
    assert_eq!(read["ok"]["entries"][0]["unread"], json!(["the lucky line"]));
    for (solution, is_there) in [(None, true), (Some(true), true), (Some(false), false)] {
        let reply = call(json!({"op": "convert", "puzzle": puzzle, "to": "json", "solution": solution}));
        assert!(reply.starts_with(r#"{"ok""#) && reply.contains("solution") == is_there, "{reply}");
    }
}
