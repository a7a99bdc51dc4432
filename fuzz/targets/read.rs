//! Any bytes are read or refused, and what is read survives every writer.

#![no_main]

use ninefold::{DrawOptions, Puzzle, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for puzzle in Reader::new(bytes).entries().take(3).filter_map(|entry| entry.puzzle.ok()) {
        let again = Puzzle::from_json(&puzzle.to_json()).expect("our own JSON is readable");
        assert_eq!(again.fingerprint(), puzzle.fingerprint());
        if puzzle.givens().entries().len() > 441 {
            continue;
        }
        puzzle.describe();
        puzzle.to_svg(&DrawOptions::new());
        let _ = puzzle.parse_grid(&String::from_utf8_lossy(bytes));
        for text in
            [puzzle.to_line(), puzzle.to_iss(), puzzle.to_ipuz(), puzzle.to_fpuzzles()].into_iter().flatten()
        {
            let again: Puzzle = text.parse().expect("what we write is readable");
            assert_eq!(again.digits(), puzzle.digits());
        }
    }
});
