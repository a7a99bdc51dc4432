//! Grading.

use ninefold_solver::limits::Limits;

use super::{NotUnique, Puzzle};
use crate::grade::{Grade, GradeOptions};

impl Puzzle {
    /// Solves the puzzle by logic and measures the solve. The grade is the same on every machine.
    ///
    /// ```
    /// use ninefold::{Band, GradeOptions, Limits, Puzzle};
    ///
    /// let puzzle: Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// assert_eq!(puzzle.grade(&GradeOptions::new(), &Limits::new())?.band, Band::VeryEasy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn grade(&self, options: &GradeOptions, limits: &Limits) -> Result<Grade, NotUnique> {
        self.with_route(limits, |solved, watch| solved.grade(options, watch))
    }
}
