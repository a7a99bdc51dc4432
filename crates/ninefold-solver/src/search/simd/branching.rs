//! The branching heuristic on all lanes at once, as [`Scores::choose`] is on one board.
//!
//! It adds *focus*: a cell ranks higher the fewer ways are left to fill one of its sums. A long sum prunes only when it
//! is nearly full, so the search does best to finish one before it starts on the next.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    program::Program,
    sweep::Boards,
    vectors::{Row, Vectors},
};
use crate::{
    model::Position,
    propagate::bits::Mask,
    search::scores::{Guess, RANKS_PER_DOUBLING, Scores},
};

/// A cell's rating is divided by the square root of the ways to fill its tightest sum, up to this many doublings. The
/// fourth root does as well on published puzzles, and less well on half-built grids.
const MOST_FOCUS: u16 = 25 * RANKS_PER_DOUBLING;

#[derive(Default)]
pub(super) struct Branching {
    /// For each cell, its rank without the hot digit and with it.
    ranks: [Vec<u16>; 2],
    /// The best open cell of each lane, and the best that has a digit with two places in a house.
    open: Best,
    paired: Best,
    /// For each cell, what its sums add to its rank.
    focus: Vec<Row>,
    pub lacks_focus: bool,
}

#[derive(Default)]
struct Best {
    cell: Row,
    rating: Row,
}

impl Branching {
    /// Looks at the boards as their latest sweep left them.
    pub fn find(&mut self, level: Level, program: &Program, boards: &Boards, scores: &Scores) {
        dispatch!(level, simd => {
            scores.rank(&mut self.ranks);
            self.find_focus(Vectors { simd }, program, boards);
            self.rate(Vectors { simd }, program, boards, scores.hot_digit() as u16);
        });
    }

    #[inline(always)]
    fn find_focus<S: Simd>(&mut self, vectors: Vectors<S>, program: &Program, boards: &Boards) {
        self.focus.resize(program.cells, Row::default());
        if self.lacks_focus {
            return;
        }
        for &cell in program.addends.iter().flatten() {
            vectors.set(&mut self.focus, cell, vectors.splat(0));
        }
        for cells in program.addends.iter() {
            let mut ways = vectors.splat(0);
            for &cell in cells {
                ways += vectors.size_bits(vectors.get(&boards.rows, cell));
            }
            let focus = vectors.splat(MOST_FOCUS).saturating_sub(ways >> 1);
            for &cell in cells {
                let most = focus.max(vectors.get(&self.focus, cell));
                vectors.set(&mut self.focus, cell, most);
            }
        }
    }

    #[inline(always)]
    fn rate<S: Simd>(&mut self, vectors: Vectors<S>, program: &Program, boards: &Boards, hot_digit: u16) {
        let zero = vectors.splat(0);
        let [mut open, mut paired] = [(zero, zero); 2];
        let ranks = self.ranks[0].iter().zip(&self.ranks[1]);
        for (cell, ((row, groups), (&cold, &hot))) in
            (0..).zip(boards.rows.iter().zip(program.groups_of.iter()).zip(ranks))
        {
            let focus = vectors.get(&self.focus, cell);
            let (domain, cell, cold, hot) =
                (vectors.load(row), vectors.splat(cell), focus + cold, focus + hot);
            let size = vectors.size_bits(domain);
            let rating =
                vectors.when(size.simd_ne(0), (domain & hot_digit).simd_eq(0).select(cold, hot) - size);
            open = (rating.simd_gt(open.1).select(cell, open.0), rating.max(open.1));
            let mut digits = zero;
            for &group in groups {
                digits |= vectors.load(&boards.pairs[group as usize]) & domain;
            }
            let rating = vectors.when(digits.simd_ne(0), (digits & hot_digit).simd_eq(0).select(cold, hot));
            paired = (rating.simd_gt(paired.1).select(cell, paired.0), rating.max(paired.1));
        }
        for (best, (cell, rating)) in [(&mut self.open, open), (&mut self.paired, paired)] {
            vectors.store(cell, &mut best.cell);
            vectors.store(rating, &mut best.rating);
        }
    }

    /// The guess for a lane with a cell to fill. Its digits with two places are up to date only if it `has_stalled`.
    pub fn guess(
        &self,
        lane: usize,
        has_stalled: bool,
        program: &Program,
        boards: &Boards,
        scores: &mut Scores,
    ) -> Guess {
        let domain = |cell: Position| Mask::from(boards.rows[usize::from(cell)].0[lane]);
        let (open, paired) = (self.open.cell.0[lane], self.paired.cell.0[lane]);
        let prefers_pair = self.paired.rating.0[lane] >= self.open.rating.0[lane] + RANKS_PER_DOUBLING;
        if has_stalled && prefers_pair && domain(open).count_ones() > 2 {
            let pairs = |&group: &u32| Mask::from(boards.pairs[group as usize].0[lane]) & domain(paired);
            let groups = &program.groups_of[paired.into()];
            let digit = scores.hottest(groups.iter().fold(0, |digits, group| digits | pairs(group)));
            let houses = groups.iter().filter(|group| pairs(group) & digit != 0);
            let mut places = houses.flat_map(|&house| &program.groups[house as usize]);
            if let Some(&other) = places.find(|&&other| other != paired && domain(other) & digit != 0) {
                return Guess::between(paired, other, digit);
            }
        }
        scores.guess_in(open, domain(open))
    }
}
