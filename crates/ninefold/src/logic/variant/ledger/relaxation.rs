//! Finds the sums and houses that add up to a tight equation, by linear programming.
//!
//! Let cells hold fractions, bounded only by the sums and by the least and the most that cells which all differ can
//! make. If a cell then cannot reach an end of its candidates, the walls that stop it are the argument. Each wall is
//! loosened by a small fee, so that of two arguments the shorter stops the cell first. The ledger checks the result in
//! whole numbers, so a rounding error can lose a step but never make a false one.

use super::{
    Entry, Plan,
    simplex::{NOISE, Simplex, Wall, total},
    walls::{Bound, CELL_FEE, Walls},
};
use crate::logic::{Search, State, highest, lowest};

/// The most moves towards one goal. By hand: few take a tenth of it.
const MOST_MOVES: usize = 500;
/// The work of one move for each position of the board, where a sum's wall is 1.
const MOVING: usize = 3;
/// Multipliers of a half or a third become whole when the argument is taken so many times over.
const MOST_TIMES: u8 = 3;

/// Ways to add up the entries, each of which may keep some cell from an end of its candidates.
pub(crate) fn plans(state: &State, entries: &[Entry], search: &mut Search) -> Vec<Plan> {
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
        search.spend(MOVING * self.walls.factor() + self.walls.sums.len()).is_continue()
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
            let count = (multiplier * times).round().min(f64::from(u8::MAX));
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
