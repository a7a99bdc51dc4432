//! The solve of a puzzle with fog, in stages: each lasts while the light stays the same, and knows only its view.

use std::{cmp::Reverse, collections::BTreeSet};

use ninefold_solver::{
    limits::{Stopped, Watch},
    search::{Query, Solver},
};

use super::{Light, View, tracing::Stall};
use crate::{
    document::Document,
    explain::{Example, Narrator, tracing},
    grid::{Cell, Digits},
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
    pub fn of(document: &Document, light: &Light, traced: &[usize]) -> Option<Self> {
        let view = View::of(document, light, traced).ok()?;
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

    /// The position after steps of earlier stages.
    pub(super) fn after(&self, steps: &[Step]) -> State<'_> {
        let mut state = self.start();
        steps.iter().for_each(|step| state.apply(step));
        state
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
    pub(super) fn settled_cell(
        &self,
        state: &State,
        solution: &[u8],
        watch: &Watch,
    ) -> Result<Option<usize>, Stopped> {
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

/// A stage, with the steps made in it.
struct Passage {
    stage: Stage,
    route: Route,
    /// The number of steps made before.
    before: usize,
    /// What it says first, if it begins by tracing rules.
    preface: String,
}

/// A solve by what is lit, as far as it goes.
pub(crate) struct Unveiling {
    /// Its steps serve for their techniques and conclusions. Their reasons belong to the stages.
    pub route: Route,
    /// The light, and the digits by position, at its end.
    pub light: Light,
    pub grid: Vec<u8>,
    /// The rules that it took on trust from under the fog.
    pub traced: Vec<usize>,
    passages: Vec<Passage>,
    entered: BTreeSet<Cell>,
    is_solved: bool,
}

impl Unveiling {
    /// `solution` has a digit for each position, and must be the only one.
    pub fn find(document: &Document, solution: &[u8], ceiling: Band, watch: &Watch) -> Result<Self, Stopped> {
        let mut solve = Self {
            route: Route { steps: Vec::new() },
            light: Light::at_start(document),
            grid: vec![0; solution.len()],
            traced: Vec::new(),
            passages: Vec::new(),
            entered: BTreeSet::new(),
            is_solved: false,
        };
        solve.go_on((document, solution), ceiling, String::new(), watch)?;
        Ok(solve)
    }

    /// With every technique, and [tracing](super::tracing) rules wherever it stalls.
    pub fn with_tracing(document: &Document, solution: &[u8], watch: &Watch) -> Result<Self, Stopped> {
        let mut solve = Self::find(document, solution, Band::Extreme, watch)?;
        while !solve.is_solved {
            let Self { light, traced, route, .. } = &solve;
            let rules =
                Stall { document, solution, light, traced, steps: &route.steps }.rules_to_trace(watch)?;
            if rules.is_empty() {
                break;
            }
            let preface = tracing(document, &rules, |cell| light.shows(cell));
            solve.traced.extend(rules);
            solve.go_on((document, solution), Band::Extreme, preface, watch)?;
        }
        solve.traced.sort_unstable();
        Ok(solve)
    }

    /// Adds stages until one ends in the light with which it began.
    fn go_on(
        &mut self,
        (document, solution): (&Document, &[u8]),
        ceiling: Band,
        mut preface: String,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        while let Some(stage) = Stage::of(document, &self.light, &self.traced) {
            let (mut state, mut light) = (stage.after(&self.route.steps), self.light.clone());
            let route =
                stage.route((Walk::new(state.clone(), solution), solution), ceiling, watch, |placed| {
                    self.entered.insert(document.board.cell_at(placed.cell));
                    light = Light::after(document, &self.entered);
                    light != self.light
                })?;
            route.steps.iter().for_each(|step| state.apply(step));
            self.grid = (0..solution.len()).map(|cell| state.value(cell)).collect();
            self.is_solved = state.open().is_empty();
            let before = self.route.steps.len();
            for mut step in route.steps.iter().cloned() {
                // A hidden variable's number holds within one stage.
                step.eliminations.retain(|removed| removed.cell < solution.len());
                self.route.steps.push(step);
            }
            self.passages.push(Passage { stage, route, before, preface: std::mem::take(&mut preface) });
            if std::mem::replace(&mut self.light, light) == self.light || self.is_solved {
                break;
            }
        }
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// The steps in words, each with the position before it.
    pub fn told(&self) -> Vec<Example> {
        let (mut told, mut last) = (Vec::<Example>::new(), None);
        for Passage { stage, route, before, preface } in &self.passages {
            let narrator = Narrator::new(stage.document(), stage.after(&self.route.steps[..*before]))
                .opening_with(preface);
            let narrator =
                narrator.following(told.iter().map(|example| &example.step)).recalling(last.take());
            let mut examples = last.insert(narrator).illustrate(&route.steps);
            examples.iter_mut().for_each(|example| stage.restate(&mut example.step));
            told.extend(examples);
        }
        told
    }
}
