//! The solve of a puzzle with fog, in stages: each lasts while the light stays the same, and knows only its view.

use std::{cmp::Reverse, collections::BTreeSet};

use ninefold_solver::{
    limits::{Stopped, Watch},
    search::{Query, Solver},
};

use super::View;
use crate::{
    document::{Document, Light},
    explain::{Example, Narrator},
    grid::Digits,
    logic::{Band, Candidate, Reason, Route, Search, State, Step, Technique, Topology, Walk},
    model::Model,
};

/// The node limit of each search for a second digit that a cell might hold. Past it, the cell counts as unsettled.
/// Set by hand.
const MOST_NODES: u64 = 20_000;

/// A view, compiled for the logic.
pub(crate) struct Stage {
    view: View,
    model: Model,
    topology: Topology,
    hides_nothing: bool,
}

impl Stage {
    pub fn of(document: &Document, light: &Light) -> Option<Self> {
        let view = View::of(document, light).ok()?;
        let model = view.document.model();
        Some(Self {
            topology: Topology::new(&document.board, &model),
            view,
            model,
            hides_nothing: light.is_whole(),
        })
    }

    /// The position with nothing entered.
    pub fn start(&self) -> State<'_> {
        let givens: Vec<_> =
            self.view.document.givens.entries().iter().map(|given| given.unwrap_or(0)).collect();
        State::new(&self.topology, &givens).within(&self.model.domains)
    }

    pub fn document(&self) -> &Document {
        &self.view.document
    }

    /// Makes a step name the puzzle's rules, in place of the view's.
    pub fn restate(&self, step: &mut crate::explain::Step) {
        step.rules =
            BTreeSet::from_iter(step.rules.iter().map(|&rule| self.view.origins[rule])).into_iter().collect();
    }

    /// Whether a technique holds in a view, which has many solutions.
    pub fn allows(technique: Technique) -> bool {
        !technique.assumes_uniqueness() && Some(technique) != Technique::coded("TRL")
    }

    /// The steps up to a digit for which `is_last` holds, or else until the view settles no more. A `walk` must start
    /// from this stage's [`start`](Self::start).
    pub fn route(
        &self,
        (walk, solution): (Walk, &[u8]),
        ceiling: Band,
        watch: &Watch,
        mut is_last: impl FnMut(Candidate) -> bool,
    ) -> Result<Route, Stopped> {
        let banned: Vec<_> = Technique::all().filter(|&technique| !Self::allows(technique)).collect();
        let (mut walk, mut steps, mut settled) = (walk.without(&banned), Vec::new(), None);
        loop {
            watch.spend(0)?;
            let mut step = walk.advance(ceiling.min(Band::Hard));
            if step.is_none() && ceiling > Band::Hard {
                // The costly techniques are spared where the solver shows that they would find no digit.
                if settled.is_none() {
                    settled = self.settled_cell(&walk.state, solution, watch)?;
                }
                step = settled.and_then(|cell| {
                    walk.advance(ceiling).or_else(|| trial(&mut walk.state, cell, solution, ceiling))
                });
            }
            let Some(step) = step else { break };
            let placement = step.placement;
            steps.push(step);
            settled = settled.filter(|_| placement.is_none());
            if placement.is_some_and(&mut is_last) {
                break;
            }
        }
        steps.truncate(steps.iter().rposition(|step| step.placement.is_some()).map_or(0, |last| last + 1));
        Ok(Route::of(&self.topology, steps))
    }

    /// An empty cell that has the same digit in every solution of the view.
    fn settled_cell(&self, state: &State, solution: &[u8], watch: &Watch) -> Result<Option<usize>, Stopped> {
        let (mut solver, mut domains) = (Solver::new(&self.model, watch)?, self.model.domains.clone());
        for cell in (0..solution.len()).filter(|&cell| !self.topology.board.is_hole(cell)) {
            domains[cell] = state.options(cell);
        }
        let mut unsure: Vec<_> = state.open().iter().collect();
        unsure.sort_by_key(|&cell| Reverse(state.candidates(cell).len()));
        let mut query = Query::up_to(1);
        query.max_nodes = (!self.hides_nothing).then_some(MOST_NODES);
        while let Some(cell) = unsure.pop() {
            let mut others = domains.clone();
            others[cell] -= Digits::only(solution[cell]);
            let found = solver.search(&others, &query, watch);
            watch.spend(0)?;
            match found.solutions.first() {
                Some(other) => unsure.retain(|&cell| other[cell] == solution[cell]),
                None if !found.stopped => return Ok(Some(cell)),
                None => {}
            }
        }
        Ok(None)
    }
}

/// Leaves a settled cell its digit, on the solver's word.
fn trial(state: &mut State, cell: usize, solution: &[u8], ceiling: Band) -> Option<Step> {
    let technique = Technique::coded("TRL").filter(|trial| trial.band() <= ceiling)?;
    let step =
        Step { technique, ..Search::first(solution).step(Reason::Trial { shortest: None, branches: None }) };
    let step = step.removing_from(cell, state.candidates(cell) - Digits::only(solution[cell]));
    state.apply(&step);
    Some(step).filter(|step| !step.eliminations.is_empty())
}

/// A solve by what is lit, as far as it goes.
pub(crate) struct Unveiling {
    /// Its steps serve for their techniques and conclusions. Their reasons belong to the stages.
    pub route: Route,
    /// The light, and the digits by position, at its end.
    pub light: Light,
    pub grid: Vec<u8>,
    /// Each with the steps made in it, and the number of those made before.
    stages: Vec<(Stage, Route, usize)>,
    is_solved: bool,
}

impl Unveiling {
    /// `solution` has a digit for each position, and must be the only one.
    pub fn find(document: &Document, solution: &[u8], ceiling: Band, watch: &Watch) -> Result<Self, Stopped> {
        let (board, mut entered) = (&document.board, BTreeSet::new());
        let mut solve = Self {
            route: Route { steps: Vec::new() },
            light: Light::at_start(document),
            grid: vec![0; solution.len()],
            stages: Vec::new(),
            is_solved: false,
        };
        while let Some(stage) = Stage::of(document, &solve.light) {
            let (mut state, mut light) = (after(&stage, &solve.route.steps), solve.light.clone());
            let route =
                stage.route((Walk::new(state.clone(), solution), solution), ceiling, watch, |placed| {
                    entered.insert(board.cell_at(placed.cell));
                    light = Light::after(document, &entered);
                    light != solve.light
                })?;
            route.steps.iter().for_each(|step| state.apply(step));
            solve.grid = (0..solution.len()).map(|cell| state.value(cell)).collect();
            solve.is_solved = state.open().is_empty();
            let before = solve.route.steps.len();
            for mut step in route.steps.iter().cloned() {
                // A hidden variable's number holds within one stage.
                step.eliminations.retain(|removed| removed.cell < solution.len());
                solve.route.steps.push(step);
            }
            solve.stages.push((stage, route, before));
            if std::mem::replace(&mut solve.light, light) == solve.light || solve.is_solved {
                break;
            }
        }
        Ok(solve)
    }

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// The steps in words, each with the position before it.
    pub fn told(&self) -> Vec<Example> {
        let (mut told, mut last) = (Vec::<Example>::new(), None);
        for (stage, route, before) in &self.stages {
            let narrator = Narrator::new(stage.document(), after(stage, &self.route.steps[..*before]));
            let narrator =
                narrator.following(told.iter().map(|example| &example.step)).recalling(last.take());
            let mut examples = last.insert(narrator).illustrate(&route.steps);
            examples.iter_mut().for_each(|example| stage.restate(&mut example.step));
            told.extend(examples);
        }
        told
    }
}

fn after<'a>(stage: &'a Stage, steps: &[Step]) -> State<'a> {
    let mut state = stage.start();
    steps.iter().for_each(|step| state.apply(step));
    state
}
