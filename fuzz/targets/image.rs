//! Any bytes are read as a picture of a sudoku, or refused.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ninefold_scan::web_reply(bytes);
});
