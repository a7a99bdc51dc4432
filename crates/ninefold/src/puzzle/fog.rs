//! Hints, steps and grades that use only what is lit.

use ninefold_solver::limits::{Limits, Stopped, Watch};

use super::{NotUnique, Progress, Puzzle, explain::Compiled};
use crate::{
    document::Light,
    error::Error,
    explain::{Hint, Narrator},
    fog::{Stage, Unveiling, View},
    grade::Solved,
    logic::{Band, Search, Technique, Walk},
    outcome::Outcome,
};

impl Puzzle {
    pub(super) fn with_route_in_fog<T>(
        &self,
        limits: &Limits,
        use_route: impl FnOnce(&Solved, &Watch) -> Result<T, Stopped>,
    ) -> Result<T, NotUnique> {
        let (watch, solution) = (limits.start(), self.solution_by_position(limits)?);
        let unveiling = Unveiling::find(self.document(), &solution, Band::Extreme, &watch)?;
        if !unveiling.is_solved() {
            return Err(NotUnique(Outcome::Fog));
        }
        // With the solution at hand, a walkthrough's pictures need no search to clear their fog.
        let (mut document, compiled) = (self.document().clone(), Compiled::of(self));
        document.solution = Some(document.board.fill(|position| solution[position]));
        let solved = Solved {
            document: &document,
            model: &compiled.model,
            start: &compiled.start(self),
            solution: &solution,
            route: &unveiling.route,
            told: Some(&unveiling.told()),
        };
        Ok(use_route(&solved, &watch)?)
    }
}

impl Progress<'_> {
    /// The puzzle as a player in this position knows it: the givens and rules that fog does not hide, and what the lit
    /// part of a clue shows. It has no fog, metadata or artwork, and may have many solutions. The limits bound the
    /// search for the digits that clear fog, if the puzzle stores none.
    ///
    /// ```
    /// let puzzle = ninefold::Puzzle::from_json(
    ///     r#"{"format": "sudoku-puzzle", "format_version": 2, "board": {"rows": 2, "cols": 2}, "digits": 2,
    ///         "givens": [0, 0, 0, 2], "rules": [{"type": "grid", "origin": "r1c1"}, {"type": "fog", "lit": []}]}"#,
    /// )?;
    /// assert_eq!(puzzle.start().as_lit(&ninefold::Limits::new())?.givens().digit("r2c2".parse()?), None);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The parts of the lit clues are together past a limit of the format.
    pub fn as_lit(&self, limits: &Limits) -> Result<Puzzle, Error> {
        if !self.puzzle.has_fog() {
            return Ok(self.puzzle.clone());
        }
        Ok(Puzzle::from_document(self.view(limits)?.document))
    }

    pub(super) fn view(&self, limits: &Limits) -> Result<View, Error> {
        View::of(self.puzzle.document(), &self.light(limits))
    }

    fn light(&self, limits: &Limits) -> Light {
        Light::of_grid(self.puzzle.document(), &self.entry_grid(), limits)
    }

    /// The way to the next digit, cut to `most` steps. Every entry must be right.
    pub(super) fn hint_in_fog(&self, solution: &[u8], most: usize, watch: &Watch) -> Result<Hint, NotUnique> {
        let document = self.puzzle.document();
        let right: Vec<_> = self.entries.iter().map(|entry| document.board.cell_at(entry.cell)).collect();
        let stage =
            Stage::of(document, &Light::of_digits(document, &right)).ok_or(NotUnique(Outcome::Fog))?;
        let start = self.entered(stage.start());
        let walk = Walk::new(start.clone(), solution).for_hint();
        let route = stage.route((walk, solution), Band::Extreme, watch, |_| true)?;
        if route.steps.is_empty() && !start.open().is_empty() {
            return Err(NotUnique(Outcome::Fog));
        }
        let steps = Narrator::new(stage.document(), start).tell(&route.steps);
        Ok(restated(&stage, Hint::of_steps(stage.document(), steps, most)))
    }

    pub(super) fn instances_in_fog(&self, technique: Technique, limits: &Limits) -> Option<Hint> {
        let stage = Stage::of(self.puzzle.document(), &self.light(limits));
        let stage = stage.filter(|_| Stage::allows(technique))?;
        let state = self.entered(stage.start());
        let found: Vec<_> = Search::every(None, false).run(technique, &state).collect();
        let mut narrator = Narrator::new(stage.document(), state);
        let steps = found.iter().map(|step| narrator.word(step)).collect();
        Some(restated(&stage, Hint::of_instances(stage.document(), technique, steps)))
    }
}

/// A hint takes its words from the view, since the name of a whole clue would say where its hidden part is.
fn restated(stage: &Stage, mut hint: Hint) -> Hint {
    hint.steps.iter_mut().for_each(|step| stage.restate(step));
    hint
}
