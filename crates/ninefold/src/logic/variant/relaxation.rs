//! Finds the sums and houses that add up to a tight equation, by linear programming.
//!
//! Let cells hold fractions, bounded only by the sums and by the least and the most that cells which all differ can
//! make. If a cell then cannot reach an end of its candidates, the walls that stop it are the argument. Each wall is
//! loosened by a small fee, so that of two arguments the shorter stops the cell first. The ledger checks the result in
//! whole numbers, so a rounding error can lose a step but never make a false one.

use super::{
    ledger::{Entry, Plan, bits},
    simplex::{NOISE, Simplex, Wall, total},
};
use crate::{
    grid::Digits,
    logic::{Search, State, Topology, highest, lowest, reason::Summand},
};

/// What each cell of a bunch costs, and each sum or house. By hand: with more, a long argument that gains little is
/// missed.
const CELL_FEE: f64 = 0.015;
const SUM_FEE: f64 = 2.0 * CELL_FEE;
/// The most moves towards one goal. By hand: few take a tenth of it.
const MOST_MOVES: usize = 500;
/// The work of one move, for each position of the board.
const MOVING: usize = 3;
/// Multipliers of a half or a third become whole when the argument is taken so many times over.
const MOST_TIMES: u8 = 3;

/// A wall, with the sign by which its total may not grow.
#[derive(Clone, Copy)]
enum Bound {
    Entry(usize, f64),
    Bunch(u128, f64),
    Fees,
}

/// Ways to add up the entries, each of which may keep some cell from an end of its candidates.
pub(super) fn plans(state: &State, entries: &[Entry], search: &mut Search) -> Vec<Plan> {
    let (mut relaxation, mut plans) = (Relaxation::new(state, entries), Vec::new());
    if relaxation.enter(search).is_none() {
        return plans;
    }
    for goal in state.open().iter().flat_map(|cell| [(cell, 1.0), (cell, -1.0)]) {
        if relaxation.is_held_back(goal, search) == Some(true) {
            plans.extend((1..=MOST_TIMES).map(|times| relaxation.plan(goal, f64::from(times))));
        }
    }
    plans
}

struct Relaxation<'a> {
    entries: &'a [Entry],
    walls: Walls<'a>,
    /// Its variables are the positions, then the factor on all fees.
    simplex: Simplex<Bound>,
    /// The cells that have been at their lowest candidate, and at their highest.
    reached: [u128; 2],
}

impl<'a> Relaxation<'a> {
    /// With fees so high that any point is within the walls.
    fn new(state: &'a State<'a>, entries: &'a [Entry]) -> Self {
        let (positions, digits) = (state.topology.board.positions(), state.topology.digits() as f64);
        let mut point = vec![(digits + 1.0) / 2.0; positions];
        point.push(0.0);
        let walls = Walls::new(state, entries);
        let breach = walls.sums.iter().map(|(wall, limit)| total(&wall.terms, &point) - limit);
        point[positions] = breach.fold(digits, f64::max) / CELL_FEE;
        Self { entries, walls, simplex: Simplex::new(point), reached: [0; 2] }
    }

    /// Brings the fees down to their own size, and keeps them there. There is nothing if the sums cannot all be met.
    fn enter(&mut self, search: &mut Search) -> Option<()> {
        let factor = self.walls.factor();
        (0..MOST_MOVES).find(|_| !self.advance((factor, -1.0), search))?;
        self.walls.sums.push((Wall { label: Bound::Fees, terms: vec![(factor, 1.0)] }, 1.0));
        (self.simplex.point[factor] < 1.0 + NOISE).then_some(())
    }

    fn advance(&mut self, goal: (usize, f64), search: &mut Search) -> bool {
        search.spend(MOVING * self.walls.factor()).is_continue()
            && self.simplex.raise(goal, |point, direction| self.walls.first_met(point, direction))
    }

    /// Whether the cell stops short of its highest candidate, for a sign of 1, or of its lowest.
    fn is_held_back(&mut self, goal @ (cell, sign): (usize, f64), search: &mut Search) -> Option<bool> {
        let state = self.walls.state;
        (0..MOST_MOVES).find_map(|_| {
            for cell in state.open().iter() {
                let (value, options) = (self.simplex.point[cell], state.candidates(cell));
                self.reached[0] |= u128::from(value <= f64::from(lowest(options))) << cell;
                self.reached[1] |= u128::from(value >= f64::from(highest(options))) << cell;
            }
            if self.reached[usize::from(sign > 0.0)] >> cell & 1 != 0 {
                return Some(false);
            }
            (!self.advance(goal, search)).then(|| !search.is_exhausted())
        })
    }

    /// The walls that hold the cell back, with their multipliers rounded after they are taken so many `times`.
    fn plan(&self, goal: (usize, f64), times: f64) -> Plan {
        let mut plan = Plan::default();
        for (&bound, multiplier) in self.simplex.proof(goal) {
            let count = (multiplier * times).round();
            match bound {
                Bound::Entry(at, sign) if count > 0.0 => {
                    plan.summands.push((self.entries[at].summand, (sign * count) as i64));
                }
                // The ledger has the bunches on the other side of the equation.
                Bound::Bunch(cells, sign) if count > 0.0 && cells.count_ones() > 1 => {
                    plan.bunches.push((cells, (-sign * count) as i64));
                }
                _ => {}
            }
        }
        plan.summands.sort_unstable();
        plan.bunches.sort_unstable();
        plan
    }
}

struct Walls<'a> {
    state: &'a State<'a>,
    /// Each with the most that its total can be.
    sums: Vec<(Wall<Bound>, f64)>,
    /// The empty cells of each house and cage. Every subset of them has two walls.
    cliques: Vec<Vec<usize>>,
}

/// No two fees are quite alike, so that walls seldom meet in one point, where the method could circle.
fn uneven(fee: f64, index: usize) -> f64 {
    fee * (1.0 + (index * index % 251) as f64 / 2_510.0)
}

impl<'a> Walls<'a> {
    fn new(state: &'a State<'a>, entries: &[Entry]) -> Self {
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

    fn factor(&self) -> usize {
        self.state.topology.board.positions()
    }

    /// How far the point can go in a direction, and the wall that it then meets.
    fn first_met(&mut self, point: &[f64], direction: &[f64]) -> Option<(f64, Wall<Bound>)> {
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
        let is_nearer = slope > NOISE && room.max(0.0) + NOISE < self.length * slope;
        if is_nearer {
            self.length = room.max(0.0) / slope;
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
                let Some(digit) = extreme_digit(free, state.candidates(cell), sign < 0.0) else { break };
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

/// The first `free` digit from a cell's lowest candidate up, or from its highest down.
fn extreme_digit(free: Digits, options: Digits, is_least: bool) -> Option<u8> {
    if is_least {
        (free - Digits::up_to(options.iter().next()? - 1)).iter().next()
    } else {
        Some(free & Digits::up_to(highest(options))).filter(|left| !left.is_empty()).map(highest)
    }
}
