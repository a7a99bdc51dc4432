//! Covers an area with cages in which the solution repeats no digit.

use super::placement::{blob, neighbours};
use crate::{
    generate::plan::Template,
    grid::{Board, Cell},
    random::Random,
};

/// A cage and its images under the template's symmetry.
pub(crate) type Orbit = Vec<Vec<Cell>>;

#[derive(Clone)]
pub(crate) struct Tiling<'a> {
    pub template: &'a Template,
    pub board: &'a Board,
    pub solution: &'a [u8],
    /// The cells that no cage covers yet.
    pub bare: Vec<Cell>,
    pub orbits: Vec<Orbit>,
    /// 0 for unbiased cages. Each higher value favours smaller cages and more extreme sums, which make a solve
    /// easier.
    pub easiness: usize,
}

/// The weights of cages of 1, 2, 3 … cells, for each `easiness` up to 3. Larger sizes take the last weight. Set by
/// hand.
const SIZE_WEIGHTS: [[usize; 6]; 4] =
    [[1, 20, 40, 28, 12, 4], [1, 36, 40, 18, 6, 2], [1, 56, 34, 9, 2, 1], [2, 72, 24, 4, 1, 1]];

impl Tiling<'_> {
    /// Takes out the cage on this cell, with its images.
    pub fn lift(&mut self, cell: Cell) {
        if let Some(at) = self.orbits.iter().position(|orbit| orbit.iter().any(|cage| cage.contains(&cell))) {
            self.bare.extend(self.orbits.remove(at).concat());
        }
    }

    /// Takes out the cage on a cell beside this one.
    pub fn lift_beside(&mut self, cell: Cell, random: &mut Random) {
        let covered: Vec<Cell> =
            neighbours(cell, self.board).filter(|cell| !self.bare.contains(cell)).collect();
        if let Some(&cell) = random.pick(&covered) {
            self.lift(cell);
        }
    }

    /// Covers the bare cells, those with the fewest bare neighbours first, and removes a cage that is in the way.
    /// Returns whether all are covered.
    pub fn fill(&mut self, random: &mut Random) -> bool {
        for _ in 0..20 + 8 * self.bare.len() {
            random.shuffle(&mut self.bare);
            let mut is_bare = vec![false; self.board.positions()];
            self.bare.iter().for_each(|&cell| is_bare[self.board.position(cell)] = true);
            let exits = |cell: Cell| {
                neighbours(cell, self.board).filter(|&next| is_bare[self.board.position(next)]).count()
            };
            let Some(start) = self.bare.iter().copied().min_by_key(|&cell| exits(cell)) else { return true };
            match self.cage_from(start, &is_bare, random) {
                Some(orbit) => {
                    self.bare.retain(|cell| orbit.iter().all(|cage| !cage.contains(cell)));
                    self.orbits.push(orbit);
                }
                None => self.lift_beside(start, random),
            }
        }
        self.bare.is_empty()
    }

    fn cage_from(&self, start: Cell, is_bare: &[bool], random: &mut Random) -> Option<Orbit> {
        let weights = SIZE_WEIGHTS[self.easiness.min(3)];
        let sizes = self.template.size.least..=self.template.size.most;
        let size =
            random.weighted(&sizes.map(|size| (size, weights[size.min(6) - 1])).collect::<Vec<_>>())?;
        let may_join = |cell: Cell, cage: &[Cell]| {
            is_bare[self.board.position(cell)]
                && cage.iter().all(|&other| self.digit(other) != self.digit(cell))
        };
        let is_sound = |orbit: &Orbit| {
            let is_cage = |cage: &Vec<Cell>| (0..cage.len()).all(|at| may_join(cage[at], &cage[..at]));
            self.template.size.contains(orbit[0].len())
                && orbit.iter().all(is_cage)
                && Cell::first_repeat(&orbit.concat()).is_none()
        };
        let sketches = (0..6 + self.easiness).map(|_| {
            let (symmetries, cage) =
                (&self.template.symmetries, blob(start, size, self.board, may_join, random));
            symmetries.orbit(&symmetries.merged(cage, self.board), self.board)
        });
        sketches
            .filter(is_sound)
            .take(1 + self.easiness)
            .min_by_key(|orbit| orbit.iter().map(|cage| self.slack(cage)).sum::<usize>())
    }

    fn digit(&self, cell: Cell) -> u8 {
        self.solution[self.board.position(cell)]
    }

    /// How far the cage's sum is from the least or the greatest possible. The further, the more combinations.
    pub fn slack(&self, cage: &[Cell]) -> usize {
        let above_least = cage.iter().map(|&cell| usize::from(self.digit(cell))).sum::<usize>()
            - cage.len() * (cage.len() + 1) / 2;
        above_least.min(cage.len() * (usize::from(self.board.digits()) - cage.len()) - above_least)
    }
}
