//! The proof of a forcing chain or net: a supposition, the inferences from it, and the contradiction.

use super::Premise;
use crate::{
    grid::Digits,
    logic::{Candidate, Topology},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Supposed,
    /// This placement is in the same cell, or puts the same digit in a peer.
    Excluded(Candidate),
    LastInCell,
    LastInHouse(usize),
    /// The cell sees every place left for the digit in this house.
    Locked(usize),
    /// The constraint cannot be met with it. `since` is the length of the log when the constraint was looked at.
    Constraint {
        constraint: usize,
        since: usize,
    },
    /// The nested proof with this index refutes it.
    Refuted(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Inference {
    pub candidate: Candidate,
    pub holds: bool,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DeadEnd {
    /// The cell has no candidate.
    Cell(usize),
    /// The digit has no place in the house.
    House { house: usize, digit: u8 },
    /// The constraint cannot be met.
    Constraint(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    pub supposed: Candidate,
    /// In order, starting with the supposition.
    pub inferences: Vec<Inference>,
    pub nested: Vec<Proof>,
    /// `None` if it is the last inference that is proved.
    pub dead_end: Option<DeadEnd>,
}

impl Proof {
    /// The things that a reader must check, from the supposition on. Clearing a placed digit's peers is free.
    pub fn moves(&self) -> impl Iterator<Item = &[Inference]> {
        let same_move = |one: &Inference, other: &Inference| {
            let same_digit = one.candidate.digit == other.candidate.digit;
            !one.holds && one.cause == other.cause && (same_digit || !matches!(one.cause, Cause::Locked(_)))
        };
        self.inferences.chunk_by(same_move).filter(|run| !matches!(run[0].cause, Cause::Excluded(_)))
    }

    /// The number of moves after the supposition, nested ones included.
    pub fn length(&self) -> usize {
        self.moves().count() - 1 + self.nested.iter().map(|nested| nested.length() + 1).sum::<usize>()
    }

    pub fn premises(&self, topology: &Topology) -> Vec<Premise> {
        let places = |house, digit| Premise::Places { house, digits: Digits::only(digit) };
        let mut premises: Vec<_> = self.nested.iter().flat_map(|nested| nested.premises(topology)).collect();
        let mut constraints = Vec::new();
        for &Inference { candidate, cause, .. } in &self.inferences {
            match cause {
                Cause::LastInCell => premises.push(Premise::Cell(candidate.cell)),
                Cause::LastInHouse(house) | Cause::Locked(house) => {
                    premises.push(places(house, candidate.digit))
                }
                Cause::Constraint { constraint, .. } => constraints.push(constraint),
                Cause::Supposed | Cause::Excluded(_) | Cause::Refuted(_) => {}
            }
        }
        match self.dead_end {
            Some(DeadEnd::Cell(cell)) => premises.push(Premise::Cell(cell)),
            Some(DeadEnd::House { house, digit }) => premises.push(places(house, digit)),
            Some(DeadEnd::Constraint(constraint)) => constraints.push(constraint),
            None => {}
        }
        constraints.dedup();
        for constraint in constraints.into_iter().map(|constraint| &topology.constraints[constraint]) {
            premises.push(Premise::Rule(constraint.rule));
            premises.extend(constraint.cells.iter().map(|&cell| Premise::Cell(cell)));
        }
        premises
    }
}
