//! The data in `../shared`. It is not part of the repository, so only CI insists on it.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
};

use serde_json::Value;

/// The path of a shared file or folder. If it is absent, the test says that it was skipped.
pub fn shared_path(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    if path.exists() {
        return Some(path);
    }
    assert!(env::var_os("CI").is_none(), "{} is missing", path.display());
    // The test harness would swallow `eprintln!`.
    let notice =
        format!("SKIPPED {}: ../shared/{name} is absent\n", thread::current().name().unwrap_or("a test"));
    io::stderr().write_all(notice.as_bytes()).unwrap();
    None
}

/// The records of a shared JSON Lines file, or none if it is absent.
pub fn shared_lines(file: &str) -> Vec<Value> {
    let Some(path) = shared_path(file) else { return Vec::new() };
    let text = fs::read_to_string(path).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
