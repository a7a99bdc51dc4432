//! What each command says about one puzzle.

use serde_json::json;

use crate::program::*;

#[test]
fn every_example_has_one_solution_that_the_checker_accepts() {
    let entries = std::fs::read_dir(root().join("examples")).unwrap().flatten();
    let examples: Vec<_> = entries.filter(|entry| entry.path().is_file()).collect();
    assert!(examples.len() >= 12);
    for example in examples {
        let path = example.path().to_str().unwrap().to_owned();
        let solved = ninefold(&["solve", &path]);
        assert_eq!((solved.code, solved.err.as_str()), (0, ""), "{path}");
        assert_eq!(ninefold(&["check", &path, "--answer", solved.out.trim()]).out, "solved\n", "{path}");
    }
}

#[test]
fn solve_leaves_holes_out_of_a_line_and_null_in_json() {
    assert_eq!(ninefold(&["solve", "examples/samurai.json"]).out.trim().len(), 369);
    let record = ninefold(&["solve", "--json", "examples/samurai.json"]).record();
    let solution = record["solution"].as_array().unwrap();
    assert_eq!((solution.len(), solution.iter().filter(|entry| entry.is_null()).count()), (441, 72));
    assert!(record["ms"].as_f64().is_some_and(|ms| ms > 0.0));
}

#[test]
fn an_ambiguous_puzzle_gives_two_solutions_and_where_they_differ() {
    let run = ninefold(&["solve", "--json", ".2.4.4.221434321"]);
    let record = run.record();
    assert_eq!((run.code, &record["status"]), (1, &json!("multiple")));
    assert!(record["solutions"][1].is_array() && record["solutions"][0] != record["solutions"][1]);
    assert!(run.err.contains("r1c1, r1c3, r2c1, r2c3"), "{}", run.err);
}

#[test]
fn first_skips_the_proof_on_both_paths() {
    let (plain, json) =
        (ninefold(&["solve", "--first", EMPTY]), ninefold(&["solve", "--first", "--json", EMPTY]));
    assert_eq!((plain.code, json.code, &json.record()["status"]), (0, 0, &json!("solved")));
    assert_eq!(plain.out.trim(), json.record()["solution"].to_string().replace(['[', ',', ']'], ""));
}

#[test]
fn count_says_whether_it_reached_the_end() {
    let record = ninefold(&["count", "--json", "................"]).record();
    assert_eq!(record, json!({"index": 1, "status": "multiple", "count": 288, "exact": true}));
    let record = ninefold(&["count", "--json", "--limit", "10", EMPTY]).record();
    assert_eq!((&record["count"], &record["exact"]), (&json!(10), &json!(false)));
    let none = ninefold(&["count", CLASHING]);
    assert_eq!((none.code, none.out.as_str()), (0, "0\n"));
}

#[test]
fn check_compares_a_stated_solution() {
    let free = CLASSIC.find('.').unwrap();
    let wrong =
        format!("{}{}{}", &SOLUTION[..free], relabelled(&SOLUTION[free..=free], 1), &SOLUTION[free + 1..]);
    let run = piped(&format!("{EMPTY}\n{CLASSIC},{SOLUTION}\n{CLASSIC},{wrong}\n"), &["check"]);
    assert_eq!((run.code, run.lines()), (1, vec!["multiple", "unique", "wrong"]));
    assert!(run.err.contains("line 3: the stored solution"), "{}", run.err);
}

#[test]
fn check_tells_a_solve_from_an_unfinished_and_a_wrong_grid() {
    let check = |answer| ninefold(&["check", "--json", "1234............", "--answer", answer]);
    for (answer, status, code) in [
        ("1234341221434321", "solved", 0),
        ("[1,2,3,4, 3,4,1,2, 0,0,0,0, 0,0,0,0]", "incomplete", 1),
        ("12341...........", "wrong", 1),
        ("2134341212434321", "wrong", 1),
        ("123434122143432", "error", 2),
    ] {
        let run = check(answer);
        assert_eq!((run.code, &run.record()["status"]), (code, &json!(status)), "{answer}");
    }
    let conflict = &check("12341...........").record()["conflicts"][0];
    assert_eq!((&conflict["rule"], &conflict["cells"]), (&json!(0), &json!(["r1c1", "r2c1"])));
}

#[test]
fn describe_names_the_variant_on_one_line() {
    let run = ninefold(&["describe", "examples/killer.json", "examples/mini-6x6.json"]);
    let names: Vec<_> = run.lines().iter().map(|line| line.split('\t').next().unwrap()).collect();
    assert_eq!(names, ["Killer Sudoku", "Mini Sudoku"]);
    assert!(
        ninefold(&["describe", "--json", "examples/killer.json"]).record()["rules"]["Killer"].is_string()
    );
}

#[test]
fn the_essential_fingerprint_sees_through_rearrangement_of_classics_only() {
    let twin: String = relabelled(CLASSIC, 4).chars().rev().collect();
    let plain = ninefold(&["fingerprint", CLASSIC, &twin]);
    assert_ne!(plain.lines()[0], plain.lines()[1]);
    let run = ninefold(&["fingerprint", "--essential", CLASSIC, &twin, SOLUTION, "examples/x.json"]);
    let lines = run.lines();
    assert!(lines[0].starts_with("sha256:") && lines[0] == lines[1] && lines[1] != lines[2]);
    assert_eq!((run.code, lines[3]), (2, "error"));
}

#[test]
fn conversions_read_back_as_the_same_puzzles() {
    for inputs in [&[CLASSIC][..], &[CLASSIC, "examples/samurai.json", "examples/mini-6x6.json"]] {
        let fingerprints = ninefold(&[&["fingerprint"], inputs].concat()).out;
        for target in ["json", "line", "grid"] {
            let written = ninefold(&[&["convert", "--to", target], inputs].concat());
            assert_eq!(piped(&written.out, &["fingerprint"]).out, fingerprints, "{target}");
        }
    }
}

#[test]
fn json_is_laid_out_for_one_puzzle_and_a_line_each_for_more() {
    let convert = |text: &str, flags: &[&str]| piped(text, &[&["convert", "--to", "json"], flags].concat());
    assert!(convert(CLASSIC, &[]).lines().len() > 9);
    let two = format!("{CLASSIC},{SOLUTION}\n{CLASSIC}\n");
    assert!(convert(&two, &[]).records()[0]["solution"].is_array());
    assert!(convert(&two, &["--no-solution"]).records()[0].get("solution").is_none());
}

#[test]
fn a_rule_that_the_target_cannot_hold_is_refused_by_name() {
    let run = ninefold(&["convert", "--to", "line", "examples/killer.json"]);
    assert!(run.code == 2 && run.err.contains("cage"), "{}", run.err);
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in [&[][..], &["solve", "--threads", "0"], &["solve", "--timeout", "-1"], &["convert", CLASSIC]]
    {
        let run = ninefold(args);
        assert!(run.code == 2 && run.out.is_empty() && !run.err.is_empty(), "{args:?}");
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let (help, script) = (ninefold(&["--help"]).out, ninefold(&["completions", "bash"]).out);
    let table =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<_> = table.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(names.contains(&"solve"));
    for name in names.into_iter().filter(|&name| !name.is_empty() && name != "help") {
        assert!(ninefold(&[name, "--help"]).out.contains(&format!("ninefold {name} ")), "{name}");
        assert!(ninefold(&[name, "--help"]).out.contains("Examples:") && script.contains(name), "{name}");
    }
}
