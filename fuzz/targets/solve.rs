//! The solvers and the logic agree with the plain checker on any puzzle that can be read.

#![no_main]

use ninefold::{AnswerStatus, Limits, Outcome, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Ok(puzzle)) = Reader::new(bytes).entries().next().map(|entry| entry.puzzle) else { return };
    if puzzle.givens().entries().len() > 81 {
        return;
    }
    let limits = Limits::new().max_nodes(2000);
    let solves = |grid| puzzle.check_answer(grid).status == AnswerStatus::Solved;
    let stored = puzzle.stored_solution().filter(|grid| solves(grid));
    match &puzzle.solve(&limits) {
        Outcome::None => assert_eq!(stored, None),
        Outcome::Multiple(first, second) => assert!(first != second && solves(first) && solves(second)),
        Outcome::Unique(only) => {
            assert!(solves(only) && stored.is_none_or(|stored| stored == only));
            for step in puzzle.explain(&limits).unwrap_or_default() {
                assert!(step.placements.iter().all(|mark| only.digit(mark.cell) == Some(mark.digit)));
                assert!(step.eliminations.iter().all(|mark| only.digit(mark.cell) != Some(mark.digit)));
            }
        }
        _ => {}
    }
});
