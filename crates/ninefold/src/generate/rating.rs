//! Rates any choice of givens under one set of rules, which is compiled once. The generator calls the logic only
//! here.

use ninefold_solver::limits::Stopped;

use super::{
    effort::Effort,
    gap::{self, Gap, Miss, Shortfall},
    plan::Plan,
};
use crate::{
    document::Document,
    grade::{Grade, Solved},
    grid::Digits,
    logic::{Band, Needs, Route, State, Step, Technique, Topology, Walk},
    model::Model,
};

pub(super) struct Rater {
    /// It has no givens.
    pub document: Document,
    pub model: Model,
    pub topology: Topology,
    cost: usize,
}

/// A solve that can be taken further.
pub(super) struct Solve<'a> {
    pub walk: Walk<'a>,
    steps: Vec<Step>,
    cost: usize,
}

impl Rater {
    pub fn new(mut document: Document) -> Self {
        document.givens = document.board.fill(|_| 0);
        let model = document.model();
        let (topology, positions) = (Topology::new(&document.board, &model), model.domains.len());
        let of_constraints: usize =
            topology.constraints.iter().map(|constraint| constraint.cells.len().min(16).pow(2)).sum();
        Self { cost: (positions + of_constraints / 2) * positions.div_ceil(256), topology, model, document }
    }

    /// The units of effort that a pass of the easy techniques takes.
    pub fn cost(&self) -> usize {
        self.cost
    }

    fn state(&self, givens: &[u8]) -> State<'_> {
        State::new(&self.topology, givens).within(&self.model.domains)
    }

    pub fn start<'a>(&'a self, givens: &[u8], solution: &'a [u8], banned: &'a [Technique]) -> Solve<'a> {
        Solve {
            walk: Walk::new(self.state(givens), solution).without(banned),
            steps: Vec::new(),
            cost: self.cost,
        }
    }

    /// Judges a classic that is known to have one solution. It works out the route only if the band is right.
    pub fn judge_unique(
        &self,
        plan: &Plan,
        (givens, solution): (&[u8], &[u8]),
        ceiling: Band,
        effort: &mut Effort,
    ) -> Result<Gap, Stopped> {
        let count = givens.iter().filter(|&&digit| digit != 0).count();
        let needs = Needs::find(&self.topology, givens, solution, ceiling);
        effort.spend(cost_at(needs.map_or(ceiling, Needs::band), self.cost))?;
        let Some(needs) = needs else { return Ok(Gap::new(Some((Miss::Unsolved, 0)), None, count)) };
        let shortfall = gap::of_needs(&plan.target, needs).or(gap::of_givens(plan, count));
        if shortfall.is_some() || !plan.needs_card(needs.band()) {
            return Ok(Gap::new(shortfall, Some(needs.band()), count));
        }
        match Route::find(&self.topology, givens, solution, ceiling) {
            Some(route) => self.judge(plan, (givens, solution), &route, effort),
            None => Ok(Gap::new(Some((Miss::Unsolved, 0)), None, count)),
        }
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
            told: None,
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
        loop {
            let state = &self.walk.state;
            if state.open().is_empty() || !goal.is_empty() && goal.iter().all(|&cell| state.value(cell) != 0)
            {
                return Ok(true);
            }
            let step = self.walk.advance(ceiling);
            let band = step.as_ref().map_or(ceiling, |step| step.technique.band());
            if band > Band::Easy {
                effort.spend(cost_at(band, self.cost))?;
            }
            match step {
                Some(step) if !plan.target.forbids(step.technique) => self.steps.push(step),
                _ => return Ok(false),
            }
        }
    }

    /// The domain of each position.
    pub fn domains(&self) -> Vec<Digits> {
        (0..self.walk.state.topology.peers.len()).map(|cell| self.walk.state.options(cell)).collect()
    }

    /// The candidates in the empty cells, which tells how far the solve is from its end.
    pub fn candidates_left(&self) -> usize {
        let state = &self.walk.state;
        state.open().iter().map(|cell| state.candidates(cell).len()).sum()
    }

    pub fn steps_from(&self, band: Band) -> usize {
        self.steps.iter().filter(|step| step.technique.band() >= band).count()
    }

    pub fn route(self) -> Route {
        Route::of(self.walk.state.topology, self.steps)
    }
}

/// The effort charged for a search up to `band`. Each band above `Medium` is estimated at four times the one
/// before.
fn cost_at(band: Band, easy_cost: usize) -> usize {
    (2 * easy_cost) << (2 * band.index().saturating_sub(Band::Medium.index()))
}
