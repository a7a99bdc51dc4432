//! The format's conformance cases: what must be read, how it is identified and named, and what must be refused.

use ninefold::Puzzle;
use serde_json::{Value, json};

use crate::corpus::shared_lines;

fn cases(file: &str) -> Vec<Value> {
    shared_lines(&format!("conformance/{file}"))
}

pub fn valid_cases() -> impl Iterator<Item = (Value, Puzzle)> {
    cases("valid.jsonl").into_iter().map(|case| {
        let puzzle = Puzzle::from_json(&case["puzzle"].to_string());
        let puzzle = puzzle.unwrap_or_else(|error| panic!("{}: {error}", case["name"]));
        (case, puzzle)
    })
}

#[test]
fn valid_cases_have_the_reference_fingerprint() {
    for (case, puzzle) in valid_cases() {
        assert_eq!(puzzle.fingerprint(), case["fingerprint"], "{}", case["name"]);
    }
}

#[test]
fn valid_cases_have_the_reference_name_and_headings() {
    for (case, puzzle) in valid_cases() {
        let description = puzzle.describe();
        let headings: Vec<_> = description.rules().map(|(heading, _)| heading).collect();
        assert_eq!(description.name(), case["describe"], "{}", case["name"]);
        assert_eq!(json!(headings), case["headings"], "{}", case["name"]);
        assert!(description.rules().all(|(_, text)| text.ends_with('.')), "{description}");
    }
}

#[test]
fn valid_cases_read_back_unchanged_from_both_canonical_forms() {
    for (case, puzzle) in valid_cases() {
        for text in [puzzle.to_json(), puzzle.to_json_line()] {
            assert_eq!(Puzzle::from_json(&text).as_ref(), Ok(&puzzle), "{}", case["name"]);
        }
        let written = json!(puzzle);
        for key in ["$schema", "meta", "givens", "solution", "decorations", "style", "ext"] {
            assert_eq!(written[key].to_string(), case["puzzle"][key].to_string(), "{}", case["name"]);
        }
    }
}

#[test]
fn invalid_cases_are_refused_with_their_cause() {
    for case in cases("invalid.jsonl") {
        let Err(error) = Puzzle::from_json(case["text"].as_str().unwrap()) else {
            panic!("{} was accepted", case["name"]);
        };
        let message = error.to_string().to_lowercase();
        let mut words = case["mention"].as_array().unwrap().iter().filter_map(Value::as_str);
        assert!(words.any(|word| message.contains(&word.to_lowercase())), "{}: {error}", case["name"]);
    }
}
