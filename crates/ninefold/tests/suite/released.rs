//! Files that released versions wrote. The fixtures never change: a later release adds its own.

use ninefold::{Generator, Limits, Puzzle, Request};
use serde_json::{Value, json};

#[test]
fn puzzle_files_of_release_0_1_open_whole() {
    let lines: Vec<&str> = include_str!("../fixtures/puzzles-0.1.jsonl").lines().collect();
    assert_eq!(lines.len(), 13);
    for line in lines {
        let stored: Value = serde_json::from_str(line).unwrap();
        let (name, puzzle) = (&stored["name"], line.parse::<Puzzle>().unwrap());
        assert_eq!(json!(puzzle), stored["puzzle"], "{name}");
        assert_eq!(puzzle.fingerprint(), stored["fingerprint"], "{name}");
        assert_eq!(json!(puzzle.solve(&Limits::new()).solution()), stored["solution"], "{name}");
    }
}

#[test]
fn a_share_link_of_release_0_1_opens_whole() {
    let stored: Value = serde_json::from_str(include_str!("../fixtures/link-0.1.json")).unwrap();
    assert_eq!(json!(stored["link"].as_str().unwrap().parse::<Puzzle>().unwrap()), stored["puzzle"]);
}

#[test]
fn a_spec_of_release_0_1_is_met() {
    let request = Request::from_json(include_str!("../fixtures/spec-0.1.json")).unwrap();
    let puzzle = Generator::new(&request).unwrap().generate(1, 0, &Limits::new()).unwrap();
    assert_eq!(puzzle.givens().digit("r5c5".parse().unwrap()), Some(5));
}
