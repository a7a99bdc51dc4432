//! The operations for a puzzle that is still being set.

use ninefold::{Puzzle, api};
use serde_json::{Value, json};

fn call(request: Value) -> Value {
    let reply: Value = serde_json::from_str(&api::call(&request.to_string())).unwrap();
    assert!(reply["error"].is_null(), "{reply}");
    reply["ok"].clone()
}

/// Small puzzles with several solutions: classics and variants, each with some givens taken out.
fn half_built() -> impl Iterator<Item = Value> {
    ["classic", "killer", "thermo"].into_iter().zip(1..).map(|(variant, seed)| {
        let request = json!({"variant": variant, "size": 6});
        let mut puzzle = call(json!({"op": "generate", "request": request, "seed": seed}))["puzzle"].clone();
        let rules = puzzle["rules"].as_array_mut().unwrap();
        rules.truncate(rules.len().div_ceil(2));
        puzzle["givens"].as_array_mut().unwrap()[..14].fill(json!(0));
        assert_eq!(call(json!({"op": "solve", "puzzle": puzzle}))["status"], "multiple");
        puzzle
    })
}

#[test]
fn an_attempt_keeps_every_true_candidate() {
    for puzzle in half_built() {
        let attempt = call(json!({"op": "attempt", "puzzle": puzzle}));
        let analysis = call(json!({"op": "analyze", "puzzle": puzzle}));
        for (position, digits) in analysis["candidates"].as_array().unwrap().iter().enumerate() {
            let left = attempt["candidates"][position].as_array().unwrap();
            let is_kept = |digit: &Value| attempt["grid"][position] == *digit || left.contains(digit);
            assert!(digits.as_array().unwrap().iter().all(is_kept), "{position} of {puzzle}");
        }
        assert!(attempt["next"].is_null());
    }
}

#[test]
fn an_attempt_stalls_below_the_level_that_the_puzzle_needs() {
    let (puzzle, _) = Puzzle::example("SKY".parse().unwrap()).unwrap();
    let stalled = call(json!({"op": "attempt", "puzzle": puzzle, "level": "easy"}));
    assert!(stalled["grid"].as_array().unwrap().contains(&json!(0)));
    assert!(stalled["next"]["band"].as_u64().unwrap() >= 2);
    let solved = call(json!({"op": "attempt", "puzzle": puzzle, "level": "very-hard"}));
    assert_eq!(solved["grid"], call(json!({"op": "solve", "puzzle": puzzle}))["solution"]);
}

#[test]
fn suggested_givens_leave_one_solution_and_none_to_spare() {
    for (index, mut puzzle) in half_built().enumerate() {
        let stored = if index == 0 {
            puzzle.as_object_mut().unwrap().remove("solution").and(None)
        } else {
            Some(puzzle["solution"].clone())
        };
        let solve = |givens: Vec<&Value>| {
            let mut puzzle = puzzle.clone();
            for given in givens {
                let name = given["cell"].as_str().unwrap().as_bytes();
                puzzle["givens"][usize::from((name[1] - b'1') * 6 + name[3] - b'1')] = given["digit"].clone();
            }
            call(json!({"op": "solve", "puzzle": puzzle}))
        };
        let reply = call(json!({"op": "suggest", "puzzle": puzzle}));
        assert!(reply["offers"][0].is_array());
        for offer in reply["offers"].as_array().unwrap().iter().map(|offer| offer.as_array().unwrap()) {
            let outcome = solve(offer.iter().collect());
            assert_eq!(outcome["status"], "unique");
            assert!(stored.as_ref().is_none_or(|stored| outcome["solution"] == *stored));
            for spared in offer {
                assert_eq!(
                    solve(offer.iter().filter(|&given| given != spared).collect())["status"],
                    "multiple"
                );
            }
        }
    }
}

#[test]
fn a_puzzle_with_no_solution_has_no_attempt_and_no_suggestion() {
    for op in ["attempt", "suggest"] {
        assert_eq!(call(json!({"op": op, "puzzle": "11.............."})), json!({"status": "none"}));
    }
}
