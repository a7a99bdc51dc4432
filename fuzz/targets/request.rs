//! Any request, to the generator or to the JSON API, is met or refused.

#![no_main]

use std::time::Duration;

use ninefold::{AnswerStatus, Generator, Limits, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let limits = Limits::new().timeout(Duration::from_millis(20));
    let reply = ninefold::api::call_within(text, &limits);
    assert!(reply.starts_with("{\"ok\":") || reply.starts_with("{\"error\":"));
    let generator = Request::from_json(text).and_then(|request| Generator::new(&request));
    if let Ok(puzzle) = generator.and_then(|generator| generator.generate(0, 0, &limits)) {
        let solution = puzzle.stored_solution().expect("a new puzzle stores its solution");
        assert_eq!(puzzle.check_answer(solution).status, AnswerStatus::Solved);
    }
});
