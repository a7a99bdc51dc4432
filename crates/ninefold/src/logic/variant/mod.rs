//! Reasoning from variant rules.
//!
//! The [`Survey`] of a layout numbers its [`Fact`]s: the clues, the lines that pair clues form, and the
//! totals that follow from the houses. Most techniques split one fact into its [`Cases`], and ask what all
//! of them share. [`Notes`] let a technique skip the facts whose cells have not changed since it last looked.

pub(crate) mod bounds;
mod cases;
pub(super) mod clash;
pub(super) mod combinations;
pub(crate) mod counting;
pub(super) mod equivalence;
pub(super) mod glance;
pub(super) mod held;
pub(super) mod innies;
pub(super) mod leftovers;
mod notes;
pub(super) mod outside;
pub(crate) mod pairs;
mod survey;
mod totals;
pub(super) mod twins;

use std::sync::Arc;

pub(crate) use bounds::Equation;
pub(crate) use cases::{Case, Cases, Split};
pub(crate) use clash::Victim;
pub(crate) use leftovers::Overlap;
pub(super) use notes::Notes;
pub(crate) use survey::{Fact, Line, Shape, Survey};
pub(crate) use totals::{Total, pair_total};

use super::{Candidate, Reason, Search, State, Step};
use crate::grid::Digits;

/// The pattern behind a variant step. Facts are numbers in the survey.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// What one fact shows.
    Fact { fact: usize, finding: Finding },
    /// Wherever the digit goes in the house, it rules out the eliminations, through these pair clues.
    Cornered { house: usize, digit: u8, clues: Vec<usize> },
    /// The cells and facts of a house use up all of `digits`. Each fact comes with how many it takes.
    UsedUp { house: usize, digits: Digits, cells: Vec<usize>, facts: Vec<(usize, usize)> },
    /// The two sides of the overlap hold the same digits, or its one side is a house. `places` are
    /// those of a digit that one side must hold; with none, the digits are ruled out of a side.
    Leftovers { overlap: Arc<Overlap>, digits: Digits, places: Vec<usize> },
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// The clue has one empty cell.
    LastCell,
    /// The other cells add so little, or so much, that they bound each cell that loses digits.
    Bounds { others_least: bool },
    /// The digits rise along the cells; each bound, lower if `upward`, follows from the one before.
    Rise { bounds: Vec<Candidate>, upward: bool },
    /// The line alternates between two classes of digits, and `anchor` is of the first.
    Alternation { anchor: usize, classes: [Digits; 2] },
    /// Groups of digits repeat along the line with this period, and those of `anchor` make up `digits`.
    Cycle { anchor: usize, period: usize, digits: Digits },
    /// The pair's cells are equal, and only these cells of the house see neither of them.
    Echo { house: usize, cells: Vec<usize> },
    /// The clue and another on the same house cannot both be met with an elimination.
    Together { other: usize },
    /// The eliminations have no partner among the candidates of the pair's other cell.
    NoPartner { other: usize },
    /// Both neighbours on the line, which see each other, would need the same digit.
    Squeeze { neighbours: [usize; 2] },
    /// No case has the eliminations anywhere.
    Unused(Arc<Cases>),
    /// No case has the eliminations in their cells.
    Unplaced(Arc<Cases>),
    /// No way to meet the clue has the eliminations.
    Narrowed,
    /// The digit is in one of the cells, however the fact is met.
    Held { digit: u8, cells: Vec<usize> },
    /// Some cases fail, each for its victim, and the others all exclude the eliminations.
    Clash { cases: Arc<Cases>, failures: Vec<(usize, Victim)> },
    /// Counting clues on the same cells need as many cells for `digits` as can hold them.
    Crowded { digits: Digits, cells: Vec<usize> },
    /// The digit's places in a counting clue lie in these houses, which allow one copy each.
    Spread { digit: u8, houses: Vec<usize> },
}

/// A step that rests on a fact and the candidates of its cells, as yet without conclusions.
fn step_from(state: &State, search: &Search, fact: usize, finding: Finding) -> Step {
    resting_on(search.step(Reason::Variant(Argument::Fact { fact, finding })), state, fact)
}

fn resting_on(step: Step, state: &State, fact: usize) -> Step {
    let fact = state.layout.fact(fact);
    let step = step.given_cells(fact.cells().iter().copied());
    match fact {
        Fact::Clue(clue) => step.given_rule(clue.rule),
        Fact::Line(line) => step.given_rule(line.rule),
        Fact::Total(total) => {
            total.pieces.iter().fold(step, |step, &piece| step.given_rule(state.layout.clues[piece].rule))
        }
    }
}

/// The candidates of `cells` that are not `allowed`.
fn excess(state: &State, cells: &[usize], allowed: impl IntoIterator<Item = Digits>) -> Vec<Candidate> {
    let lost = |(&cell, allowed): (&usize, Digits)| {
        (state.candidates(cell) - allowed).iter().map(move |digit| Candidate { cell, digit })
    };
    cells.iter().zip(allowed).flat_map(lost).collect()
}

/// Offers the eliminations, if there are any, as what the fact shows.
fn offer(
    state: &State,
    search: &mut Search,
    fact: usize,
    eliminations: Vec<Candidate>,
    finding: impl FnOnce() -> Finding,
) -> super::Flow {
    if eliminations.is_empty() {
        return super::Flow::Continue(());
    }
    search.offer(Step { eliminations, ..step_from(state, search, fact, finding()) })
}

fn open_count(state: &State, cells: &[usize]) -> usize {
    cells.iter().filter(|&&cell| state.value(cell) == 0).count()
}

/// The smallest digit of a set that is not empty.
pub(crate) fn lowest(digits: Digits) -> u8 {
    digits.0.trailing_zeros() as u8 + 1
}

/// The largest digit of a set that is not empty.
pub(crate) fn highest(digits: Digits) -> u8 {
    (u32::BITS - digits.0.leading_zeros()) as u8
}

fn union(sets: impl IntoIterator<Item = Digits>) -> Digits {
    sets.into_iter().fold(Digits::NONE, |all, set| all | set)
}
