//! Positions in which to practise a technique.

use ninefold_solver::limits::Limits;

use super::{NotUnique, Puzzle, explain::Compiled};
use crate::{explain::Example, logic::Technique};

impl Puzzle {
    /// A position of this puzzle that stops at the technique, with its candidates and the step. From there the solve
    /// needs nothing harder: where it would, the position has more digits, or fewer candidates, than logic gave.
    /// There is none if the solve passes no instance, or the puzzle has fog.
    ///
    /// ```
    /// let technique = "X-Wing".parse()?;
    /// let (puzzle, _) = ninefold::Puzzle::example(technique).expect("it has one");
    /// let practice = puzzle.practice(technique, &ninefold::Limits::new())?.expect("it needs one");
    /// assert_eq!(practice.step.technique, technique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has no solution or several, or the limits ran out.
    pub fn practice(&self, technique: Technique, limits: &Limits) -> Result<Option<Example>, NotUnique> {
        if self.has_fog() {
            return Ok(None);
        }
        let (watch, solution, compiled) =
            (limits.start(), self.solution_by_position(limits)?, Compiled::of(self));
        Ok(Example::for_practice(self.document(), &compiled.start(self), &solution, technique, &watch)?)
    }

    /// As [`practice`](Self::practice), in the first of the [`example`](Self::example) puzzles that has a position.
    ///
    /// # Errors
    ///
    /// The limits ran out.
    pub fn stored_practice(
        technique: Technique,
        limits: &Limits,
    ) -> Result<Option<(Self, Example)>, NotUnique> {
        // A technique's neighbours in the table have the puzzles that are most like its own.
        let (mut sources, place) = (
            Vec::from_iter(Technique::all().enumerate()),
            Technique::all().filter(|&other| other < technique).count(),
        );
        sources.sort_by_key(|&(at, _)| at.abs_diff(place));
        for puzzle in
            sources.into_iter().filter_map(|(_, source)| Example::puzzle_for(source)?.parse::<Self>().ok())
        {
            if let Some(position) = puzzle.practice(technique, limits)? {
                return Ok(Some((puzzle, position)));
            }
        }
        Ok(None)
    }
}
