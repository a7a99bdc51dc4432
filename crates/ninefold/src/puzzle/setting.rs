//! Help with a puzzle that is still being set, and so may have many solutions.

use ninefold_solver::{
    limits::{Limits, Stopped, Watch},
    search::{Query, Solver},
};
use serde::Serialize;

use super::{
    Puzzle,
    explain::{Compiled, by_position},
};
use crate::{
    explain::{Narrator, Step},
    grid::{Cell, Digits, Grid},
    logic::{Band, Search, Technique},
    random::Random,
};

/// How many sets of givens are sought. By hand: more find a smaller set, later.
const TRIES: u64 = 6;
const MOST_OFFERED: usize = 3;

/// Where a solve by logic ends.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Attempt {
    /// The digits placed, givens included.
    grid: Grid,
    /// For each position, the candidates left.
    candidates: Vec<Vec<u8>>,
    /// The code of the hardest technique that was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest: Option<&'static str>,
    /// The easiest step above the level, in a puzzle with one solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Step>,
    /// False if the work allowed ran out, so that a patient person might get further.
    complete: bool,
}

#[derive(PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Given {
    cell: Cell,
    digit: u8,
}

impl Puzzle {
    /// Solves with the techniques up to `level` until none applies. `solution` is any solution: it only spares the
    /// finders work, and no step assumes uniqueness unless `is_unique`.
    pub(crate) fn attempt(
        &self,
        level: Band,
        (solution, is_unique): (&Grid, bool),
        watch: &Watch,
    ) -> Result<Attempt, Stopped> {
        let (compiled, solution, board) = (Compiled::of(self), by_position(solution), &self.document().board);
        let (mut state, mut search, mut hardest) = (compiled.start(self), Search::first(&solution), None);
        search.unique = is_unique;
        let known = Technique::all().filter(|technique| technique.band() <= level && !technique.is_trial());
        while !state.open().is_empty()
            && let Some(step) = search.easiest(known.clone(), &state)
        {
            watch.spend(0)?;
            hardest = hardest.max(Some(step.technique));
            state.apply(&step);
        }
        let harder = Technique::all().filter(|technique| technique.band() > level || technique.is_trial());
        let next = (is_unique && !state.open().is_empty())
            .then(|| {
                Search::first(&solution)
                    .for_hint(!state.topology.constrained.is_empty())
                    .easiest(harder, &state)
            })
            .flatten();
        Ok(Attempt {
            grid: board.fill(|cell| state.value(cell)),
            candidates: (0..board.positions())
                .map(|cell| board.range().digits_of(state.candidates(cell)).collect())
                .collect(),
            hardest: hardest.map(Technique::code),
            next: next.map(|step| Narrator::new(self.document(), state.clone()).word(&step)),
            complete: state.open().is_empty() || !search.is_exhausted(),
        })
    }

    /// A few sets of givens, the smallest first. Each leaves one solution, and has none to spare. That is the stored
    /// solution, if it is one. The puzzle must have a solution.
    pub(crate) fn givens_for_uniqueness(
        &self,
        seed: u64,
        limits: &Limits,
    ) -> Result<Vec<Vec<Given>>, Stopped> {
        let (watch, model, board) = (limits.start(), self.model(), &self.document().board);
        let cells = board.cells().map(|cell| board.position(cell)).collect();
        let mut pins =
            Pins { solver: Solver::new(&model, &watch)?, domains: &model.domains, cells, watch: &watch };
        let mut stored = self.stored_solution().map(by_position);
        if let Some(grid) = &stored
            && (pins.cells.iter().any(|&cell| grid[cell] == 0)
                || pins.solutions(grid, &pins.cells.clone())?.is_empty())
        {
            stored = None;
        }
        let (mut random, mut offers) = (Random::new(seed), Vec::new());
        for _ in 0..TRIES {
            let target = stored.clone().map_or_else(|| pins.random_solution(&mut random), Ok);
            let found = target.and_then(|target| Ok((pins.minimal(&target, &mut random)?, target)));
            let (chosen, target) = match found {
                Ok(found) => found,
                Err(stopped) if offers.is_empty() => return Err(stopped),
                Err(_) => break,
            };
            let grid = board.fill(|cell| target[cell]);
            let given = |cell| Some(Given { cell, digit: grid.digit(cell)? });
            let offer: Vec<_> = chosen.into_iter().filter_map(|cell| given(board.cell_at(cell))).collect();
            if !offers.contains(&offer) {
                offers.push(offer);
            }
        }
        offers.sort_by_key(Vec::len);
        offers.truncate(MOST_OFFERED);
        Ok(offers)
    }
}

/// Searches with some cells held to the digits of a grid. Cells are positions.
struct Pins<'a> {
    solver: Solver,
    domains: &'a [Digits],
    cells: Vec<usize>,
    watch: &'a Watch<'a>,
}

impl Pins<'_> {
    /// Up to two.
    fn solutions(&mut self, grid: &[u8], pinned: &[usize]) -> Result<Vec<Vec<u8>>, Stopped> {
        let mut domains = self.domains.to_vec();
        for &cell in pinned {
            if !domains[cell].contains(grid[cell]) {
                return Ok(Vec::new());
            }
            domains[cell] = Digits::only(grid[cell]);
        }
        let found = self.solver.search(&domains, &Query::up_to(2), self.watch);
        if found.stopped { Err(Stopped) } else { Ok(found.solutions) }
    }

    /// The solver's own first solution is too orderly to be a puzzle's, so random digits are pinned where they fit.
    fn random_solution(&mut self, random: &mut Random) -> Result<Vec<u8>, Stopped> {
        let (mut order, mut pinned) = (self.cells.clone(), Vec::new());
        random.shuffle(&mut order);
        let mut found = self.solutions(&[], &[])?;
        for cell in order {
            let [first, _] = &found[..] else { break };
            let mut grid = first.clone();
            grid[cell] = *random.pick(&self.domains[cell].iter().collect::<Vec<_>>()).unwrap_or(&grid[cell]);
            pinned.push(cell);
            match self.solutions(&grid, &pinned)? {
                none if none.is_empty() => _ = pinned.pop(),
                some => found = some,
            }
        }
        found.into_iter().next().ok_or(Stopped)
    }

    /// Pins a cell in which a rival differs until there is none, and then frees each cell that can be spared.
    fn minimal(&mut self, target: &[u8], random: &mut Random) -> Result<Vec<usize>, Stopped> {
        let mut pinned = Vec::new();
        loop {
            let rivals = self.solutions(target, &pinned)?;
            let differs = |&cell: &usize| rivals.iter().any(|rival| rival[cell] != target[cell]);
            let open: Vec<_> = self.cells.iter().copied().filter(differs).collect();
            let Some(&cell) = random.pick(&open) else { break };
            pinned.push(cell);
        }
        for cell in pinned.clone() {
            let others: Vec<_> = pinned.iter().copied().filter(|&other| other != cell).collect();
            if self.solutions(target, &others)?.len() == 1 {
                pinned = others;
            }
        }
        pinned.sort_unstable();
        Ok(pinned)
    }
}
