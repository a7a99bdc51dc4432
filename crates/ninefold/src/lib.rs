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
mod deadline;
mod document;
mod error;
mod essential;
mod explain;
mod expression;
mod fog;
mod formats;
mod generate;
mod grade;
mod grid;
mod json;
mod logic;
mod model;
mod outcome;
mod puzzle;
mod random;
mod render;
mod rules;
#[cfg(feature = "print")]
mod settings;
mod solve;
mod words;

pub use analyze::{Analysis, Clues, Estimate, Magnitude, Sampling};
pub use check::{AnswerCheck, AnswerStatus, Conflict};
pub use document::Description;
pub use error::{Error, ErrorKind};
pub use explain::{Area, Deduction, Example, Explanation, Hint, Link, Mark, Node, Role, Step, Summary};
pub use formats::{
    alphabet::Alphabet,
    import::{DrawingGroup, FittingRule},
    stream::{
        classics::Classics,
        record::{Item, Record},
    },
    text::write::Framed,
};
pub use generate::{Request, Variant, miner::Miner};
pub use grade::{Grade, GradeOptions, Issue, Quality, Severity, Symmetry, Usage, se::ExplainerRating};
pub use grid::{Cell, Grid, HiddenValues};
pub use logic::{Band, Technique};
pub use ninefold_solver::limits::Limits;
pub use outcome::{Count, Outcome};
#[cfg(feature = "print")]
pub use puzzle::BookRecipe;
pub use puzzle::{
    Entry, ExtraRule, Generator, Judgement, MoveVerdict, NotUnique, Position, Progress, Puzzle, PuzzleCheck,
    Reader, Seen,
};
pub use render::draw::{Captions, DrawOptions, Symbols};
#[cfg(feature = "print")]
pub use render::print;
