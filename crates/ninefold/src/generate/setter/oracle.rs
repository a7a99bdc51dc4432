//! The setter's tests of a draft: whether it is unique, by the solver, and how hard, by the logic.

use ninefold_solver::{
    limits::Stopped,
    search::{Query, Solver},
};

use super::{Setter, draft::Draft};
use crate::{
    generate::{
        effort::Effort,
        gap,
        gap::Miss,
        rating::{Rater, Solve},
    },
    grid::Digits,
    logic::{Band, Route, Technique},
    model::Model,
};

/// A proof of uniqueness that takes more nodes than this is taken to be beyond logic too. Set by hand: a
/// higher bound loses fewer hard puzzles, and spends longer on hopeless ones.
const MOST_NODES: u64 = 3000;
/// What a search node is charged against the bound on effort. An estimate, set by hand.
const UNITS_PER_NODE: usize = 4;

pub(super) struct Oracle {
    pub rater: Rater,
    /// Compiled on first use, since easy bands need no search.
    solver: Option<Solver>,
}

pub(super) enum Rating {
    Solved(Route),
    /// The domains where the logic stops, and the number of candidates in the empty cells.
    Stuck(Vec<Digits>, usize),
}

/// Whether `domains` hold one solution. `None` if the search gave up.
fn is_unique(
    solver: &mut Option<Solver>,
    model: &Model,
    domains: &[Digits],
    nodes: u64,
    effort: &mut Effort,
) -> Result<Option<bool>, Stopped> {
    let solver = match solver {
        Some(solver) => solver,
        None => solver.insert(Solver::new(model, effort.watch)?),
    };
    let mut query = Query::up_to(2);
    // A node costs more on a large board, and more still with hidden variables.
    query.max_nodes = Some(nodes / (domains.len() + 8 * model.hidden.len()).div_ceil(128) as u64);
    let found = solver.search(domains, &query, effort.watch);
    effort.spend(domains.len() + UNITS_PER_NODE * found.nodes as usize * domains.len().div_ceil(128))?;
    Ok((!found.stopped).then_some(found.count == 1))
}

/// The techniques that a solve may use.
#[derive(Clone, Copy)]
pub(super) struct Techniques<'a> {
    pub ceiling: Band,
    pub banned: &'a [Technique],
}

impl Setter<'_> {
    pub(super) fn oracle(&mut self, draft: &Draft) -> Result<Oracle, Stopped> {
        let rater = Rater::new(draft.document(self.plan));
        self.effort.spend(2 * rater.cost())?;
        Ok(Oracle { rater, solver: None })
    }

    /// The hardest band that costs less than a search for a second solution. That search is slow with hidden values.
    pub(super) fn cheap_band(&self) -> Band {
        if self.plan.has_hidden() || self.plan.base.board.digits() > 12 { Band::Medium } else { Band::Easy }
    }

    /// Solves towards `goal`. Techniques above the cheap band are costly, so they run only once the solver has proved
    /// uniqueness, unless the logic is to.
    fn solve<'a>(
        &mut self,
        oracle: &'a mut Oracle,
        draft: &'a Draft,
        goal: &[usize],
        techniques: Techniques<'a>,
    ) -> Result<(Solve<'a>, bool), Stopped> {
        let Oracle { rater, solver } = oracle;
        self.effort.spend(rater.cost())?;
        let mut solve = rater.start(&draft.givens, &draft.solution, techniques.banned);
        let first = techniques.ceiling.min(self.cheap_band());
        let mut is_done = solve.run(self.plan, first, goal, &mut self.effort)?;
        if !is_done
            && techniques.ceiling > first
            && (self.proves_by_logic
                || is_unique(solver, &rater.model, &solve.domains(), MOST_NODES, &mut self.effort)?
                    == Some(true))
        {
            is_done = solve.run(self.plan, techniques.ceiling, goal, &mut self.effort)?;
        }
        Ok((solve, is_done))
    }

    pub(super) fn rate(
        &mut self,
        oracle: &mut Oracle,
        draft: &Draft,
        techniques: Techniques,
    ) -> Result<Rating, Stopped> {
        let quick = Techniques { banned: self.skipped, ..techniques };
        if self.proves_by_logic
            && techniques.banned != quick.banned
            && let stuck @ Rating::Stuck(..) = self.rate(oracle, draft, quick)?
        {
            return Ok(stuck);
        }
        Ok(match self.solve(oracle, draft, &[], techniques)? {
            (solve, true) => Rating::Solved(solve.route()),
            (solve, false) => Rating::Stuck(solve.domains(), solve.candidates_left()),
        })
    }

    /// `None` if the draft is too hard. Otherwise the number of steps of the wanted band that it takes to fill the
    /// `goal` cells, or all cells if there is no goal. After a removal it is enough to fill the cells concerned,
    /// since the rest was solvable before.
    pub(super) fn holds(
        &mut self,
        oracle: &mut Oracle,
        draft: &Draft,
        goal: &[usize],
        techniques: Techniques,
    ) -> Result<Option<usize>, Stopped> {
        let target = &self.plan.target;
        if !target.has_caps() {
            let (solve, is_done) = self.solve(oracle, draft, goal, techniques)?;
            return Ok(is_done.then(|| solve.steps_from(target.floor().max(Band::Easy))));
        }
        let Rating::Solved(route) = self.rate(oracle, draft, techniques)? else { return Ok(None) };
        let mut shortfall = gap::of_steps(target, &route.steps);
        if target.difficulty.is_some() || target.minutes.is_some() {
            let card =
                oracle.rater.card(self.plan, &draft.givens, &draft.solution, &route, &mut self.effort)?;
            shortfall = shortfall.max(gap::of_card(self.plan, &card));
        }
        Ok((!matches!(shortfall, Some((Miss::TooHard, _)))).then_some(0))
    }

    /// Whether these givens are known to allow a second solution.
    pub(super) fn is_ambiguous(&mut self, oracle: &mut Oracle, givens: &[u8]) -> Result<bool, Stopped> {
        let model = &oracle.rater.model;
        let domains = model
            .domains
            .iter()
            .zip(givens)
            .map(|(&all, &given)| if given == 0 { all } else { Digits::only(given) });
        Ok(is_unique(
            &mut oracle.solver,
            model,
            &domains.collect::<Vec<_>>(),
            20 * MOST_NODES,
            &mut self.effort,
        )? == Some(false))
    }
}
