//! The constraint text of the Interactive Sudoku Solver (ISS).

mod kinds;
pub(crate) mod lines;
mod nfa;
pub(crate) mod read;
#[cfg(test)]
mod tests;
pub(crate) mod write;
