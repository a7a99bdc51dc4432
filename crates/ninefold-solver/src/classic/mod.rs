//! The solver for plain 9×9 puzzles: SIMD backtracking, with 32 depth-first searches in the lanes of the processor's
//! vectors.

mod batch;
mod driver;
mod kernel;
mod lanes;
mod lines;
mod recognise;
mod single;
#[cfg(test)]
mod tests;

pub use batch::search_each;
pub use lanes::ALL_DIGITS;
pub use lines::{Answer, Goal, Status, solve_lines};
pub use recognise::candidates_of;
pub use single::{Found, search};

/// The digits that each cell may hold, in reading order. Bit `d - 1` stands for the digit `d`.
pub type Candidates = [u16; 81];
