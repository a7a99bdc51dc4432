//! Puzzles with something unread.

use serde_json::json;

use crate::program::piped;

const DOCUMENT: &str = r#"{"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 2, "cols": 2},
    "digits": 2, "givens": [0, 0, 0, 0], "rules": [{"type": "grid", "origin": "r1c1"}],
    "meta": {"unread": ["a grey line"], "rules_text": "Grey lines\nrise.\u001b"}}"#;

#[test]
fn no_command_gives_a_verdict() {
    for command in [
        "solve",
        "solve --first",
        "count",
        "count --estimate",
        "check",
        "check --answer [1,2,2,1]",
        "analyze",
        "hint",
        "hint --technique NSI",
        "explain",
        "grade",
    ] {
        let words: Vec<_> = command.split(' ').collect();
        let run = piped(DOCUMENT, &words);
        assert_eq!((run.code, run.out.as_str()), (1, "unread\n"), "{command}: {}", run.err);
        assert!(run.err.contains("a grey line") && run.err.contains("--as-read"), "{command}: {}", run.err);
        let record = piped(DOCUMENT, &[&words[..], &["--json"]].concat()).record();
        assert_eq!((&record["status"], &record["unread"]), (&json!("unread"), &json!(["a grey line"])));
        assert_eq!(record.get("count"), None);
    }
}

#[test]
fn as_read_gives_the_plain_verdict_and_still_lists_what_is_unread() {
    let record = piped(DOCUMENT, &["count", "--as-read", "--json"]).record();
    assert_eq!((&record["count"], &record["unread"]), (&json!(2), &json!(["a grey line"])));
}

#[test]
fn describe_gives_the_setters_words_on_its_one_line() {
    let run = piped(DOCUMENT, &["describe"]);
    assert_eq!(run.code, 0);
    assert!(run.out.ends_with("Grey lines rise.\\u{1b}\n"), "{}", run.out);
}

#[test]
fn generate_does_not_mend_it() {
    let run = piped(DOCUMENT, &["generate", "--spec", "-"]);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains("a grey line"), "{}", run.err);
}

const GREEN_LINE: &str = r##"{"cells": [[{}, {}], [{}, {}]], "metadata": {"rules": "Green lines are renbans."},
    "lines": [{"wayPoints": [[0.5, 0.5], [0.5, 1.5]], "color": "#40E040"}]}"##;

#[test]
fn what_is_assumed_is_told_and_can_be_overruled() {
    assert!(
        piped(GREEN_LINE, &["convert", "--to", "json"]).err.contains("assumed: green lines: renban lines")
    );
    let assuming = |order| piped(GREEN_LINE, &["describe", "--json", "--assume", order]).record();
    assert_eq!(assuming("Green lines: parity")["assumed"], json!(["green lines: parity lines"]));
    assert_eq!(
        assuming("green line: whispers 1")["assumed"],
        json!(["green lines: whispers that differ by at least 1"])
    );
    assert_eq!(assuming("green lines: none").get("assumed"), None);
    for (order, advice) in [("red lines: renban", "green lines"), ("green lines: killer", "zipper lines")] {
        assert!(assuming(order)["error"].as_str().unwrap().contains(advice), "{order}");
    }
}
