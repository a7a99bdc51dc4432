//! The branching heuristic on all lanes at once, as [`Scores::choose`] is on one board.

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

#[derive(Default)]
pub(super) struct Branching {
    /// For each cell, its rank without the hot digit and with it.
    ranks: [Vec<u16>; 2],
    /// The best open cell of each lane, and the best that has a digit with two places in a house.
    open: Best,
    paired: Best,
    /// The [`freedom`](super::lookahead::freedom) of each lane.
    pub freedoms: Row,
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
            self.rate(Vectors { simd }, program, boards, scores.hot_digit() as u16);
        });
    }

    #[inline(always)]
    fn rate<S: Simd>(&mut self, vectors: Vectors<S>, program: &Program, boards: &Boards, hot_digit: u16) {
        let zero = vectors.splat(0);
        let ([mut open, mut paired], mut freedoms) = ([(zero, zero); 2], zero);
        let ranks = self.ranks[0].iter().zip(&self.ranks[1]);
        for (cell, ((row, groups), (&cold, &hot))) in
            (0..).zip(boards.rows.iter().zip(program.groups_of.iter()).zip(ranks))
        {
            let (domain, cell, cold, hot) =
                (vectors.load(row), vectors.splat(cell), vectors.splat(cold), vectors.splat(hot));
            let size = vectors.size_bits(domain);
            freedoms += size;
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
        vectors.store(freedoms, &mut self.freedoms);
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
