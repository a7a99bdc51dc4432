//! The patterns behind the steps that rest on variant rules.

use std::sync::Arc;

use crate::{
    grid::Digits,
    logic::{Candidate, Cases, Overlap},
};

/// The pattern behind a variant step. Constraints are given by their ids.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// What one constraint shows.
    OnConstraint { id: usize, finding: Finding },
    /// Wherever the digit goes in the house, it rules out the eliminations, through these pair constraints.
    Cornered { house: usize, digit: u8, constraints: Vec<usize> },
    /// The cells and constraints of a house use up all of `digits`. Each constraint comes with how many it takes.
    UsedUp { house: usize, digits: Digits, cells: Vec<usize>, shares: Vec<(usize, usize)> },
    /// The two sides of the overlap hold the same digits, or its one side is a house. `places` are
    /// those of a digit that one side must hold; with none, the digits are ruled out of a side.
    Leftovers { overlap: Arc<Overlap>, digits: Digits, places: Vec<usize> },
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// The constraint has one empty cell.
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
    /// The constraint and another on the same house cannot both be met with an elimination.
    Together { other: usize },
    /// The eliminations have no partner among the candidates of the pair's other cell.
    NoPartner { other: usize },
    /// Both neighbours on the line, which see each other, would need the same digit.
    Squeeze { neighbours: [usize; 2] },
    /// No case has the eliminations anywhere.
    Unused(Arc<Cases>),
    /// No case has the eliminations in their cells.
    Unplaced(Arc<Cases>),
    /// No way to meet the constraint has the eliminations.
    Narrowed,
    /// The digit is in one of the cells, however the constraint is met.
    Required { digit: u8, cells: Vec<usize> },
    /// Some cases fail, each for its victim, and the others all exclude the eliminations.
    Clash { cases: Arc<Cases>, failures: Vec<(usize, Victim)> },
    /// Counting constraints on the same cells need as many cells for `digits` as can hold them.
    Crowded { digits: Digits, cells: Vec<usize> },
    /// The digit's places in a counting constraint lie in these houses, which allow one copy each.
    Spread { digit: u8, houses: Vec<usize> },
}

/// What a case leaves without a way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Victim {
    Cell(usize),
    House { house: usize, digit: u8 },
    Constraint(usize),
}
