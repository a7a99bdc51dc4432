//! Every format but the document's own, with a folder for each program. It deals in documents, never in puzzles.
//!
//! Reading has two stages, so that the second can run on any thread. `detect` cuts a `stream` of bytes into records,
//! and then parses each with its format's reader. The plain formats (`text`, `codes`, `opensudoku`) fill in a `draft`,
//! and those that state rules (`fpuzzles`, `sudokupad`, `iss`, `ipuz`) fill in an `import`. Writers share `export`.

pub(crate) mod alphabet;
mod codes;
pub(crate) mod detect;
mod draft;
mod export;
pub(crate) mod fpuzzles;
pub(crate) mod import;
pub(crate) mod ipuz;
pub(crate) mod iss;
pub(crate) mod link;
mod opensudoku;
mod patterns;
pub(crate) mod pencilmark;
mod penpa;
pub(crate) mod prose;
pub(crate) mod stream;
mod sudokumaker;
pub(crate) mod sudokupad;
pub(crate) mod text;
