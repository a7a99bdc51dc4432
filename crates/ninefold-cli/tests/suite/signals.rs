//! Ctrl-C and SIGTERM.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    os::unix::process::ExitStatusExt,
    process::Child,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::program::*;

/// Sends Ctrl-C, and waits with standard input still open.
fn interrupt(mut child: Child) -> Run {
    let _open = child.stdin.take();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    finish(child)
}

fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

#[test]
fn an_endless_search_stops_and_is_not_called_a_timeout() {
    let mut child = command(&["count", CLASSIC, EMPTY]).spawn().unwrap();
    assert_eq!(first_line(&mut child), "1");
    let run = interrupt(child);
    assert_eq!((run.code, run.out.as_str()), (-1, ""));
    assert!(run.err.contains("interrupted after 1 answer"), "{}", run.err);
}

#[test]
fn waiting_for_input_stops_without_blaming_the_half_read_line() {
    let mut child = command(&["solve"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(format!("{CLASSIC}\n{}", &CLASSIC[..60]).as_bytes()).unwrap();
    assert_eq!(first_line(&mut child), SOLUTION);
    let run = interrupt(child);
    assert_eq!((run.out.as_str(), run.err.trim()), ("", "note: interrupted after 1 answer"));
}

#[test]
fn the_answers_so_far_are_set_aside_and_the_target_is_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("out.txt");
    let mut child = command(&["solve", "-o", target.to_str().unwrap()]).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{CLASHING}").unwrap();
    // The reason follows the answer.
    BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let run = interrupt(child);
    let (_, kept) = run.err.trim().split_once("kept in ").expect("the file is named");
    assert_eq!((fs::read_to_string(kept).unwrap().as_str(), target.exists()), ("none\n", false));
}

#[test]
fn termination_leaves_no_partial_file() {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("out.txt");
    let mut child = command(&["solve", "-o", target.to_str().unwrap()]).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{CLASHING}").unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let _open = child.stdin.take();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
