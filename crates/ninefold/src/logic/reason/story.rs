//! A supposition and its dead end, told in the moves that a person makes: one clue or one house at a time.

use super::Premise;
use crate::{grid::Digits, logic::Topology};

/// What makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Supposed,
    /// The cell is down to one digit, which its peers lose.
    Digit(usize),
    /// The places left for a digit in a house.
    Places {
        house: usize,
        digit: u8,
    },
    /// The cells of a house that can hold nothing but these digits.
    Subset {
        house: usize,
        digits: Digits,
    },
    /// One of [`Topology::clues`].
    Clue(usize),
    /// A clue that has all the places left for a digit in a house, and so must hold it there.
    Claim {
        clue: usize,
        house: usize,
        digit: u8,
    },
    /// The constraint that makes two cells equal, so that they act as one.
    Twins(usize),
    /// The rules that bind every cell to its neighbours, at this cell.
    Around(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub source: Source,
    /// Whether it only clears a digit that the move before has placed, or copies a loss to an equal cell.
    pub is_free: bool,
    /// The candidates that it removes and the story needs, by cell.
    pub losses: Vec<(usize, Digits)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    /// The cell has no candidate.
    Empty(usize),
    Broken(Source),
    /// Every case fails: a digit's places in the house or, without one, a cell's candidates.
    Split {
        house: Option<usize>,
        cases: Vec<Story>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Story {
    /// The cell is supposed to hold one of the digits.
    pub cell: usize,
    pub digits: Digits,
    pub moves: Vec<Move>,
    pub ending: Ending,
}

impl Source {
    /// What it counts as. A total of houses counts twice, since it must be worked out first.
    pub fn effort(self, topology: &Topology) -> usize {
        match self {
            Self::Clue(clue) if topology.clues().all[clue].total.is_some() => 2,
            _ => 1,
        }
    }

    fn premises(self, topology: &Topology) -> Vec<Premise> {
        let cells = |cells: &[usize]| cells.iter().map(|&cell| Premise::Cell(cell)).collect();
        match self {
            Self::Supposed => Vec::new(),
            Self::Digit(cell) | Self::Around(cell) => cells(&[cell]),
            Self::Places { house, digit } => vec![Premise::Places { house, digits: Digits::only(digit) }],
            Self::Subset { house, digits } => {
                vec![Premise::Places { house, digits: topology.board.all_digits() - digits }]
            }
            Self::Claim { clue, house, digit } => {
                [Self::Clue(clue), Self::Places { house, digit }].map(|each| each.premises(topology)).concat()
            }
            Self::Twins(id) => {
                let twins = &topology.constraints[id];
                [cells(&twins.cells), vec![Premise::Rule(twins.rule)]].concat()
            }
            Self::Clue(clue) => {
                let clue = &topology.clues().all[clue];
                [cells(&clue.cells), clue.rules.iter().map(|&rule| Premise::Rule(rule)).collect()].concat()
            }
        }
    }
}

impl Story {
    /// The moves that a reader must check. The dead end itself is not one.
    pub fn length(&self, topology: &Topology) -> usize {
        let own = self.moves.iter().filter(|made| !made.is_free).map(|made| made.source.effort(topology));
        own.sum::<usize>()
            + match &self.ending {
                Ending::Empty(_) => 0,
                Ending::Broken(source) => source.effort(topology) - 1,
                Ending::Split { cases, .. } => cases.iter().map(|case| case.length(topology)).sum(),
            }
    }

    pub fn premises(&self, topology: &Topology) -> Vec<Premise> {
        let mut premises: Vec<_> =
            self.moves.iter().flat_map(|made| made.source.premises(topology)).collect();
        for made in &self.moves {
            let Source::Around(cell) = made.source else { continue };
            let pairs = topology.clues().around[cell].iter().map(|&pair| &topology.constraints[pair]);
            let used = pairs.filter(|pair| made.losses.iter().any(|(other, _)| pair.cells.contains(other)));
            premises.extend(used.map(|pair| Premise::Rule(pair.rule)));
        }
        match &self.ending {
            Ending::Empty(cell) => premises.push(Premise::Cell(*cell)),
            Ending::Broken(source) => premises.extend(source.premises(topology)),
            Ending::Split { house, cases } => {
                let Self { cell, digits, .. } = cases[0];
                premises.push(house.map_or(Premise::Cell(cell), |house| Premise::Places { house, digits }));
                premises.extend(cases.iter().flat_map(|case| case.premises(topology)));
            }
        }
        premises
    }
}
