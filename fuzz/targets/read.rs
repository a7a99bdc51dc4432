//! Any bytes are read or refused, as puzzles and as a player's position, and what is read survives every writer.

#![no_main]

use std::{io::Write, sync::LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::DeflateEncoder};
use ninefold::{DrawOptions, Puzzle, Reader};

static SMALL: LazyLock<Puzzle> = LazyLock::new(|| "1.3..4.22..3.3.1".parse().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let link = bytes.strip_prefix(b"penpa ").map(penpa_link);
    let input = link.as_ref().map_or(bytes, String::as_bytes);
    for entry in Reader::new(input).entries().take(3) {
        if let Ok(puzzle) = entry.puzzle {
            write_and_read_again(&puzzle);
        }
    }
    if let Ok(position) = SMALL.parse_position(&String::from_utf8_lossy(bytes)) {
        let _ = SMALL.progress(position);
    }
});

/// Penpa+ has no unpacked form, and a mutated link seldom inflates.
fn penpa_link(text: &[u8]) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(text).unwrap();
    format!("https://example.org/#m=solve&p={}", BASE64_STANDARD.encode(encoder.finish().unwrap()))
}

fn write_and_read_again(puzzle: &Puzzle) {
    let again = Puzzle::from_json(&puzzle.to_json()).expect("our own JSON is readable");
    assert_eq!(again.fingerprint(), puzzle.fingerprint());
    if puzzle.givens().entries().len() > 441 {
        return;
    }
    puzzle.describe();
    puzzle.to_svg(&DrawOptions::new());
    let _ = puzzle.to_prose();
    // One writer for each puzzle, since reading a link back costs as much as all the rest.
    let writers = [
        Puzzle::to_line,
        Puzzle::to_iss,
        Puzzle::to_ipuz,
        Puzzle::to_fpuzzles,
        Puzzle::to_sudokupad,
        Puzzle::to_pencilmark,
    ];
    let choice = puzzle.fingerprint().bytes().map(usize::from).sum::<usize>() % writers.len();
    if let Ok(text) = writers[choice](puzzle) {
        let again: Puzzle = text.parse().expect("what we write is readable");
        assert_eq!(again.digits(), puzzle.digits());
    }
}
