//! One deduction: what it concludes, the pattern that proves it, and what that pattern rests on.

use super::{
    CellSet, Proof, Technique,
    chain::Chain,
    techniques::{
        blossom::Petal,
        colouring::{Cluster, Finding},
        equal_digits::Visit,
        fish::Fish,
        rectangle::{Escape, Rectangle},
        sue_de_coq::Arm,
        symmetry::Motion,
    },
    variant::Argument,
};
use crate::grid::Digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub digit: u8,
}

/// A fact that a step relies on. Pruning keeps the earlier steps that made it true, so a finder must list
/// every cell and house whose *missing* candidates matter to its pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Premise {
    /// The cell has no other candidates than it has.
    Cell(usize),
    /// These digits have no other places in the house than they have.
    Places { house: usize, digits: Digits },
    /// The puzzle's rule with this index.
    Rule(usize),
}

/// The pattern behind a step. Houses and clues are indexes into the layout.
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
        finding: Finding,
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
    /// A search finds no solution. `branches` is its number of dead ends, if it was run to the end here.
    Trial {
        shortest: Option<Proof>,
        branches: Option<usize>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub technique: Technique,
    pub reason: Reason,
    pub placement: Option<Candidate>,
    pub eliminations: Vec<Candidate>,
    pub premises: Vec<Premise>,
}

impl Step {
    pub fn placing(mut self, cell: usize, digit: u8) -> Self {
        self.placement = Some(Candidate { cell, digit });
        self
    }

    pub fn removing(mut self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        self.eliminations.extend(candidates);
        self
    }

    pub fn removing_digit(self, digit: u8, cells: &CellSet) -> Self {
        self.removing(cells.iter().map(|cell| Candidate { cell, digit }))
    }

    pub fn removing_from(self, cell: usize, digits: Digits) -> Self {
        self.removing(digits.iter().map(|digit| Candidate { cell, digit }))
    }

    pub fn given_cells(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        self.premises.extend(cells.into_iter().map(Premise::Cell));
        self
    }

    pub fn given_places(mut self, house: usize, digits: Digits) -> Self {
        self.premises.push(Premise::Places { house, digits });
        self
    }

    pub fn given_rule(mut self, rule: usize) -> Self {
        self.premises.push(Premise::Rule(rule));
        self
    }
}
