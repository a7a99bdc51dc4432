//! Files that released versions wrote. The fixtures never change: a later release adds its own.

use ninefold::{Limits, Puzzle};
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
