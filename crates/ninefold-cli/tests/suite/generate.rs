//! Runs of `generate` and `daily`.

use std::{collections::HashSet, fs};

use crate::program::{ninefold, piped, relabelled};

fn generate(flags: &str) -> crate::program::Run {
    ninefold(&["generate"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

#[test]
fn threads_and_skipping_change_no_puzzle() {
    for kind in ["--level easy", "--variant killer --size 6"] {
        let whole = generate(&format!("{kind} --seed word --count 12 --threads 1"));
        let tail = generate(&format!("{kind} --seed word --count 5 --skip 7 --threads 3"));
        assert_eq!(whole.lines()[7..], tail.lines());
        assert_eq!(whole.lines().into_iter().collect::<HashSet<_>>().len(), 12);
        assert_eq!(piped(&whole.out, &["check"]).code, 0);
    }
}

#[test]
fn a_record_holds_the_puzzle_its_solution_and_the_card_that_grade_gives() {
    let run = generate("--variant thermo --size 6 --seed 1 --json");
    let (record, card) = (run.record(), piped(&run.out, &["grade", "--json"]).record());
    assert_eq!((&record["index"], &record["solution"]), (&1.into(), &record["puzzle"]["solution"]));
    assert_eq!(record["grade"]["contains"], card["contains"]);
    assert!(
        !generate("--variant thermo --size 6 --seed 1 --json --no-solution").out.contains("\"solution\"")
    );
}

#[test]
fn a_disguised_twin_of_an_excluded_puzzle_is_dropped_without_renumbering() {
    let (folder, run) = (tempfile::tempdir().unwrap(), generate("--seed 3 --count 4"));
    let (path, lines) = (folder.path().join("published.txt"), run.lines());
    fs::write(&path, relabelled(&lines[1].chars().rev().collect::<String>(), 4)).unwrap();
    let rest = ninefold(&["generate", "--seed", "3", "--count", "3", "--exclude", path.to_str().unwrap()]);
    assert_eq!(rest.lines(), [lines[0], lines[2], lines[3]]);
}

#[test]
fn a_request_with_one_puzzle_runs_dry() {
    let spec = r#"{"format": "sudoku-spec", "format_version": 1, "board": {"rows": 4, "cols": 4}, "digits": 4,
        "givens": [1, 0, 3, 0, 0, 4, 0, 2, 2, 0, 0, 3, 0, 3, 0, 1],
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 2]}]}"#;
    let run = piped(spec, &["generate", "--spec", "-", "--count", "2"]);
    assert_eq!((run.code, run.lines()), (1, vec!["1.3..4.22..3.3.1"]));
    assert!(run.err.contains("no more different puzzles"), "{}", run.err);
}

#[test]
fn an_impossible_request_is_wrong_usage() {
    let run = generate("--givens 16");
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("17"), "{}", run.err);
}

#[test]
fn a_run_of_days_holds_each_days_own_puzzle() {
    let days = ninefold(&["daily", "--date", "2028-02-28", "--days", "3", "--json"]).records();
    let alone = ninefold(&["daily", "--date", "2028-03-01", "--json"]).record();
    assert_eq!((&days[2]["date"], &days[2]["puzzle"]), (&alone["date"], &alone["puzzle"]));
    assert_ne!(days[1]["solution"], alone["solution"]);
    assert_ne!(
        ninefold(&["daily", "--date", "2028-03-01", "--seed", "5", "--json"]).record()["solution"],
        alone["solution"]
    );
}

#[test]
fn a_setters_link_is_completed() {
    let link = ninefold(&["convert", "--to", "sudokupad", "1234............"]).out;
    let made = ninefold(&["generate", "--spec", link.trim()]).out;
    assert!(made.starts_with("1234"), "{made}");
    assert_eq!(piped(&made, &["check"]).code, 0);
}

#[test]
fn text_is_not_written_under_a_pictures_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.pdf");
    let run = ninefold(&["generate", "-o", path.to_str().unwrap()]);
    assert!(run.code == 2 && run.err.contains("`book`") && !path.exists(), "{}", run.err);
}

#[test]
fn only_records_for_the_publisher_hold_the_seed() {
    let holds_seed = |words: &[&str]| {
        let run = ninefold(&[words, &["--size", "4", "--seed", "918273645", "--json"]].concat());
        assert_eq!(run.code, 0, "{}", run.err);
        run.out.contains("918273645")
    };
    assert!(holds_seed(&["generate"]));
    assert!(!holds_seed(&["generate", "--no-solution"]) && !holds_seed(&["daily"]));
}
