//! The setter's questions: what is still open, what is spare, what is broken, and how many solutions.

use ninefold_solver::limits::Limits;

use super::Puzzle;
use crate::{
    analyze,
    analyze::{Analysis, Clues, Estimate, Sampling},
};

impl Puzzle {
    /// Finds the true candidates of every cell and, by how many solutions there are, the clues that are
    /// spare, a minimal conflict, or the cells in which two solutions differ. If something is
    /// [`unread`](Self::unread), there is only the outcome of [`solve`](Self::solve).
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1..1.2..........".parse()?;
    /// let conflict = puzzle.analyze(&ninefold::Limits::new()).conflict.expect("the two 1s clash");
    /// assert_eq!(conflict.givens, ["r1c1".parse()?, "r1c4".parse()?]);
    /// assert_eq!(conflict.rules, [0]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn analyze(&self, limits: &Limits) -> Analysis {
        if self.has_unread() {
            return Analysis::of_outcome_alone(self.solve(limits));
        }
        analyze::analyze(self.document(), &limits.start())
    }

    /// A name for each of the givens and then each of the rules, for use inside a sentence. Clues that this
    /// puzzle does not have are left out. The wording may change between releases.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1..1............".parse()?;
    /// let conflict = puzzle.analyze(&ninefold::Limits::new()).conflict.expect("the two 1s clash");
    /// assert_eq!(puzzle.name_clues(&conflict)[..2], ["the 1 in r1c1", "the 1 in r1c4"]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn name_clues(&self, clues: &Clues) -> Vec<String> {
        let given = |&cell| Some(format!("the {} in {cell}", self.givens().digit(cell)?));
        let rule = |&index| self.document().rules.get(index).map(crate::rules::Rule::name);
        clues.givens.iter().filter_map(given).chain(clues.rules.iter().filter_map(rule)).collect()
    }

    /// Draws this puzzle's analysis as a framed grid of true candidates, with ANSI colours if asked. A spare
    /// given shows as `(5)`, one in the conflict as `[5]`, and a cell that may have more candidates as `15?`.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = ".2.4.4.221434321".parse()?;
    /// let picture = puzzle.pencil_marks(&puzzle.analyze(&ninefold::Limits::new()), false);
    /// assert_eq!(picture.lines().nth(1), Some("│ 13  2 │ 13  4 │"));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn pencil_marks(&self, analysis: &Analysis, has_color: bool) -> String {
        if analysis.candidates.is_empty() {
            return self.framed(self.givens()).color(has_color).to_string();
        }
        analyze::pencil_marks(self.document(), analysis, has_color)
    }

    /// Estimates the number of solutions where there are too many to [`count`](Self::count). If something is
    /// [`unread`](Self::unread), no sample is taken and there is no interval.
    ///
    /// ```
    /// use ninefold::{Limits, Puzzle, Sampling};
    ///
    /// let empty: Puzzle = ".".repeat(36).parse()?;
    /// let estimate = empty.estimate(Sampling::new().seed(7), &Limits::new());
    /// assert!((estimate.solutions.to_f64() / 28_200_960.0 - 1.0).abs() < 0.2);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn estimate(&self, sampling: Sampling, limits: &Limits) -> Estimate {
        if self.has_unread() {
            return Estimate::UNKNOWN;
        }
        let watch = limits.start();
        analyze::estimate(&self.model(), sampling, &watch)
    }
}
