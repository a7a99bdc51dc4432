//! Puzzles read from images.

use std::{env, fs, io::Write};

use ninefold::{
    DrawOptions, Puzzle,
    print::{Fonts, Format},
};
use serde_json::{Value, json};

use crate::{camera::Picture, program::*};

fn example(name: &str) -> Puzzle {
    fs::read_to_string(root().join(format!("examples/{name}.json"))).unwrap().parse().unwrap()
}

fn drawn(puzzle: &Puzzle) -> Picture {
    Picture::drawn(puzzle, &DrawOptions::new())
}

/// At 96 and 192 dpi the thin lines fall between two pixels, and so are at their faintest.
fn screenshots(puzzle: &Puzzle) -> [Vec<u8>; 3] {
    [96, 130, 192]
        .map(|dpi| puzzle.print(Format::Png { dpi }, &DrawOptions::new(), &Fonts::new()).unwrap().bytes)
}

/// Runs the program with the image's path as its last argument.
fn with_image(args: &[&str], image: &[u8]) -> Run {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(image).unwrap();
    ninefold(&[args, &[file.path().to_str().unwrap()]].concat())
}

fn scanned(image: &[u8]) -> Value {
    let run = with_image(&["scan", "--json"], image);
    assert_eq!(run.code, 0, "{}", run.err);
    run.record()
}

fn assert_reads(record: &Value, puzzle: &Puzzle) {
    let read = Puzzle::from_json(&record["puzzle"].to_string()).unwrap();
    assert_eq!(read.fingerprint(), puzzle.fingerprint(), "{record}");
    assert!(read.unread().is_empty(), "{record}");
}

/// A screenshot of `CLASSIC` in which the player has put a right digit in r1c1, and a wrong one in r1c2.
fn game() -> (Vec<u8>, Value) {
    let puzzle: Puzzle = CLASSIC.parse().unwrap();
    let position = puzzle.parse_grid(&format!("18{}", &CLASSIC[2..])).unwrap();
    (Picture::drawn(&puzzle, &DrawOptions::new().entries(position.clone())).png(), json!(position))
}

#[test]
fn clean_pictures_are_read_with_their_boxes_and_cages() {
    for name in ["classic", "mini-4x4", "mini-6x6", "jigsaw", "killer"] {
        let puzzle = example(name);
        for image in screenshots(&puzzle) {
            let record = scanned(&image);
            assert_reads(&record, &puzzle);
            assert_eq!((&record["unsure"], &record["progress"]), (&json!([]), &Value::Null), "{name}");
        }
    }
}

#[test]
fn a_dark_theme_in_a_webp_is_read() {
    let puzzle = example("classic");
    assert_reads(&scanned(&drawn(&puzzle).inverted().webp()), &puzzle);
}

#[test]
fn photos_are_read_however_they_are_turned_and_bent() {
    for (name, seeds) in [("classic", 1..5), ("mini-6x6", 5..7), ("mini-4x4", 7..8)] {
        let (puzzle, page) = (example(name), drawn(&example(name)));
        for seed in seeds {
            assert_reads(&scanned(&page.photographed(seed).png()), &puzzle);
        }
    }
}

#[test]
fn a_steep_view_of_wavy_paper_is_read() {
    let puzzle: Puzzle = CLASSIC.parse().unwrap();
    assert_eq!(scanned(&drawn(&puzzle).contorted().png())["puzzle"]["givens"], json!(puzzle.givens()));
}

#[test]
fn a_highlight_that_hides_a_thin_line_does_not_hide_the_grid() {
    let puzzle: Puzzle = CLASSIC.parse().unwrap();
    let record = scanned(&drawn(&puzzle).in_an_app(|cell| cell % 9 == 4 || cell / 9 == 1).png());
    assert_eq!(record["puzzle"]["givens"], json!(puzzle.givens()));
}

#[test]
fn shaded_givens_are_told_from_entries_that_look_the_same() {
    let position: Puzzle = format!("{}{}", &SOLUTION[..18], &CLASSIC[18..]).parse().unwrap();
    let record = scanned(&drawn(&position).in_an_app(|cell| CLASSIC.as_bytes()[cell] != b'.').png());
    assert_reads(&record, &CLASSIC.parse().unwrap());
    assert_eq!(record["progress"], json!(position.givens()));
}

#[test]
fn a_crease_is_no_marking() {
    let puzzle = example("classic");
    assert_reads(&scanned(&drawn(&puzzle).creased().photographed(1).png()), &puzzle);
}

#[test]
fn a_marking_is_unread_beside_cages_and_in_a_photo_of_a_puzzle_that_needs_none() {
    let with_line = |name| {
        let mut document: Value = serde_json::from_str(&example(name).to_json()).unwrap();
        document["rules"]
            .as_array_mut()
            .unwrap()
            .push(json!({"type": "line", "kind": "thermo", "cells": ["r5c4", "r5c5", "r6c5"]}));
        document.to_string().parse::<Puzzle>().unwrap()
    };
    let photo = drawn(&with_line("classic")).photographed(2).png();
    for image in screenshots(&with_line("killer")).into_iter().chain([photo]) {
        let record = scanned(&image);
        assert!(record["unread"].to_string().contains("r5c5"), "{record}");
    }
}

#[test]
fn a_players_digits_are_progress_and_are_never_corrected() {
    let (image, position) = game();
    let record = scanned(&image);
    assert_reads(&record, &CLASSIC.parse().unwrap());
    assert_eq!(record["progress"], position);
    assert_eq!(with_image(&["hint", "--json"], &image).record()["mistakes"], json!(["r1c2"]));
    let beside = with_image(&["hint", "--json", CLASSIC, "--progress"], &image);
    assert_eq!(beside.record()["mistakes"], json!(["r1c2"]));
}

#[test]
fn pencil_marks_are_read_and_do_not_bind() {
    let (puzzle, notes): (Puzzle, _) =
        (CLASSIC.parse().unwrap(), json!({"r1c1": [1, 2, 5], "r5c5": [4, 5, 8, 9]}));
    let mut document: Value = serde_json::from_str(&puzzle.to_json()).unwrap();
    document["candidates"] = notes.clone();
    let record = scanned(&drawn(&document.to_string().parse().unwrap()).png());
    assert_reads(&record, &puzzle);
    assert_eq!(record["notes"], notes);
}

#[test]
fn a_hint_relies_on_pencil_marks_only_if_every_open_cell_has_some() {
    // The 4×4's r1c2 is 2.
    let text = "1.3..4.22..3.3.1";
    let mistakes = |marked: &[&str], args: &[&str]| {
        let mut document: Value = serde_json::from_str(&text.parse::<Puzzle>().unwrap().to_json()).unwrap();
        document["candidates"] = marked
            .iter()
            .map(|&cell| (cell, json!(if cell == "r4c3" { [2, 3, 4] } else { [1, 3, 4] })))
            .collect();
        document["candidates"]["r1c2"] = json!([1, 4]);
        with_image(args, &drawn(&document.to_string().parse().unwrap()).png()).record()["mistakes"].clone()
    };
    let open = ["r1c4", "r2c1", "r2c3", "r3c2", "r3c3", "r4c1", "r4c3"];
    assert_eq!(mistakes(&open, &["hint", "--json"]), json!(["r1c2"]));
    assert_eq!(mistakes(&open, &["hint", "--json", text, "--progress"]), json!(["r1c2"]));
    assert_eq!(mistakes(&open[1..], &["hint", "--json"]), Value::Null);
}

#[test]
fn other_markings_are_unread_and_leave_no_verdict() {
    for name in ["thermo-arrow-kropki", "x", "hyper", "negative-xv", "sandwich-xsum-little-killer"] {
        let run = with_image(&["solve", "--json"], &drawn(&example(name)).png());
        assert_eq!((run.code, &run.record()["status"]), (1, &json!("unread")), "{name}: {}", run.out);
    }
}

#[test]
fn a_puzzle_without_one_solution_is_left_as_it_is_and_doubted() {
    let puzzle: Puzzle = format!("{}{}", &CLASSIC[..45], &EMPTY[45..]).parse().unwrap();
    let run = with_image(&["scan", "--json"], &drawn(&puzzle).png());
    assert_reads(&run.record(), &puzzle);
    assert!(run.record()["unsure"][0].is_string() && run.err.contains("unsure of r"), "{}", run.err);
}

#[test]
fn an_image_keeps_its_place_in_a_batch_and_comes_through_a_pipe() {
    let mut child = command(&["solve", CLASSIC, "-", CLASHING]).spawn().unwrap();
    child.stdin.take().unwrap().write_all(&game().0).unwrap();
    assert_eq!(finish(child).lines(), [SOLUTION, SOLUTION, "none"]);
}

#[test]
fn what_is_no_readable_grid_is_refused_with_its_cause() {
    let grain =
        Picture::painted(300, 300, |x, y| [((x * 7919 + y * y * 104_729 + x * x * y) % 251) as u8; 3]);
    let squared = Picture::painted(400, 400, |x, y| [if x % 30 < 2 || y % 30 < 2 { 90 } else { 250 }; 3]);
    let huge_jpeg =
        b"\xFF\xD8\xFF\xC0\0\x0B\x08\x75\x30\x75\x30\x01\x01\x11\0\xFF\xDA\0\x08\x01\x01\0\0\x3F\0";
    for (image, cause) in [
        (grain.png(), "no sudoku grid"),
        (Picture::painted(1, 1, |_, _| [0; 3]).png(), "no sudoku grid"),
        (squared.png(), "is not 4×4, 6×6 or 9×9"),
        (drawn(&example("samurai")).png(), "is not 4×4, 6×6 or 9×9"),
        (drawn(&EMPTY.parse().unwrap()).png(), "no digits"),
        (grain.png()[..2000].to_vec(), "damaged"),
        (huge_jpeg.to_vec(), "30000×30000 pixels"),
        (CLASSIC.into(), "not a JPEG, PNG or WebP"),
    ] {
        let run = with_image(&["scan"], &image);
        assert!(run.code == 2 && run.out == "error\n" && run.err.contains(cause), "{cause}: {}", run.err);
    }
}

#[test]
fn corpus_photos_are_nearly_all_exact_and_never_silently_wrong() {
    let folder = root().join("../shared/photos");
    let Ok(labels) = fs::read_to_string(folder.join("labels.tsv")) else {
        assert!(env::var_os("CI").is_none(), "{} is missing", folder.display());
        return writeln!(std::io::stderr(), "SKIPPED corpus_photos: ../shared/photos is absent").unwrap();
    };
    let mut misses = Vec::new();
    // Two with the next puzzle close beside them, and one whose inkiest digits look as well upside down.
    let hard = ["filled/image93.", "filled/image96.", "printed/image1087."];
    let is_hard = |row: &str| hard.iter().any(|name| row.starts_with(name));
    for (_, row) in labels.lines().skip(1).enumerate().filter(|&(index, row)| index % 25 == 0 || is_hard(row))
    {
        let fields: Vec<_> = row.split('\t').collect();
        let run = with_image(&["scan", "--json"], &fs::read(folder.join(fields[0])).unwrap());
        if run.record()["puzzle"]["givens"] != json!(fields[1].parse::<Puzzle>().unwrap().givens()) {
            assert!(run.code == 2 || run.record()["unsure"][0].is_string(), "{row}");
            misses.push(fields[0]);
        }
    }
    assert!(misses.len() <= 1 && !misses.iter().any(|file| is_hard(file)), "{misses:?}");
}
