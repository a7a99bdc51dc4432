//! The houses, sums and pairs that can be entered in a ledger.

use super::MOST_WEIGHT;
use crate::{
    logic::{Constraint, State, Topology, constraint::table_of, pair_total, reason::Summand},
    model::{Primitive, Role},
};

/// The most stretches of one line that are each set against each other. By hand: the pairs are quadratic in it.
const MOST_STRETCHES: usize = 6;

/// One equation or bound, over its empty cells.
pub(crate) struct Entry {
    pub summand: Summand,
    pub terms: Vec<(usize, i64)>,
    pub rest: i64,
}

impl Summand {
    /// Its cells with their weights, and its total, before any digit is placed.
    pub(crate) fn as_stated(self, topology: &Topology) -> Option<(Vec<(usize, i64)>, i64)> {
        let stated = |id: usize| match &topology.constraints[id].primitive {
            Primitive::Sum { terms, total } => Some((
                terms.iter().map(|term| (usize::from(term.cell), term.weight)).collect::<Vec<_>>(),
                *total,
            )),
            _ => Some((
                topology.constraints[id].cells.iter().map(|&cell| (cell, 1)).collect(),
                pair_total(&topology.constraints[id])?,
            )),
        };
        Some(match self {
            Self::House(house) => {
                (topology.houses[house].cells.iter().map(|&cell| (cell, 1)).collect(), topology.house_total())
            }
            Self::Clue(id) => stated(id)?,
            Self::Difference(one, other) => {
                let ((mut terms, total), (taken, less)) = (stated(one)?, stated(other)?);
                for (cell, weight) in taken {
                    match terms.iter_mut().find(|term| term.0 == cell) {
                        Some(term) => term.1 -= weight,
                        None => terms.push((cell, -weight)),
                    }
                }
                (terms, total - less)
            }
            Self::Lead(id, end) => {
                let pair = &topology.constraints[id];
                let most = lead(pair, end)?;
                (vec![(pair.cells[end], 1), (pair.cells[1 - end], -1)], most)
            }
        })
    }
}

impl Entry {
    /// There is none if it is no sum, has no empty cell, or weighs a cell too heavily.
    pub fn new(state: &State, summand: Summand) -> Option<Self> {
        let (mut terms, mut rest) = summand.as_stated(state.topology)?;
        terms.iter().all(|term| term.1.unsigned_abs() <= MOST_WEIGHT as u64).then_some(())?;
        rest -= terms.iter().map(|&(cell, weight)| weight * i64::from(state.value(cell))).sum::<i64>();
        terms.retain(|&(cell, weight)| weight != 0 && state.value(cell) == 0);
        (!terms.is_empty()).then_some(Self { summand, terms, rest })
    }

    /// Those of the puzzle's clues. The stretches of a region sum line or a zipper are set against each other.
    pub fn of_clues(state: &State) -> Vec<Self> {
        let constraints = &state.topology.constraints;
        let is_balance = |id: usize| matches!(constraints[id].role, Role::Balance | Role::TotalInCells);
        let with_earlier = |id: usize| {
            let earlier = (id.saturating_sub(MOST_STRETCHES)..id).filter(move |&other| {
                is_balance(id) && is_balance(other) && constraints[other].rule == constraints[id].rule
            });
            earlier.map(move |other| Summand::Difference(id, other)).chain([Summand::Clue(id)])
        };
        (0..constraints.len())
            .flat_map(with_earlier)
            .filter_map(|summand| Self::new(state, summand))
            .collect()
    }

    /// Those of the pairs of empty cells whose rule keeps one from getting far ahead: thermometers, dots, equal cells.
    pub fn of_pairs(state: &State) -> impl Iterator<Item = Self> {
        let (constraints, half) = (&state.topology.constraints, state.topology.digits() as i64 / 2);
        let leads = (0..constraints.len()).flat_map(|id| [0, 1].map(|end| Summand::Lead(id, end)));
        leads
            .filter_map(|summand| Self::new(state, summand))
            .filter(move |entry| entry.terms.len() == 2 && entry.rest <= half)
    }
}

/// Whether its terms may add up to less than its total. Equal cells lead each other by exactly nothing.
pub(super) fn is_bound(topology: &Topology, summand: Summand) -> bool {
    let Summand::Lead(id, _) = summand else { return false };
    let [one, other] = [0, 1].map(|end| lead(&topology.constraints[id], end));
    one != other.map(|other| -other)
}

/// The most by which that end of a pair constraint can exceed the other.
fn lead(pair: &Constraint, end: usize) -> Option<i64> {
    let ways = (1..).zip(&table_of(pair)?.seconds);
    let gaps = ways.flat_map(|(first, seconds)| seconds.iter().map(move |second| first - i64::from(second)));
    gaps.filter(|&gap| gap != 0 || !pair.distinct).map(|gap| if end == 0 { gap } else { -gap }).max()
}
