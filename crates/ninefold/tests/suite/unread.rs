//! A puzzle with something unread gets no verdict that the unread part could overturn.

use ninefold::{Limits, Puzzle, Sampling, api};
use serde_json::{Value, json};

const UNIQUE: &str = "1.3..4.22..3.3.1";
const AMBIGUOUS: &str = "1...............";
const CLASHING: &str = "11..............";
const SOLUTION: &str = "1234341221434321";
const ANOTHER: &str = "1243342121344312";

fn unread(givens: &str, stored: Option<&str>) -> Value {
    let mut document = json!(givens.parse::<Puzzle>().unwrap());
    document["meta"] = json!({"unread": ["a grey line"], "rules_text": "Grey lines rise."});
    if let Some(stored) = stored {
        document["solution"] = stored.bytes().map(|digit| digit - b'0').collect();
    }
    document
}

fn ask(op: &str, puzzle: &Value, mut request: Value) -> Value {
    (request["op"], request["puzzle"]) = (op.into(), puzzle.clone());
    let reply: Value = serde_json::from_str(&api::call(&request.to_string())).unwrap();
    assert_eq!(reply["ok"]["unread"], json!(["a grey line"]), "{op}: {reply}");
    reply["ok"].clone()
}

#[test]
fn nothing_is_claimed_of_an_unsettled_puzzle() {
    for document in [unread(AMBIGUOUS, Some(SOLUTION)), unread(CLASHING, None), unread(UNIQUE, Some(ANOTHER))]
    {
        let bare = json!({"status": "unread", "unread": ["a grey line"]});
        for op in ["solve", "count", "check", "hint", "explain", "grade"] {
            assert_eq!(ask(op, &document, json!({})), bare, "{op}");
        }
        assert_eq!(ask("solve", &document, json!({"first": true})), bare);
        let analysis = json!({"status": "unread", "complete": true, "unread": ["a grey line"]});
        assert_eq!(ask("analyze", &document, json!({})), analysis);
        let (puzzle, limits) = (Puzzle::from_json(&document.to_string()).unwrap(), Limits::new());
        let estimate = puzzle.estimate(Sampling::new(), &limits);
        assert_eq!((estimate.exact, estimate.interval), (None, None));
        assert_eq!(puzzle.clashes(), []);
        assert_eq!(puzzle.start().instances("NSI".parse().unwrap(), &limits), []);
    }
}

#[test]
fn one_solution_that_nothing_contradicts_is_unique_but_has_no_spare_clue() {
    for document in [unread(UNIQUE, None), unread(UNIQUE, Some(SOLUTION))] {
        for op in ["solve", "check", "analyze", "hint", "explain", "grade"] {
            let reply = ask(op, &document, json!({}));
            assert_eq!((&reply["status"], reply.get("redundant")), (&json!("unique"), None), "{op}");
        }
    }
}

#[test]
fn a_move_breaks_no_rule_by_differing_from_the_stored_solution() {
    let judged = |claim| ask("judge", &unread(UNIQUE, Some(SOLUTION)), json!({"move": claim}));
    assert_eq!(judged("r1c2=1")["conflicts"][0]["cells"], json!(["r1c1", "r1c2"]));
    assert_eq!(judged("r4c3=4")["verdict"], "wrong");
    assert_eq!(judged("R4C3 # 4")["conflicts"], json!([]));
}

#[test]
fn as_read_gives_the_plain_verdict() {
    for (givens, status) in [(AMBIGUOUS, "multiple"), (CLASHING, "none")] {
        assert_eq!(ask("solve", &unread(givens, None), json!({"as_read": true}))["status"], status);
    }
}

#[test]
fn an_answer_is_judged_by_the_stored_solution_and_never_by_a_rule() {
    let against_the_rules = "1111222233334444";
    for (givens, stored, answer, status) in [
        (AMBIGUOUS, Some(SOLUTION), SOLUTION, "solved"),
        (AMBIGUOUS, Some(SOLUTION), UNIQUE, "incomplete"),
        (AMBIGUOUS, Some(SOLUTION), ANOTHER, "wrong"),
        (AMBIGUOUS, Some(against_the_rules), against_the_rules, "solved"),
        (AMBIGUOUS, None, SOLUTION, "unread"),
        (AMBIGUOUS, None, against_the_rules, "unread"),
        (AMBIGUOUS, None, "2...............", "wrong"),
        (UNIQUE, None, SOLUTION, "solved"),
    ] {
        let reply = ask("check", &unread(givens, stored), json!({"answer": answer}));
        assert_eq!(reply["status"], status, "{answer} with {stored:?}");
        assert!(reply["conflicts"].as_array().unwrap().iter().all(|conflict| conflict["rule"].is_null()));
    }
}

#[test]
fn the_setters_words_are_given_and_the_puzzle_is_not_mended() {
    let document = unread(AMBIGUOUS, None);
    assert_eq!(ask("describe", &document, json!({}))["setter_rules"], "Grey lines rise.");
    let reply = api::call(&json!({"op": "generate", "request": document}).to_string());
    assert!(reply.contains(r#""kind":"unsupported""#) && reply.contains("a grey line"), "{reply}");
}
