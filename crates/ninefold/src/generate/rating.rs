//! One set of rules, compiled once, that rates any choice of givens. All calls to the logic are here.

use super::{
    effort::Effort,
    gap::{self, Gap, Shortfall},
    plan::Plan,
};
use crate::{
    format::Document,
    grade::{Grade, Solved},
    grid::Digits,
    limits::Stopped,
    logic::{Band, Layout, Route, State, Step, Walk},
    model::Model,
};

pub(super) struct Rater {
    /// It has no givens.
    pub document: Document,
    pub model: Model,
    pub layout: Layout,
}

/// A solve that can be taken further.
pub(super) struct Solve<'a> {
    pub walk: Walk<'a>,
    steps: Vec<Step>,
}

impl Rater {
    pub fn new(mut document: Document) -> Self {
        document.givens = document.board.fill(|_| 0);
        let model = document.model();
        Self { layout: Layout::new(&model), model, document }
    }

    /// The units of effort that a pass of the easy techniques takes.
    pub fn cost(&self) -> usize {
        let cells = self.model.domains.len();
        (cells + 8 * self.layout.clues.len()) * cells.div_ceil(128)
    }

    fn state(&self, givens: &[u8]) -> State<'_> {
        State::new(&self.layout, givens).within(&self.model.domains)
    }

    pub fn start<'a>(&'a self, givens: &[u8], solution: &'a [u8]) -> Solve<'a> {
        Solve { walk: Walk::new(self.state(givens), solution), steps: Vec::new() }
    }

    pub fn card(
        &self,
        plan: &Plan,
        givens: &[u8],
        solution: &[u8],
        route: &Route,
        effort: &mut Effort,
    ) -> Result<Grade, Stopped> {
        effort.spend(20 * self.cost())?;
        let document =
            Document { givens: self.document.board.fill(|at| givens[at]), ..self.document.clone() };
        let solved = Solved {
            document: &document,
            model: &document.model(),
            start: &self.state(givens),
            solution,
            route,
        };
        solved.grade(&plan.checks, effort.watch)
    }

    /// Judges a finished solve.
    pub fn judge(
        &self,
        plan: &Plan,
        (givens, solution): (&[u8], &[u8]),
        route: &Route,
        effort: &mut Effort,
    ) -> Result<Gap, Stopped> {
        let count = givens.iter().filter(|&&digit| digit != 0).count();
        let mut shortfall: Shortfall =
            gap::of_steps(&plan.target, &route.steps).or(gap::of_givens(plan, count));
        if shortfall.is_none() && plan.needs_card(route.band()) {
            shortfall = gap::of_card(plan, &self.card(plan, givens, solution, route, effort)?);
        }
        Ok(Gap::new(shortfall, Some(route.band()), count))
    }
}

impl Solve<'_> {
    /// Makes steps up to `ceiling` until the `goal` cells are filled, or all cells if there is no goal, and says
    /// whether it got there. Above `Medium`, the puzzle must be known to have one solution.
    pub fn run(
        &mut self,
        plan: &Plan,
        ceiling: Band,
        goal: &[usize],
        effort: &mut Effort,
    ) -> Result<bool, Stopped> {
        let cells = self.walk.state.layout.peers.len();
        loop {
            let state = &self.walk.state;
            if state.open().is_empty() || !goal.is_empty() && goal.iter().all(|&cell| state.value(cell) != 0)
            {
                return Ok(true);
            }
            let step = self.walk.advance(ceiling);
            let band = step.as_ref().map_or(ceiling, |step| step.technique.band());
            if band > Band::Easy {
                effort.spend(cells << (2 * (band.index() - 2)))?;
            }
            match step {
                Some(step) if !plan.target.forbids(step.technique) => self.steps.push(step),
                _ => return Ok(false),
            }
        }
    }

    /// What each position may still hold.
    pub fn options(&self) -> Vec<Digits> {
        (0..self.walk.state.layout.peers.len()).map(|cell| self.walk.state.options(cell)).collect()
    }

    /// The candidates in the empty cells, which tells how far the solve is from its end.
    pub fn candidates_left(&self) -> usize {
        let state = &self.walk.state;
        state.open().iter().map(|cell| state.candidates(cell).len()).sum()
    }

    pub fn route(self) -> Route {
        Route::of(self.walk.state.layout, self.steps)
    }
}
