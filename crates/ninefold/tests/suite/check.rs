//! Checking answers: statuses, what a player sees early, and the words.

use ninefold::{AnswerStatus, Puzzle};
use serde_json::{Value, json};

use crate::{
    read::{PUZZLE, SOLUTION, rows},
    write::changed,
};

/// The conflicts of one row of nine cells under one rule. `"cells": 3` stands for the first three.
fn conflicts(mut rule: Value, row: &str) -> Vec<String> {
    let count = rule["cells"].as_u64().unwrap();
    rule["cells"] = (1..=count).map(|col| format!("r1c{col}")).collect();
    let puzzle =
        changed(PUZZLE, json!({"board": {"rows": 1, "cols": 9}, "givens": vec![0; 9], "rules": [rule]}));
    let checked = puzzle.check_answer(&puzzle.parse_grid(&format!("{row:.<9}")).unwrap());
    checked.conflicts.into_iter().map(|conflict| conflict.text).collect()
}

#[test]
fn an_answer_is_solved_incomplete_or_wrong() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let check = |text: &str| puzzle.check_answer(&puzzle.parse_grid(text).unwrap());
    assert_eq!(check(SOLUTION).status, AnswerStatus::Solved);
    assert_eq!(check(&SOLUTION.replacen('2', ".", 1)).status, AnswerStatus::Incomplete);
    let wrong = check(&SOLUTION.replacen('1', "2", 1));
    let first =
        json!({"rule": null, "cells": ["r1c1"], "text": "r1c1 is given as 1, but has been changed to 2"});
    let second =
        json!({"rule": 0, "cells": ["r1c1", "r1c2"], "text": "2 repeats in row 1, at r1c1 and r1c2"});
    assert_eq!((wrong.status, json!(wrong.conflicts[..2])), (AnswerStatus::Wrong, json!([first, second])));
    let small: Puzzle = ".".repeat(16).parse().unwrap();
    assert_eq!(puzzle.check_answer(small.givens()).status, AnswerStatus::Wrong);
}

#[test]
fn an_answer_may_be_a_line_a_grid_a_sheet_or_json() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let grid = puzzle.parse_grid(SOLUTION).unwrap();
    let titled = format!("Solution 12\n{}", puzzle.framed(&grid));
    for text in [
        titled,
        rows(SOLUTION, ";").concat(),
        json!(grid).to_string(),
        json!(rows(SOLUTION, "")).to_string(),
        json!({"solution": grid}).to_string(),
    ] {
        assert_eq!(puzzle.parse_grid(&text).as_ref(), Ok(&grid), "{text}");
    }
    assert!(puzzle.parse_grid(&SOLUTION[1..]).unwrap_err().cause().contains("80 cells"));
    assert!(puzzle.parse_grid(&SOLUTION.replacen('2', "?", 1)).unwrap_err().cause().contains("r1c2"));
}

#[test]
fn a_rule_is_broken_as_soon_as_the_blanks_cannot_mend_it() {
    let line = |kind| json!({"type": "line", "kind": kind, "cells": 4});
    let outside = |name, key: &str, clue| json!({"type": name, key: clue, "side": "left", "cells": 9});
    let cases = [
        (
            json!({"type": "cage", "sum": 8, "cells": 3}),
            "5",
            "6",
            "the cage at r1c1 must add up to 8, but the total is at least 9",
        ),
        (
            json!({"type": "cage", "sum": 8, "cells": 2}),
            "5",
            "4",
            "the cage at r1c1 can no longer add up to 8 without a repeated digit",
        ),
        (
            line("thermo"),
            "2.4",
            "2.3",
            "digits must rise along a thermometer, but r1c1 is 2 and r1c3 is 3, which leaves no way to fill r1c2",
        ),
        (line("thermo"), "..3", "..2", "no way to fill r1c1 and r1c2"),
        (line("whisper"), "4", "5", "differ by at least 5"),
        (line("renban"), "2..5", "2..6", "4 consecutive digits"),
        (line("parity"), "2.4", "2.5", "alternate"),
        (line("entropic"), "1..3", "1..4", "three groups"),
        (line("between"), "543", "546", "between its ends"),
        (line("zipper"), "39.7", "19.1", "at least 10 in r1c2 and r1c3, against 2 in r1c1 and r1c4"),
        (
            json!({"type": "edge", "kind": "xv", "letter": "V", "cells": 2}),
            "4",
            "5",
            "beside a V must add up to 5",
        ),
        (json!({"type": "contains", "digits": [3, 3], "cells": 3}), "1", "12", "no room left for 3 and 3"),
        (outside("sandwich", "sum", 4), "1.9", "1...9", "the total is at least 6"),
        (outside("xsum", "sum", 10), "3", "1", "must add up to 10"),
        (outside("skyscraper", "value", 3), "7", "8", "must see 3, but it sees 1 or 2"),
    ];
    for (rule, open, broken, words) in cases {
        assert_eq!(conflicts(rule.clone(), open), [""; 0], "{rule}");
        let found = conflicts(rule.clone(), broken);
        assert!(found.len() == 1 && found[0].contains(words), "{rule}: {found:?}");
    }
}
