//! The patterns behind the steps that rest on variant rules.

use std::sync::Arc;

use super::Lettering;
use crate::{
    grid::Digits,
    logic::{Candidate, Cases, Overlap},
};

/// The pattern behind a variant step. Constraints are given by their ids.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    /// What one constraint shows.
    OnConstraint {
        id: usize,
        finding: Finding,
    },
    /// Wherever the digit goes in the house, it rules out the eliminations, through these pair constraints.
    Cornered {
        house: usize,
        digit: u8,
        constraints: Vec<usize>,
    },
    /// The cells and constraints of a house use up all of `digits`. Each constraint comes with how many it takes.
    UsedUp {
        house: usize,
        digits: Digits,
        cells: Vec<usize>,
        shares: Vec<(usize, usize)>,
    },
    /// The two sides of the overlap hold the same digits, or its one side is a house. `places` are
    /// those of a digit that one side must hold; with none, the digits are ruled out of a side.
    Leftovers {
        overlap: Arc<Overlap>,
        digits: Digits,
        places: Vec<usize>,
    },
    /// These marks, or these pairs of one kind, never hold the digits.
    Barred {
        digits: Digits,
        constraints: Vec<usize>,
    },
    /// The centre of a magic square, its four corners, and its four sides.
    Magic {
        cells: [usize; 9],
    },
    Kinds(Box<Headcount>),
    Letters(Lettering),
    Totals(Box<Tally>),
    /// What one of the constraints on hidden variables shows.
    Veiled {
        id: usize,
    },
    /// What such a constraint leaves the rest of a tally.
    Claimed {
        id: usize,
        claim: Claim,
    },
    /// What a chaos construction says of cells that share a region.
    Chaos {
        piece: Vec<usize>,
        growth: Growth,
    },
}

/// A clue needs a hidden value in one of the `places` that it shares with a tally.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub tally: usize,
    pub value: u8,
    pub places: Vec<usize>,
}

/// Who takes the digits of one kind in a house.
#[derive(Clone, Debug)]
pub(crate) struct Headcount {
    pub house: usize,
    pub kind: Digits,
    /// The cells that can hold nothing else.
    pub sure: Vec<usize>,
    pub shares: Vec<Share>,
    /// Cells of one colour, for which too few are left. Without them, none is left for the rest of the house.
    pub too_many: Option<Share>,
}

/// Cells of a house that pair constraints link, and how many of them at least have the kind.
#[derive(Clone, Debug)]
pub(crate) struct Share {
    pub links: Vec<usize>,
    pub cells: Vec<usize>,
    pub least: usize,
}

/// An equation, or a bound, that can be added to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Summand {
    House(usize),
    Clue(usize),
    /// One constraint less another of the same rule.
    Difference(usize, usize),
    /// The most by which one end of a pair, 0 or 1, exceeds the other. It can be added but not taken away.
    Lead(usize, usize),
}

impl Summand {
    pub fn constraint(self) -> Option<usize> {
        match self {
            Self::House(_) => None,
            Self::Clue(id) | Self::Difference(id, _) | Self::Lead(id, _) => Some(id),
        }
    }
}

/// The sums and houses to add up, and any bunches of cells that are known to bound the result well. Each has a
/// multiplier.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Plan {
    pub summands: Vec<(Summand, i64)>,
    pub bunches: Vec<(u128, i64)>,
}

/// Several sums as one: the bunches, each times its sign, add up to `rest`.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    /// Each with its multiplier.
    pub summands: Vec<(Summand, i64)>,
    pub bunches: Vec<Bunch>,
    pub rest: i64,
    /// Whether they may add up to less.
    pub is_bound: bool,
    /// How far the bunches may be from their bounds, in all.
    pub spare: i64,
    /// A digit that a bunch cannot do without, and its places there. Otherwise the bunches lose candidates.
    pub required: Option<(u8, Vec<usize>)>,
}

/// Empty cells that all differ, with the least that they add up to for a sign of 1, and the most for -1.
#[derive(Clone, Debug)]
pub(crate) struct Bunch {
    pub cells: Vec<usize>,
    pub sign: i64,
    pub bound: i64,
}

/// What is known of the digits that counting circles hold between them.
#[derive(Debug)]
pub(crate) struct Census {
    /// The digits that a circle is known to hold.
    pub known: Digits,
    /// Further digits that a house has only in circles, each with that house.
    pub claimed: Vec<(u8, usize)>,
    /// The house with most circles, if too few digits for it would add up to their number.
    pub crowded: Option<(usize, usize)>,
    /// The sets of digits that the circles may hold between them.
    pub sets: Vec<Digits>,
}

/// What follows for a piece of a region. A cell stands for the neighbouring piece that has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Growth {
    /// What is known of the region of one of its cells holds for all.
    Whole,
    NoRepeat,
    /// It is a whole region, with one place for the digit.
    OnlyPlace(u8),
    /// A border is known already.
    Apart(usize),
    TooLarge(usize),
    /// Both have the digit.
    Repeat(usize, u8),
    OnlyExit,
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// The constraint has one empty cell.
    LastCell,
    /// The other cells add so little, or so much, that they bound each cell that loses digits.
    Bounds { others_least: bool },
    /// The digits rise along the cells, or `may_stay` the same. Each bound, lower if `upward`, follows from the one before.
    Rise { bounds: Vec<Candidate>, upward: bool, may_stay: bool },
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
    /// With an elimination, its two neighbours on the line, which see each other, would need the same digit.
    Squeeze,
    /// No case has the eliminations anywhere.
    Unused(Arc<Cases>),
    /// No case has the eliminations in their cells.
    Unplaced(Arc<Cases>),
    /// No way to meet the constraint has the eliminations.
    Narrowed,
    /// Every such way repeats a digit in cells that see each other.
    Repeats,
    /// Each of the digits is in one of the cells, however the constraint is met.
    Required { digits: Digits, cells: Vec<usize> },
    /// Some cases fail, each for its victim, and the others all exclude the eliminations.
    Clash { cases: Arc<Cases>, failures: Vec<(usize, Victim)> },
    /// Counting constraints on the same cells need as many cells for `digits` as can hold them.
    Crowded { digits: Digits, cells: Vec<usize> },
    /// The digit's places in a counting constraint lie in these houses, which allow one copy each.
    Spread {
        digit: u8,
        houses: Vec<usize>,
        /// If only the number of circles shows that the digit is in any.
        census: Option<Arc<Census>>,
    },
    /// The houses have the digit only in the constraint, and give it all the copies that it allows.
    Supplied { digit: u8, houses: Vec<usize> },
    /// The eliminated digits are in no set that adds up to the number of circles.
    Census(Arc<Census>),
}

/// What a case leaves without a way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Victim {
    Cell(usize),
    House { house: usize, digit: u8 },
    Constraint(usize),
}
