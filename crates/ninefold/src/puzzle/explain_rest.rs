//! Solving by logic from a player's position.

use ninefold_solver::limits::Limits;

use super::{
    NotUnique, Progress,
    explain::{Compiled, route_from},
};
use crate::explain::{Explanation, Narrator};

impl Progress<'_> {
    /// The rest of the solve from this position's digits and notes, with its summary; or what is wrong with them. Under
    /// fog it is the whole solve, without the steps whose cells are filled.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let rest = puzzle.progress(&puzzle.parse_grid("1234.4.22..3.3.1")?)?.explain(&ninefold::Limits::new())?;
    /// assert_eq!(rest.steps.len(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn explain(&self, limits: &Limits) -> Result<Explanation, NotUnique> {
        let (watch, document) = (limits.start(), self.puzzle.document());
        let solution = self.puzzle.solution_by_position(limits)?;
        if let Some(hint) = self.mistakes(&solution) {
            return Ok(Explanation::of_mistakes(hint));
        }
        if self.puzzle.has_fog() {
            let is_empty =
                |cell| self.entries.iter().all(|entry| entry.cell != document.board.position(cell));
            let mut steps = self.puzzle.explain(limits)?;
            steps.retain(|step| {
                let mut claims = step.placements.iter().chain(&step.eliminations).peekable();
                claims.peek().is_none() || claims.any(|claim| is_empty(claim.cell))
            });
            return Ok(Explanation::of_steps(document, steps));
        }
        let compiled = Compiled::of(self.puzzle);
        let start = self.entered(compiled.start(self.puzzle));
        let route = route_from(&start, &solution, &watch)?.focused(&start);
        Ok(Explanation::of_steps(document, Narrator::new(document, start).tell(&route.steps)))
    }
}
