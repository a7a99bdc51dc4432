//! f-puzzles' names for our rule kinds, for reading and writing alike.

/// Each key of a line and its kind here. A kind is written under its first key.
pub(crate) const LINE_KEYS: [(&str, &str); 14] = [
    ("thermometer", "thermo"),
    ("palindrome", "palindrome"),
    ("betweenline", "between"),
    ("renban", "renban"),
    ("regionsumline", "region_sum"),
    ("entropicline", "entropic"),
    ("modularline", "modular"),
    ("zipperline", "zipper"),
    ("slowthermometer", "slow_thermo"),
    ("doublearrow", "double_arrow"),
    ("lockout", "lockout"),
    ("whispers", "whisper"),
    ("germanwhispers", "whisper"),
    ("dutchwhispers", "whisper"),
];
