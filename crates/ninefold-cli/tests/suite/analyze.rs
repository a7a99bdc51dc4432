//! The setter's commands: `analyze`, `--rule` and `count --estimate`.

use serde_json::json;

use crate::program::*;

#[test]
fn an_ambiguous_puzzle_shows_its_candidates_and_differences() {
    let run = ninefold(&["analyze", "--json", ".2.4.4.221434321"]);
    let record = run.record();
    assert_eq!((run.code, &record["status"]), (1, &json!("multiple")));
    assert_eq!((&record["candidates"][0], &record["candidates"][1]), (&json!([1, 3]), &json!([2])));
    assert_eq!(record["differences"], json!(["r1c1", "r1c3", "r2c1", "r2c3"]));
    assert_eq!(
        ninefold(&["analyze", ".2.4.4.221434321"]).out,
        "multiple\t13 2 13 4 13 4 13 2 2 1 4 3 4 3 2 1\n"
    );
}

#[test]
fn a_full_grid_needs_no_single_given() {
    let run = ninefold(&["analyze", "--json", "1234341221434321"]);
    let redundant = &run.record()["redundant"];
    assert_eq!((run.code, redundant["givens"].as_array().map(Vec::len)), (0, Some(16)));
    assert_eq!(redundant["rules"], json!([0]));
}

#[test]
fn a_broken_puzzle_gets_its_conflict_in_words() {
    let run = ninefold(&["analyze", "--json", "--rule", "antiknight", "1.....1.......3."]);
    assert_eq!(run.record()["conflict"], json!({"givens": ["r1c1", "r2c3"], "rules": [1]}));
    assert!(run.err.contains("the 1 in r1c1, the 1 in r2c3 and the anti-knight"), "{}", run.err);
}

#[test]
fn one_wrong_total_is_picked_out_of_its_conflict() {
    let mut killer = ninefold(&["convert", "--to", "json", "--compact", "examples/killer.json"]).record();
    killer["rules"][3]["sum"] = json!(killer["rules"][3]["sum"].as_u64().unwrap() + 1);
    let run = piped(&killer.to_string(), &["analyze", "--json"]);
    assert!(run.record()["suspects"]["rules"].as_array().unwrap().contains(&json!(3)), "{}", run.out);
    assert!(run.err.contains("if only one clue is wrong, it is the "), "{}", run.err);
}

#[test]
fn a_named_rule_makes_a_plain_grid_the_variant() {
    for (name, example) in [("x", "x"), ("hyper", "hyper"), ("anti-knight", "antiknight")] {
        let path = format!("examples/{example}.json");
        let givens =
            ninefold(&["convert", "--to", "json", "--compact", &path]).record()["givens"].to_string();
        let line = givens.replace(['[', ',', ']'], "");
        assert_eq!(ninefold(&["solve", &line]).out, "multiple\n");
        for command in ["solve", "fingerprint"] {
            let expected = ninefold(&[command, &path]).out;
            assert_eq!(ninefold(&[command, "--rule", name, &line]).out, expected, "{name}");
            assert_eq!(ninefold(&[command, "--rule", name, &path]).out, expected, "{name} twice");
        }
    }
}

#[test]
fn named_rules_combine_and_are_refused_where_they_do_not_fit() {
    let record =
        ninefold(&["describe", "--json", "--rule", "disjoint,antiking", "--rule=nonconsecutive", EMPTY])
            .record();
    let headings: Vec<_> = record["rules"].as_object().unwrap().keys().collect();
    // The format tries the centre dots, which are one of the disjoint groups, before the groups as a whole.
    assert_eq!(headings, ["Sudoku", "Centre-dot", "Anti-King", "Non-Consecutive", "Disjoint Groups"]);
    let run = ninefold(&["solve", "--rule", "hyper", "examples/jigsaw.json"]);
    assert!(run.code == 2 && run.err.contains("regular boxes"), "{}", run.err);
}

#[test]
fn an_estimate_brackets_the_known_count_and_a_small_one_is_exact() {
    let record = ninefold(&["count", "--estimate", "--json", "--samples", "40", EMPTY]).record();
    let [low, high] = [0, 1].map(|end| record["interval"][end].as_f64().unwrap());
    assert!((low..high).contains(&6.671e21) && high < 3.0 * low, "{record}");
    assert_eq!((&record["status"], &record["exact"]), (&json!("estimated"), &json!(false)));
    assert_eq!(ninefold(&["count", "--estimate", "................"]).out, "288\n");
}
