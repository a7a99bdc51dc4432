//! The files of the ninefold web app, embedded so that the program that serves them reads nothing from disk.

/// Each file's path and content.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The content of the file that a URL's path names.
///
/// ```
/// assert!(ninefold_web::file("/index.html").is_some());
/// assert!(ninefold_web::file("/../Cargo.toml").is_none());
/// ```
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(known, _)| *known == path).map(|&(_, content)| content)
}
