//! Killer cages: the first tiling, and a local search that re-tiles a few cages where the solve is stuck or too
//! easy.

use std::cmp::Reverse;

use ninefold_solver::limits::Stopped;

use super::{
    Setter,
    draft::{Clue, Draft, Source},
    oracle::{Oracle, Rating, Techniques},
};
use crate::{
    generate::{
        clues::{Tiling, rule_on},
        gap,
        gap::Miss,
    },
    grid::{Board, Cell, Digits},
    logic::{Band, Route},
    rules::Footprint,
};

// The values here were set by hand. More proposals and more patience give more killers without givens, and
// take longer.

/// The re-tilings proposed for one spot. The one that eliminates the most candidates is tried.
const PROPOSALS: usize = 16;
/// The same for cuts into larger cages, which make a puzzle harder.
const COARSE_PROPOSALS: usize = 6;
/// A board with more cells is made harder one part of this size at a time.
const CELLS_TO_HARDEN: usize = 81;
/// Cuts in a row that bring the solve no further, before givens take over.
const PATIENCE: usize = 25;
/// Coarser cuts in a row that make the solve no harder, before giving up on this part.
const PATIENCE_TO_HARDEN: usize = 60;
/// In each round, one spot is re-tiled for every so many empty cells.
const OPEN_CELLS_PER_CUT: usize = 70;

impl Setter<'_> {
    pub(super) fn tiler(&self) -> Option<usize> {
        self.plan.templates.iter().position(|template| template.tiles_cages())
    }

    /// Whether the cages should do without givens, though the request would allow some.
    pub(super) fn wants_no_givens(&self) -> bool {
        let covers_all = |index: usize| self.plan.templates[index].area.len() == self.plan.cells();
        self.tiler().is_some_and(covers_all)
            && self.plan.givens.span().least == 0
            && self.ceiling > Band::VeryEasy
            && self.plan.base.board.digits() <= 9
    }

    fn easiness(&self) -> usize {
        let others =
            self.plan.templates.iter().filter(|other| other.recipe.footprint != Footprint::Piece).count() - 1;
        let band = if self.wants_no_givens() { self.first_ceiling() } else { self.ceiling };
        Band::Hard.index().saturating_sub(band.index() + others)
    }

    /// The band that cages are cut to before they are hardened. A hard technique that fails on a large open
    /// board costs too much to try after every cut.
    fn first_ceiling(&self) -> Band {
        if self.plan.cells() <= CELLS_TO_HARDEN || self.ceiling < Band::Hard {
            self.ceiling
        } else if self.wants_no_givens() {
            Band::Easy
        } else {
            Band::Medium
        }
    }

    fn tiling<'a>(&self, draft: &'a Draft, index: usize, easiness: usize) -> Tiling<'a>
    where
        Self: 'a,
    {
        let cages = draft.clues.iter().filter(|clue| clue.source == Source::Template(index));
        let orbits = cages.map(|clue| clue.cells.clone()).collect();
        Tiling {
            template: &self.plan.templates[index],
            board: &self.plan.base.board,
            solution: &draft.solution,
            bare: Vec::new(),
            orbits,
            easiness,
        }
    }

    fn adopt(&mut self, draft: &mut Draft, index: usize, orbits: Vec<Vec<Vec<Cell>>>) {
        let (template, board) = (&self.plan.templates[index], &self.plan.base.board);
        draft.clues.retain(|clue| clue.source != Source::Template(index));
        for cells in orbits {
            let rules = cells
                .iter()
                .filter_map(|cage| rule_on(template, cage, board, &draft.solution, &mut self.random));
            draft.clues.push(Clue { source: Source::Template(index), rules: rules.collect(), cells });
        }
    }

    /// Covers what the other cages leave of the template's area.
    pub(super) fn tile(&mut self, draft: &mut Draft, index: usize) -> Result<bool, Stopped> {
        let occupancy = draft.occupancy(self.plan);
        let mut tiling = self.tiling(draft, index, self.easiness());
        tiling
            .bare
            .extend(tiling.template.area.iter().filter(|&&cell| occupancy.is_free(cell, Footprint::Blob)));
        self.effort.spend(10 * tiling.bare.len())?;
        let is_covered = tiling.fill(&mut self.random);
        let orbits = tiling.orbits;
        self.adopt(draft, index, orbits);
        Ok(is_covered)
    }

    /// Re-tiles the cages around one of `spots` into fewer cages, with sums that allow more combinations.
    pub(super) fn coarsen(&mut self, draft: &mut Draft, index: usize, spots: &[Cell]) {
        let before = self.tiling(draft, index, 0);
        let proposals = (0..COARSE_PROPOSALS).filter_map(|_| {
            let (mut tiling, cell) = (before.clone(), *self.random.pick(spots)?);
            tiling.lift(cell);
            (0..2).for_each(|_| tiling.lift_beside(cell, &mut self.random));
            tiling.fill(&mut self.random).then_some(tiling.orbits)
        });
        let coarseness = |orbits: &Vec<Vec<Vec<Cell>>>| {
            let cages = orbits.iter().flatten();
            (Reverse(cages.clone().count()), cages.map(|cage| before.slack(cage)).sum::<usize>())
        };
        if let Some(orbits) = proposals.max_by_key(coarseness) {
            self.adopt(draft, index, orbits);
        }
    }

    /// Coarsens the cages of a draft that is too easy, keeping each change that leaves it solvable and no easier.
    /// On a large board it keeps to one corner, which gets least help from the rest. One hard part sets the band.
    fn harden(
        &mut self,
        oracle: &mut Oracle,
        draft: &mut Draft,
        index: usize,
        route: &Route,
    ) -> Result<(), Stopped> {
        let target = &self.plan.target;
        let mut spots = self.plan.templates[index].area.clone();
        let Some(&start) = self.random.pick(&spots) else { return Ok(()) };
        let way = |from: Cell, to: Cell| <[_; 2]>::from(from.step_to(to)).map(|steps| steps.abs());
        let corner = spots.iter().copied().max_by_key(|&cell| way(start, cell)[0] + way(start, cell)[1]);
        spots.sort_by_key(|&cell| way(corner.unwrap_or(start), cell).into_iter().max());
        spots.truncate(CELLS_TO_HARDEN);
        let (mut shortfall, mut cuts, mut idle) = (gap::of_steps(target, &route.steps), 2, 0);
        while matches!(shortfall, Some((Miss::TooEasy, _))) && idle < PATIENCE_TO_HARDEN {
            let mut next = draft.clone();
            (0..cuts).for_each(|_| self.coarsen(&mut next, index, &spots));
            let mut next_oracle = self.oracle(&next)?;
            self.effort.spend(20 * COARSE_PROPOSALS * cuts)?;
            idle += 1;
            let Rating::Solved(route) = self.rate(&mut next_oracle, &next, self.quick_techniques())? else {
                cuts = 1;
                continue;
            };
            let reached = gap::of_steps(target, &route.steps);
            cuts = (cuts + 1).min(3);
            if reached < shortfall {
                idle = 0;
            }
            // Coarser cages lead the right way even where the count of hard steps dips.
            if reached.is_none_or(|(miss, _)| miss <= Miss::TooEasy) {
                (*draft, *oracle, shortfall) = (next, next_oracle, reached.min(shortfall));
            }
        }
        Ok(())
    }

    /// Cuts cages anew where the solve is stuck, for as long as that takes it further. If it then
    /// finishes too easily, coarsens them again. Says whether it finishes.
    pub(super) fn recut(
        &mut self,
        oracle: &mut Oracle,
        draft: &mut Draft,
        index: usize,
    ) -> Result<bool, Stopped> {
        let techniques = Techniques { ceiling: self.first_ceiling(), ..self.quick_techniques() };
        let mut rating = self.rate(oracle, draft, techniques)?;
        let mut idle = 0;
        while let Rating::Stuck(domains, left) = &rating
            && idle < PATIENCE
        {
            let board = &self.plan.base.board;
            let area = self.plan.templates[index].area.iter().copied();
            let open: Vec<Cell> = area.filter(|&cell| domains[board.position(cell)].len() > 1).collect();
            let mut next = draft.clone();
            for _ in 0..open.len().div_ceil(OPEN_CELLS_PER_CUT) {
                self.cut_for_progress(&mut next, index, &open, domains)?;
            }
            let mut next_oracle = self.oracle(&next)?;
            let next_rating = self.rate(&mut next_oracle, &next, techniques)?;
            idle += 1;
            if !matches!(next_rating, Rating::Stuck(_, next_left) if next_left >= *left) {
                (*draft, *oracle, rating, idle) = (next, next_oracle, next_rating, 0);
            }
        }
        let Rating::Solved(route) = rating else { return Ok(false) };
        self.harden(oracle, draft, index, &route).map(|()| true)
    }

    fn cut_for_progress(
        &mut self,
        draft: &mut Draft,
        index: usize,
        open: &[Cell],
        domains: &[Digits],
    ) -> Result<(), Stopped> {
        self.effort.spend(20 * PROPOSALS)?;
        let before = self.tiling(draft, index, self.easiness() + 1);
        let proposals = (0..PROPOSALS).filter_map(|_| {
            let (mut tiling, cell) = (before.clone(), *self.random.pick(open)?);
            tiling.lift(cell);
            (0..self.random.below(3)).for_each(|_| tiling.lift_beside(cell, &mut self.random));
            tiling.fill(&mut self.random).then_some(tiling.orbits)
        });
        let worth = |orbits: &Vec<Vec<Vec<Cell>>>| {
            let new = orbits.iter().rev().take_while(|orbit| !before.orbits.contains(orbit));
            let gain: usize = new
                .clone()
                .flatten()
                .map(|cage| eliminations(cage, before.board, before.solution, domains))
                .sum();
            // Divided by the number of cages replaced, since the solve so far may have relied on them.
            let kept = orbits.len() - new.count();
            100 * gain / (1 + before.orbits.len() - kept.min(before.orbits.len()))
        };
        if let Some(orbits) = proposals.max_by_key(worth) {
            self.adopt(draft, index, orbits);
        }
        Ok(())
    }
}

/// The candidates that a cage's sum would remove, each counting more in a cell that has few. Cages with more
/// than three empty cells count for nothing.
fn eliminations(cage: &[Cell], board: &Board, solution: &[u8], domains: &[Digits]) -> usize {
    let open: Vec<usize> =
        cage.iter().map(|&cell| board.position(cell)).filter(|&at| domains[at].len() > 1).collect();
    if open.len() > 3 {
        return 0;
    }
    let before: Vec<Digits> = open.iter().map(|&at| domains[at]).collect();
    let mut after = vec![Digits::NONE; open.len()];
    support(&before, open.iter().map(|&at| solution[at]).sum(), Digits::NONE, &mut after);
    before.iter().zip(&after).map(|(before, after)| 12 * before.len() / after.len().max(1) - 12).sum()
}

/// Adds to `used` each digit that has support: it occurs in some assignment of different digits that adds up to
/// `sum`.
fn support(domains: &[Digits], sum: u8, taken: Digits, used: &mut [Digits]) -> bool {
    let Some((&first, rest)) = domains.split_first() else { return sum == 0 };
    let fitting = (first - taken).iter().filter(|&digit| digit <= sum);
    let digits: Digits = fitting
        .filter(|&digit| support(rest, sum - digit, taken | Digits::only(digit), &mut used[1..]))
        .collect();
    used[0] |= digits;
    !digits.is_empty()
}
