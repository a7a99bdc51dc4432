//! `convert` to other programs' formats, and what is said of a file's drawings.

use crate::program::{ninefold, piped};

#[test]
fn every_target_that_holds_a_killer_solves_alike() {
    let solution = ninefold(&["solve", "examples/killer.json"]).out;
    for target in ["link", "fpuzzles", "sudokupad", "iss", "ipuz"] {
        let written = ninefold(&["convert", "--to", target, "examples/killer.json", "examples/killer.json"]);
        let back = piped(&written.out, &["solve"]);
        assert_eq!((back.out, back.err), (solution.repeat(2), String::new()), "{target}");
    }
}

#[test]
fn a_link_goes_to_the_base_and_may_be_typed_in_place() {
    let link =
        ninefold(&["convert", "--to", "link", "--base-url", "https://example.org/s/", "examples/x.json"]).out;
    assert!(link.starts_with("https://example.org/s/?pm="));
    assert_eq!(
        ninefold(&["fingerprint", link.trim()]).out,
        ninefold(&["fingerprint", "examples/x.json"]).out
    );
}

#[test]
fn a_samurai_goes_to_sudokupad_only_as_a_drawing() {
    assert!(
        ninefold(&["convert", "--to", "sudokupad", "--play-only", "examples/killer.json"])
            .out
            .contains("/scl")
    );
    let drawn = ninefold(&["convert", "--to", "sudokupad", "examples/samurai.json"]);
    assert!(drawn.code == 0 && drawn.out.contains("/scl") && drawn.err.contains("only a drawing"));
    assert_eq!(piped(&drawn.out, &["solve"]).out, ninefold(&["solve", "examples/samurai.json"]).out);
}

#[test]
fn drawn_elements_are_named_on_standard_error() {
    let run = piped(r#"{"size":2,"grid":[[{},{}],[{},{}]],"circle":[{"cells":["R1C1"]}]}"#, &["solve"]);
    assert!(run.code == 1 && run.err.contains("1 circle"), "{}", run.err);
}

#[test]
fn the_outputs_name_may_stand_for_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for format in ["json", "csv", "ipuz"] {
        let file = path(&format!("out.{format}"));
        ninefold(&["convert", "examples/classic.json", "-o", &file]);
        let named = ninefold(&["convert", "examples/classic.json", "--to", format]);
        assert_eq!(std::fs::read_to_string(file).unwrap(), named.out);
    }
    let run = ninefold(&["convert", "examples/classic.json", "-o", &path("out.txt")]);
    assert!(run.code == 2 && run.err.contains("--to"), "{}", run.err);
}
