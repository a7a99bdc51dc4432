//! `draw`, `book` and the illustrated `explain`.

use std::{fs, path::Path};

use crate::program::{CLASHING, CLASSIC, EMPTY, ninefold, piped, relabelled};

fn named(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().to_owned()
}

#[test]
fn the_name_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name, start) in [
        ("draw", "a.svg", &b"<svg"[..]),
        ("draw", "a.PNG", b"\x89PNG"),
        ("draw", "a.pdf", b"%PDF"),
        ("draw", "a.html", b"<!DOCTYPE"),
        ("explain", "b.pdf", b"%PDF"),
        ("explain", "b.html", b"<!DOCTYPE"),
        ("explain", "b.txt", b"Singles alone solve it"),
        ("book", "c.pdf", b"%PDF"),
    ] {
        let file = named(folder.path(), name);
        let run = ninefold(&[command, CLASSIC, "-o", &file]);
        assert_eq!((run.code, run.out.as_str(), run.err.as_str()), (0, "", ""), "{name}");
        assert!(fs::read(file).unwrap().starts_with(start), "{name}");
    }
    assert!(ninefold(&["draw", CLASSIC]).out.starts_with("<svg"));
    let run = ninefold(&["draw", CLASSIC, "-o", &named(folder.path(), "a.jpg")]);
    assert!(run.code == 2 && run.err.contains(".png"));
}

#[test]
fn several_puzzles_need_a_number_in_the_name() {
    let (folder, input) = (tempfile::tempdir().unwrap(), format!("{CLASSIC}\n{}\n{EMPTY}\n", &CLASSIC[..70]));
    let run = piped(&input, &["draw", "-o", &named(folder.path(), "one.svg")]);
    assert!(run.code == 2 && run.err.lines().count() == 1 && run.err.contains("{n}"), "{}", run.err);
    let run = piped(&input, &["draw", "--json", "-o", &named(folder.path(), "{n}.svg")]);
    assert_eq!(run.records()[2]["file"], named(folder.path(), "3.svg"));
    assert_eq!((run.code, fs::read_dir(folder.path()).unwrap().count()), (2, 2));
}

#[test]
fn a_failure_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = named(folder.path(), "old.pdf");
    fs::write(&file, "old").unwrap();
    for (code, arguments) in [
        (1, &["draw", "--solution", CLASHING][..]),
        (2, &["draw", "--font", "examples/classic.json", CLASSIC]),
        (2, &["draw", "--to", "png", "--dpi", "4800", CLASSIC]),
        (1, &["explain", EMPTY]),
        (1, &["book", CLASSIC, EMPTY]),
        (2, &["book", CLASSIC, "missing.txt"]),
        (2, &["book", CLASSIC, "--heading", "nothing=x"]),
    ] {
        let run = ninefold(&[arguments, &["-o", &file]].concat());
        assert!(run.code == code && !run.err.is_empty(), "{arguments:?}: {}", run.err);
        assert_eq!(
            (fs::read(&file).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
            (b"old".into(), 1)
        );
    }
}

#[test]
fn a_book_names_every_unfit_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let file = named(folder.path(), "book.pdf");
    let input =
        format!("{CLASSIC}\n{}{CLASSIC}\n{}\n", format!("{EMPTY}\n").repeat(7), relabelled(CLASSIC, 1));
    let run = piped(&input, &["book", "-o", &file]);
    assert_eq!((run.code, run.err.matches("multiple solutions").count()), (1, 7));
    assert!(run.err.contains("puzzle 9 (standard input, line 9): it repeats puzzle 1 "), "{}", run.err);
    assert!(run.err.contains("in disguise") && !Path::new(&file).exists());
    let run = piped(&input, &["book", "--skip-bad", "-o", &file]);
    assert!(run.code == 0 && run.err.contains("8 puzzles left out") && Path::new(&file).exists());
}

#[test]
fn a_missing_character_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let run = ninefold(&["book", CLASSIC, "--title", "数", "-o", &named(folder.path(), "book.pdf")]);
    assert!(run.code == 0 && run.err.contains("U+6570") && run.err.contains("--font"), "{}", run.err);
}

#[test]
fn the_help_shows_the_blank_for_a_number() {
    for command in ["draw", "explain", "hint"] {
        assert!(ninefold(&[command, "--help"]).out.contains("{n} in"), "{command}");
    }
}
