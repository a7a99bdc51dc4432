//! Reads, checks, solves, explains, grades, generates and draws classic and variant sudoku.
//!
//! A [`Puzzle`] is parsed from text in any supported format, and has a method for each job. A [`Reader`] streams the
//! puzzles of a file, a [`Generator`] makes new ones, and [`classic`] solves plain 9×9s in bulk.
//!
//! ```
//! use ninefold::{Band, Generator, Limits, Puzzle, Request};
//!
//! let limits = Limits::new();
//! let puzzle: Puzzle = "1.3..4.22..3.3.1".parse()?;
//! assert_eq!(puzzle.solve(&limits).status(), "unique");
//!
//! let request = Request::new().variant("killer".parse()?).level(Band::Easy);
//! let killer = Generator::new(&request)?.generate(7, 0, &limits)?;
//! for step in killer.explain(&limits)? {
//!     println!("{}", step.text);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Which puzzle a seed gives, and the figures of a grade, are the same on every machine but hold within one release.

mod analyze;
pub mod api;
mod check;
pub mod classic;
mod draw;
mod error;
mod essential;
mod exchange;
mod explain;
mod explainer_scale;
mod format;
mod generate;
mod grade;
mod grid;
mod limits;
mod logic;
mod mine;
mod model;
mod outcome;
#[cfg(feature = "print")]
pub mod print;
mod puzzle;
mod random;
mod read;
mod rules;
mod scene;
mod search;
mod write;

pub use analyze::{Analysis, Clues, Estimate, Magnitude, Sampling};
pub use check::{AnswerCheck, AnswerStatus, Conflict};
pub use draw::{Captions, DrawOptions, Symbols};
pub use error::{Error, ErrorKind};
pub use explain::{Area, Deduction, Example, Hint, Link, Mark, Node, Role, Step};
pub use explainer_scale::ExplainerRating;
pub use format::Description;
pub use generate::{Request, Variant};
pub use grade::{Grade, GradeOptions, Issue, Quality, Severity, Symmetry, Usage};
pub use grid::{Cell, Grid};
pub use limits::Limits;
pub use logic::{Band, Technique};
pub use mine::Miner;
pub use outcome::{Count, Outcome};
pub use puzzle::{ExtraRule, Generator, NotUnique, Progress, Puzzle, PuzzleCheck};
pub use read::{Alphabet, Classics, Entry, Item, Reader, Record};
pub use write::Framed;
