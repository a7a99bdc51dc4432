//! Rates any choice of givens under one set of rules, which is compiled once. The generator calls the logic only
//! here.

use ninefold_solver::limits::Stopped;

use super::{
    effort::Effort,
    gap::{self, Gap, Miss},
    plan::Plan,
};
use crate::{
    document::Document,
    grade::{Grade, Solved},
    grid::Digits,
    logic::{Band, Needs, Route, State, Step, Technique, Topology, Walk},
    model::Model,
    random::Random,
};

/// Shortening a solve stops at this share of givens, safely below what the card calls trivial.
const MOST_PERCENT_GIVEN: usize = 56;
/// About the most that one more given takes off the time. So many are added before it is measured again.
const PERCENT_PER_GIVEN: usize = 25;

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
        if shortfall.is_some() || plan.level.is_none() && !plan.needs_card(needs.band()) {
            return Ok(Gap::new(shortfall, Some(needs.band()), count));
        }
        match Route::find(&self.topology, givens, solution, ceiling) {
            Some(route) => self.judge(plan, (givens, solution), &route, effort),
            None => Ok(Gap::new(Some((Miss::Unsolved, 0)), None, count)),
        }
    }

    fn measure<T>(
        &self,
        (givens, solution): (&[u8], &[u8]),
        route: &Route,
        by: impl FnOnce(&Solved) -> T,
    ) -> T {
        let document =
            Document { givens: self.document.board.fill(|at| givens[at]), ..self.document.clone() };
        by(&Solved {
            document: &document,
            model: &document.model(),
            start: &self.state(givens),
            solution,
            route,
            told: None,
        })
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
        self.measure((givens, solution), route, |solved| solved.grade(&plan.checks, effort.watch))
    }

    /// By how many per cent the solve is too long for its level, or below 0 too short.
    fn excess_time(
        &self,
        plan: &Plan,
        puzzle: (&[u8], &[u8]),
        route: &Route,
        effort: &mut Effort,
    ) -> Result<isize, Stopped> {
        let Some(level) = &plan.level else { return Ok(0) };
        effort.spend(8 * self.document.board.positions())?;
        Ok(level.excess(self.measure(puzzle, route, |solved| solved.minutes())))
    }

    /// Judges a finished solve by all but its whole card, which costs far more.
    pub fn judge_route(
        &self,
        plan: &Plan,
        puzzle: (&[u8], &[u8]),
        route: &Route,
        effort: &mut Effort,
    ) -> Result<Gap, Stopped> {
        let count = puzzle.0.iter().filter(|&&digit| digit != 0).count();
        let shortfall = gap::of_steps(&plan.target, &route.steps).or(gap::of_givens(plan, count));
        let gap = Gap::new(shortfall, Some(route.band()), count);
        if shortfall.is_some() {
            return Ok(gap);
        }
        let excess = self.excess_time(plan, puzzle, route, effort)?;
        let weight = gap::of_time(plan, excess) + gap::of_flow(plan, route, &self.topology);
        Ok(Gap { is_long: excess > 0, is_short: excess < 0, ..gap.blemished(weight) })
    }

    /// Judges a finished solve.
    pub fn judge(
        &self,
        plan: &Plan,
        (givens, solution): (&[u8], &[u8]),
        route: &Route,
        effort: &mut Effort,
    ) -> Result<Gap, Stopped> {
        let gap = self.judge_route(plan, (givens, solution), route, effort)?;
        if gap.miss > Miss::Blemish || !plan.needs_card(route.band()) {
            return Ok(gap);
        }
        Ok(match gap::of_card(plan, &self.card(plan, givens, solution, route, effort)?) {
            Some((Miss::Blemish, weight)) => gap.blemished(weight),
            Some((miss, size)) => Gap { miss, size, ..gap },
            None => gap,
        })
    }

    /// Gives cells until the solve is short enough for its level, keeping only those that leave it its band.
    pub fn shorten(
        &self,
        plan: &Plan,
        (givens, solution): (&mut [u8], &[u8]),
        random: &mut Random,
        effort: &mut Effort,
    ) -> Result<(), Stopped> {
        let (ceiling, cells) = (plan.target.ceiling(), plan.cells());
        let mut orbits: Vec<_> = plan.givens.orbits.iter().filter(|orbit| givens[orbit[0]] == 0).collect();
        random.shuffle(&mut orbits);
        let (mut room, mut wanted) = (
            (cells * MOST_PERCENT_GIVEN / 100).saturating_sub(cells - self.state(givens).open().len()),
            1usize,
        );
        // A large board takes several at a time, or it would be solved hundreds of times.
        for chunk in orbits.chunks(cells.div_ceil(128)) {
            let added = || chunk.iter().copied().flatten();
            let Some(left) = room.checked_sub(added().count()) else { break };
            added().for_each(|&at| givens[at] = solution[at]);
            effort.spend(self.cost)?;
            let mut solve = self.start(givens, solution, &[]);
            let route = solve.run(plan, ceiling, &[], effort)?.then(|| solve.route());
            let Some(route) = route.filter(|route| gap::of_steps(&plan.target, &route.steps).is_none())
            else {
                added().for_each(|&at| givens[at] = 0);
                continue;
            };
            (room, wanted) = (left, wanted - 1);
            if wanted == 0 {
                match self.excess_time(plan, (givens, solution), &route, effort)? {
                    ..=0 => break,
                    excess => wanted = 1 + excess.unsigned_abs().min(100) / PERCENT_PER_GIVEN,
                }
            }
        }
        Ok(())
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
