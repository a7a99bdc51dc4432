//! The walls of the linear program: two for each sum, and for each set of cells that all differ.

use super::{
    Entry, bits,
    simplex::{NOISE, Wall, total},
};
use crate::{
    grid::Digits,
    logic::{State, Topology, narrow::sum::extreme_digit, reason::Summand},
};

/// What each cell of a bunch costs, and each sum or house. By hand: with more, a long argument that gains little is
/// missed.
pub(super) const CELL_FEE: f64 = 0.015;
const SUM_FEE: f64 = 2.0 * CELL_FEE;

/// A wall, with the sign by which its total may not grow.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    Entry(usize, f64),
    Bunch(u128, f64),
    Fees,
}

pub(super) struct Walls<'a> {
    pub state: &'a State<'a>,
    /// Each with the most that its total can be.
    pub sums: Vec<(Wall<Bound>, f64)>,
    /// The empty cells of each house and cage. Every subset of them has two walls.
    cliques: Vec<Vec<usize>>,
}

/// No two fees are quite alike, so that walls seldom meet in one point, where the method could circle.
fn uneven(fee: f64, index: usize) -> f64 {
    fee * (1.0 + (index * index % 251) as f64 / 2_510.0)
}

impl<'a> Walls<'a> {
    pub fn new(state: &'a State<'a>, entries: &[Entry]) -> Self {
        let Topology { houses, groups, board, .. } = state.topology;
        let factor = board.positions();
        let of_entry = |(at, sign): (usize, f64)| {
            let cells = entries[at].terms.iter().map(|&(cell, weight)| (cell, sign * weight as f64));
            let terms = cells.chain([(factor, -uneven(SUM_FEE, at))]).collect();
            (Wall { label: Bound::Entry(at, sign), terms }, sign * entries[at].rest as f64)
        };
        let is_equation = |at: &usize| !matches!(entries[*at].summand, Summand::Lead(..));
        let from_below = (0..entries.len()).filter(is_equation).map(|at| (at, -1.0));
        let mut sums: Vec<_> =
            (0..entries.len()).map(|at| (at, 1.0)).chain(from_below).map(of_entry).collect();
        sums.push((Wall { label: Bound::Fees, terms: vec![(factor, -1.0)] }, -1.0));
        let cliques = houses.iter().chain(groups).map(|house| (&house.set & state.open()).to_vec());
        Self { state, sums, cliques: cliques.collect() }
    }

    /// The variable that all fees are multiplied by.
    pub fn factor(&self) -> usize {
        self.state.topology.board.positions()
    }

    /// How far the point can go in a direction, and the wall that it then meets.
    pub fn first_met(&mut self, point: &[f64], direction: &[f64]) -> Option<(f64, Wall<Bound>)> {
        let factor = self.factor();
        let mut ray = Ray { point, direction, length: 1.0 / NOISE };
        let sum = self.sums.iter().fold(None, |met, (wall, limit)| {
            let is_nearer = ray.shorten(limit - total(&wall.terms, point), total(&wall.terms, direction));
            if is_nearer { Some(wall) } else { met }
        });
        let mut bunch = None;
        for clique in &mut self.cliques {
            while let Some(nearer) = ray.nearer_bunch(self.state, clique) {
                bunch = Some(nearer);
            }
        }
        let wall = bunch.map(|(cells, sign)| {
            let fees = bits(cells).map(|cell| uneven(CELL_FEE, cell)).sum::<f64>();
            let terms = bits(cells).map(|cell| (cell, sign)).chain([(factor, -fees)]).collect();
            Wall { label: Bound::Bunch(cells, sign), terms }
        });
        Some((ray.length, wall.or_else(|| sum.cloned())?))
    }
}

/// A move from a point, as far as the walls that have been looked at allow.
#[derive(Clone, Copy)]
struct Ray<'a> {
    point: &'a [f64],
    direction: &'a [f64],
    length: f64,
}

impl Ray<'_> {
    /// Ends the move at a wall that leaves so much `room`, if that is nearer.
    fn shorten(&mut self, room: f64, slope: f64) -> bool {
        let length = room.max(0.0) / slope;
        let is_nearer = slope > NOISE && length + NOISE / slope < self.length;
        if is_nearer {
            self.length = length;
        }
        is_nearer
    }

    /// If the move breaks any wall of the clique, it breaks that of the cells which end up lowest, or highest.
    fn nearer_bunch(&mut self, state: &State, clique: &mut [usize]) -> Option<(u128, f64)> {
        let (Self { point, direction, length }, mut met) = (*self, None);
        let (factor, end) = (point.len() - 1, |cell: usize| point[cell] + length * direction[cell]);
        clique.sort_by(|&one, &other| end(one).total_cmp(&end(other)));
        let pool = state.candidates_in(clique.iter().copied());
        for sign in [-1.0, 1.0] {
            let (mut free, mut cells, mut room, mut slope) = (pool, 0, 0.0, 0.0);
            for at in 0..clique.len() {
                let cell = clique[if sign < 0.0 { at } else { clique.len() - 1 - at }];
                let Some(digit) = extreme_digit(free, state.candidates(cell), sign < 0.0).single() else {
                    break;
                };
                let fee = uneven(CELL_FEE, cell);
                (free, cells) = (free - Digits::only(digit), cells | 1 << cell);
                room += fee * point[factor] + sign * (f64::from(digit) - point[cell]);
                slope += sign * direction[cell] - fee * direction[factor];
                if self.shorten(room, slope) {
                    met = Some((cells, sign));
                }
            }
        }
        met
    }
}
