//! Fog over a finished puzzle: each reveal is the least that lets the solve go on.

use ninefold_solver::limits::Stopped;

use super::Setter;
use crate::{
    document::Document,
    fog::Unveiling,
    generate::gap,
    grid::{Cell, usual_box},
    rules::{Fog, Rule},
};

/// No more than so many cells in nine show at the start.
const MOST_NINTHS_LIT: usize = 6;

impl Setter<'_> {
    /// The puzzle under its fog, if it still meets the request then.
    pub(super) fn under_fog(
        &mut self,
        mut puzzle: Document,
        solution: &[u8],
    ) -> Result<Option<Document>, Stopped> {
        let (solve, lit) = if self.plan.lays_fog {
            self.lay_fog(&mut puzzle, solution)?
        } else {
            (self.give_in_the_light(&mut puzzle, solution)?, 0)
        };
        let givens = puzzle.board.cells().filter(|&cell| puzzle.givens.digit(cell).is_some()).count();
        let is_met = solve.is_solved()
            && 9 * lit <= MOST_NINTHS_LIT * self.plan.cells()
            && gap::of_steps(&self.plan.target, &solve.route.steps)
                .or(gap::of_givens(self.plan, givens))
                .is_none();
        Ok(is_met.then_some(puzzle))
    }

    fn unveil(&mut self, puzzle: &Document, solution: &[u8]) -> Result<Unveiling, Stopped> {
        self.effort.spend(150 * solution.len())?;
        Unveiling::find(puzzle, solution, self.ceiling, self.effort.watch)
    }

    /// Wherever the solve stalls, its last digit lights a set of boxes from which none can be spared.
    fn lay_fog(&mut self, puzzle: &mut Document, solution: &[u8]) -> Result<(Unveiling, usize), Stopped> {
        let (height, width) = usual_box(puzzle.board.digits().into());
        let box_of =
            |cell: &Cell| (usize::from(cell.row() - 1) / height, usize::from(cell.col() - 1) / width);
        let mut cells: Vec<Cell> = puzzle.board.cells().collect();
        cells.sort_by_key(box_of);
        let mut dark: Vec<&[Cell]> = cells.chunk_by(|one, other| box_of(one) == box_of(other)).collect();
        let (at, mut reveals) = (puzzle.rules.len(), Vec::<[Vec<Cell>; 2]>::new());
        let (mut last, mut placed) = (Vec::new(), 0);
        loop {
            self.random.shuffle(&mut dark);
            let mut solve_with = |setter: &mut Self, light: &[&[Cell]]| {
                let mut all = reveals.iter().cloned().chain([[last.clone(), light.concat()]]);
                let lit = all.next().map(|[_, lit]| lit).unwrap_or_default();
                // Without any trigger, digits would light the cells around them.
                let mut triggers: Vec<_> = all.collect();
                if triggers.is_empty() {
                    triggers.push([cells.clone(), lit.clone()]);
                }
                puzzle.rules.truncate(at);
                puzzle.rules.push(Rule::Fog(Fog::new(lit, triggers)));
                setter.unveil(puzzle, solution)
            };
            let digits_of = |solve: &Unveiling| {
                Vec::from_iter(solve.route.steps.iter().filter_map(|step| step.placement))
            };
            let mut light = std::mem::take(&mut dark);
            for spared in (0..light.len()).rev() {
                let cells = light.remove(spared);
                match !light.is_empty() && digits_of(&solve_with(self, &light)?).len() > placed {
                    true => dark.push(cells),
                    false => light.insert(spared, cells),
                }
            }
            let solve = solve_with(self, &light)?;
            let digits = digits_of(&solve);
            reveals.push([last, crate::rules::shape::sorted(&light.concat())]);
            let lit = reveals[0][1].len();
            let is_over = dark.is_empty() || solve.is_solved() || 9 * lit > MOST_NINTHS_LIT * cells.len();
            let Some(digit) = digits.last().filter(|_| !is_over) else { return Ok((solve, lit)) };
            (last, placed) = (vec![puzzle.board.cell_at(digit.cell)], digits.len());
        }
    }

    /// Under a fog that the request states, gives a lit cell wherever the solve stalls.
    fn give_in_the_light(&mut self, puzzle: &mut Document, solution: &[u8]) -> Result<Unveiling, Stopped> {
        loop {
            let (solve, board) = (self.unveil(puzzle, solution)?, &self.plan.base.board);
            let is_open = |at: usize| solve.grid[at] == 0 && solve.light.shows(board.cell_at(at));
            let orbits: Vec<_> = self.plan.givens.orbits.iter().filter(|orbit| is_open(orbit[0])).collect();
            let Some(orbit) = self.random.pick(&orbits).filter(|_| !solve.is_solved()) else {
                return Ok(solve);
            };
            let given = |at: usize| puzzle.givens.entries()[at].unwrap_or(0);
            puzzle.givens = board.fill(|at| if orbit.contains(&at) { solution[at] } else { given(at) });
        }
    }
}
