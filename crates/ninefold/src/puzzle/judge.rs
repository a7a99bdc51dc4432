//! Judging a single move, for those who train and test solvers one step at a time.

use ninefold_solver::limits::Limits;
use serde::Serialize;

use super::{NotUnique, Position, Progress, Puzzle};
use crate::{
    check::Conflict,
    document::Document,
    error::{Error, Result},
    explain::{Deduction, Hint, Step},
    grid::{Cell, Grid},
    logic::{Band, Technique},
    outcome::Outcome,
};

/// What a placement or an elimination is worth in a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Judgement {
    /// The worst that can be said of a false move, and the best of a true one.
    pub verdict: MoveVerdict,
    /// The rules that the move's digit would break in its cell.
    pub conflicts: Vec<Conflict>,
    /// The steps that deduce the move, ending with the one that makes it.
    pub steps: Vec<Step>,
    /// The cells in which the position is already wrong. If there are any, no move is deducible.
    pub mistakes: Vec<Cell>,
}

/// The kinds of move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MoveVerdict {
    /// A false placement that clashes with what is already written.
    BreaksRule,
    /// Any other move that the solution contradicts.
    Wrong,
    /// True of the solution, but neither one step below Extreme nor the steps of the next hint make it.
    Right,
    /// It follows now: by its steps or, for an elimination, because the digit would break a rule.
    Deducible,
}

impl Puzzle {
    /// Judges a move in a position. The inner error says that the puzzle is not unique, or that the limits ran out.
    /// Under fog, only what is lit can be broken or reasoned from.
    ///
    /// ```
    /// use ninefold::{Limits, MoveVerdict, Puzzle};
    ///
    /// let puzzle: Puzzle = "1.3..4.22..3.3.1".parse()?;
    /// let judgement = puzzle.judge("r1c2=2".parse()?, &puzzle.givens().into(), &Limits::new())??;
    /// assert_eq!((judgement.verdict, judgement.steps.len()), (MoveVerdict::Deducible, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The position is not of this puzzle, or the move is not about a digit of it in an empty cell.
    pub fn judge(
        &self,
        claim: Deduction,
        position: &Position,
        limits: &Limits,
    ) -> Result<std::result::Result<Judgement, NotUnique>> {
        self.progress(position)?.judge(claim, limits)
    }
}

impl Progress<'_> {
    pub(crate) fn judge(
        &self,
        claim: Deduction,
        limits: &Limits,
    ) -> Result<std::result::Result<Judgement, NotUnique>> {
        let view = self.puzzle.has_fog().then(|| self.view(limits)).transpose()?;
        let shown = view.as_ref().map_or(&self.puzzle.document, |view| &view.document);
        let supposed = with_digit_of(shown, claim, &self.entry_grid())?;
        Ok(shown.conflicts(&supposed, limits).map_err(NotUnique::from).and_then(|mut conflicts| {
            conflicts.retain(|conflict| conflict.cells.contains(&claim.cell));
            for rule in conflicts.iter_mut().filter_map(|conflict| conflict.rule.as_mut()) {
                *rule = view.as_ref().map_or(*rule, |view| view.origins[*rule]);
            }
            self.judgement(claim, conflicts, limits)
        }))
    }

    fn judgement(
        &self,
        claim: Deduction,
        conflicts: Vec<Conflict>,
        limits: &Limits,
    ) -> std::result::Result<Judgement, NotUnique> {
        let (watch, board) = (limits.start(), &self.puzzle.document.board);
        let solution = self.puzzle.solution_by_position(limits)?;
        let is_true =
            (board.range().digit(solution[board.position(claim.cell)]) == claim.digit) == claim.holds;
        let mistakes = self.mistakes(&solution).unwrap_or_default().mistakes;
        let (verdict, steps) = match (is_true, conflicts.is_empty()) {
            (false, false) if claim.holds => (MoveVerdict::BreaksRule, None),
            (false, _) => (MoveVerdict::Wrong, None),
            _ if !mistakes.is_empty() => (MoveVerdict::Right, None),
            (true, false) => (MoveVerdict::Deducible, None),
            (true, true) => {
                let hint = match self.way_on(&solution, &watch) {
                    Err(NotUnique(Outcome::Fog)) => Hint::default(),
                    hint => hint?,
                };
                let steps = self.steps_to(claim, &hint, limits);
                (if steps.is_some() { MoveVerdict::Deducible } else { MoveVerdict::Right }, steps)
            }
        };
        Ok(Judgement { verdict, conflicts, steps: steps.unwrap_or_default(), mistakes })
    }

    /// One step that makes a move, or those of the hint that do.
    fn steps_to(&self, claim: Deduction, hint: &Hint, limits: &Limits) -> Option<Vec<Step>> {
        let makes_it =
            |step: &Step| step.placements.iter().chain(&step.eliminations).any(|&made| made == claim);
        let by_the_hint = hint.steps.iter().position(makes_it).map(|last| hint.steps[..=last].to_vec());
        // A long argument in one step is no better than the hint's few easy ones.
        let ceiling = by_the_hint.iter().flatten().map(|step| step.technique.band()).max();
        let mut techniques = Technique::up_to(ceiling.unwrap_or(Band::VeryHard).min(Band::VeryHard));
        let step = techniques.find_map(|each| self.instances(each, limits).into_iter().find(makes_it));
        step.map(|step| vec![Step { n: 1, ..step }]).or(by_the_hint)
    }
}

/// The givens and the entries, with the move's digit in its cell.
fn with_digit_of(document: &Document, claim: Deduction, entries: &Grid) -> Result<Grid> {
    let (Document { board, givens, .. }, Deduction { cell, digit, .. }) = (document, claim);
    let refuse = |cause: &str| Error::invalid(format!("the move {claim} {cause}"));
    if !board.has(cell) {
        return Err(refuse("is off the board"));
    } else if givens.digit(cell).or(entries.digit(cell)).is_some() {
        return Err(refuse("is in a cell that is already filled"));
    }
    let index = board.range().index(digit).ok_or_else(|| refuse("has no digit of this puzzle"))?;
    let written = |at: usize| givens.entries()[at].max(entries.entries()[at]).unwrap_or(0);
    Ok(board.fill(|at| if at == board.position(cell) { index } else { written(at) }))
}
