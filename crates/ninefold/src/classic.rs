//! The solver for plain 9×9 puzzles. It runs 32 searches side by side in the lanes of the processor's vectors.
//!
//! [`Puzzle`](crate::Puzzle) uses it by itself. Call [`solve_lines`] for throughput on many puzzles.
//!
//! ```
//! use ninefold::classic::{Goal, Status, solve_lines};
//!
//! let mut answers = Vec::new();
//! solve_lines(&[[b'.'; 81], [b'7'; 81]], Goal::Unique, &mut answers);
//! assert_eq!([answers[0].status, answers[1].status], [Status::Multiple, Status::None]);
//! ```

pub use ninefold_solver::classic::{Answer, Goal, Status, solve_lines};
