//! Why a step holds, as data. Finders fill it in, and `explain` words it.

mod argument;
mod chain;
mod lettering;
mod patterns;
mod premise;
mod proof;
mod story;

pub(crate) use argument::{
    Argument, Bunch, Census, Claim, Finding, Growth, Headcount, Plan, Share, Summand, Tally, Victim,
};
pub(crate) use chain::{Chain, Link, Node, Strength, forbidden_by_constraints};
pub(crate) use lettering::{Ground, Lettered, Lettering, Loss, Shown};
pub(crate) use patterns::{Arm, Cluster, ColourFinding, Escape, Fish, Motion, Petal, Rectangle, Visit};
pub(crate) use premise::Premise;
pub(crate) use proof::{Cause, DeadEnd, Inference, Proof};
pub(crate) use story::{Ending, Move, Source, Story};

use crate::grid::Digits;

/// The pattern behind a step. Houses and constraints are indexes into the topology.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    FullHouse {
        house: usize,
    },
    HiddenSingle {
        house: usize,
    },
    NakedSingle,
    /// Wherever the digit goes in the house, it sees the eliminations.
    Locked {
        house: usize,
        digit: u8,
    },
    /// As many cells as digits, in one house or cage.
    NakedSubset {
        cells: Vec<usize>,
        digits: Digits,
    },
    /// As many cells as digits, all seeing each other.
    Clique {
        cells: Vec<usize>,
        digits: Digits,
    },
    HiddenSubset {
        house: usize,
        cells: Vec<usize>,
        digits: Digits,
    },
    Fish(Fish),
    /// No way to place all the copies of the digit uses the eliminations, or avoids the placement. If
    /// `overlaid`, that is so only of the ways that leave room for the other digits.
    Templates {
        digit: u8,
        overlaid: bool,
    },
    /// The pivot comes first. Some cell of the wing holds `digit`.
    Wing {
        cells: Vec<usize>,
        digit: u8,
    },
    Chain(Chain),
    Colouring {
        clusters: Vec<Cluster>,
        finding: ColourFinding,
    },
    /// The digit of `start` has one place in each house but the last, among the cells that see no earlier one.
    EqualDigits {
        start: usize,
        visits: Vec<Visit>,
    },
    Rectangle {
        rectangle: Rectangle,
        escape: Escape,
    },
    /// Without the placement, the position would be a bivalue universal grave.
    Grave,
    /// The houses are the box, row and column of the first cell.
    Fireworks {
        houses: [usize; 3],
        cells: [usize; 3],
        digits: Digits,
    },
    SueDeCoq {
        core: Vec<usize>,
        arms: [Arm; 2],
    },
    Blossom {
        stem: usize,
        petals: Vec<Petal>,
    },
    Variant(Argument),
    /// The motion takes each given to its entry in `partners`, which starts with the digit 1.
    Symmetry {
        motion: Motion,
        partners: Vec<u8>,
    },
    /// The cases are a digit's two places in the house or, without one, a cell's two candidates.
    EitherWay {
        house: Option<usize>,
        cases: Box<[Proof; 2]>,
    },
    /// The eliminated candidate leads to a dead end.
    Refutation(Proof),
    /// The same for some candidates of one cell, in the moves of a person who reads clues.
    Story(Box<Story>),
    /// A search finds no solution. `branches` is its number of dead ends, if it was run to the end here.
    Trial {
        shortest: Option<Proof>,
        branches: Option<usize>,
    },
}
