//! Many puzzles: their order, their errors and their messages.

use std::io::{BufRead, BufReader, Write};

use crate::program::*;

#[test]
fn answers_keep_input_order_on_any_number_of_threads() {
    let case = |index: usize| match index % 701 {
        100 => (EMPTY.to_owned(), "multiple".to_owned()),
        300 => (CLASHING.to_owned(), "none".to_owned()),
        500 => ("1234341221434...".to_owned(), "1234341221434321".to_owned()),
        shift => (relabelled(CLASSIC, shift), relabelled(SOLUTION, shift)),
    };
    let (puzzles, answers): (Vec<_>, Vec<_>) = (0..9000).map(case).unzip();
    let runs = ["1", "2", "7"].map(|threads| piped(&puzzles.join("\n"), &["solve", "--threads", threads]));
    for run in &runs {
        assert_eq!((run.code, run.lines()), (1, answers.iter().map(String::as_str).collect()));
        assert_eq!(run.err, runs[0].err);
    }
}

#[test]
fn a_bad_record_keeps_its_place_and_names_its_line() {
    let input = [CLASSIC, &CLASSIC[..70], CLASHING, EMPTY, CLASSIC].join("\n");
    let plain = piped(&input, &["solve"]);
    assert_eq!((plain.code, plain.lines()), (2, vec![SOLUTION, "error", "none", "multiple", SOLUTION]));
    assert!(plain.err.contains("standard input: line 2: ") && plain.err.contains("70"), "{}", plain.err);

    let json = piped(&input, &["solve", "--json"]);
    let records = json.records();
    for (index, status) in ["unique", "error", "none", "multiple", "unique"].into_iter().enumerate() {
        assert_eq!(
            (&records[index]["index"], &records[index]["status"]),
            (&(index + 1).into(), &status.into())
        );
    }
    assert!(records[1]["error"].as_str().is_some_and(|message| message.contains("line 2")));
    assert_eq!((json.code, json.err), (2, plain.err));
}

#[test]
fn only_the_first_few_bad_answers_are_explained() {
    let run = piped(&format!("{CLASHING}\n").repeat(3000), &["solve"]);
    let messages: Vec<_> = run.err.lines().collect();
    assert_eq!(messages.len(), 6, "{}", run.err);
    assert!(messages[4].contains("line 5: ") && messages[4].contains("r1c5"), "{}", run.err);
    assert!(messages[5].ends_with("of 3,000 puzzles: 3,000 none"), "{}", run.err);
}

#[test]
fn inputs_of_all_kinds_are_numbered_as_one_batch() {
    let run = piped(CLASSIC, &["solve", "--json", "examples/killer.json", "-", "absent.txt", CLASSIC]);
    let statuses: Vec<_> = run.records().iter().map(|record| record["status"].clone()).collect();
    assert_eq!(statuses, ["unique", "unique", "error", "unique"]);
    assert_eq!(run.records()[3]["index"], 4);
    assert!(run.code == 2 && run.err.contains("absent.txt: no such file"), "{}", run.err);
}

#[test]
fn a_wrapped_puzzle_has_its_name_echoed_but_never_obeyed() {
    let puzzle = ninefold(&["convert", "--to", "json", "--compact", CLASHING]).out;
    let run =
        piped(&format!(r#"{{"name": "a\u001b[2J", "puzzle": {}}}"#, puzzle.trim()), &["solve", "--json"]);
    assert_eq!(run.record()["name"], "a\u{1b}[2J");
    assert!(run.err.contains("[2J") && !run.err.contains('\u{1b}'), "{}", run.err);
}

#[test]
fn each_answer_arrives_before_the_next_puzzle_is_sent() {
    for threads in ["1", "3"] {
        let mut child = command(&["solve", "--threads", threads]).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for shift in 0..4 {
            child.stdin.as_mut().unwrap().write_all((relabelled(CLASSIC, shift) + "\n").as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), relabelled(SOLUTION, shift));
        }
        assert_eq!(finish(child).code, 0);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(&["solve"]).spawn().unwrap();
    drop(child.stdout.take());
    let mut endless = child.stdin.take().unwrap();
    while endless.write_all(format!("{CLASSIC}\n").as_bytes()).is_ok() {}
    let run = finish(child);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[test]
fn a_timeout_costs_only_its_own_puzzle() {
    let run = ninefold(&["count", "--timeout", "0.3", EMPTY, "................"]);
    assert_eq!((run.code, run.lines()), (1, vec!["timeout", "288"]));
}
