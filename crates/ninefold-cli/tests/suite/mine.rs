//! `mine`, resumed from a few puzzles of our own catalogue.

use std::{collections::HashSet, fs};

use crate::program::{CLASSIC, ninefold};

const CATALOGUE: &str = include_str!("../../../ninefold/src/generate/seventeen.txt");

#[test]
fn a_resumed_search_adds_new_seventeens_and_keeps_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("finds.txt");
    let file = path.to_str().unwrap();
    let earlier = &CATALOGUE[..20 * 82];
    fs::write(&path, earlier).unwrap();

    assert_eq!(ninefold(&["mine", file, "--count", "22"]).code, 0);

    let finds = fs::read_to_string(&path).unwrap();
    assert!(finds.starts_with(earlier) && finds.lines().count() >= 22);
    assert!(finds.lines().all(|line| line.bytes().filter(u8::is_ascii_digit).count() == 17));
    assert_eq!(ninefold(&["check", file]).code, 0);
    let fingerprints = ninefold(&["fingerprint", "--essential", file]);
    assert_eq!(fingerprints.lines().into_iter().collect::<HashSet<_>>().len(), finds.lines().count());
}

#[test]
fn a_file_of_other_puzzles_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.txt");
    let text = format!("{}{CLASSIC}\n", &CATALOGUE[..82]);
    fs::write(&path, &text).unwrap();

    let run = ninefold(&["mine", path.to_str().unwrap(), "--count", "5"]);

    assert_eq!(run.code, 2);
    assert!(run.err.contains("mine.txt: line 2"), "{}", run.err);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}
