//! The part of a net's log that a dead end depends on.

use super::{Net, UNKNOWN};
use crate::{
    grid::Digits,
    logic::{Candidate, Layout, Premise},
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
    /// The clue cannot be met with it. `since` is the length of the log when the clue was looked at.
    Clue {
        clue: usize,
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
    /// The clue cannot be met.
    Clue(usize),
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

    pub fn premises(&self, layout: &Layout) -> Vec<Premise> {
        let places = |house, digit| Premise::Places { house, digits: Digits::only(digit) };
        let mut premises: Vec<_> = self.nested.iter().flat_map(|nested| nested.premises(layout)).collect();
        let mut clues = Vec::new();
        for &Inference { candidate, cause, .. } in &self.inferences {
            match cause {
                Cause::LastInCell => premises.push(Premise::Cell(candidate.cell)),
                Cause::LastInHouse(house) | Cause::Locked(house) => {
                    premises.push(places(house, candidate.digit))
                }
                Cause::Clue { clue, .. } => clues.push(clue),
                Cause::Supposed | Cause::Excluded(_) | Cause::Refuted(_) => {}
            }
        }
        match self.dead_end {
            Some(DeadEnd::Cell(cell)) => premises.push(Premise::Cell(cell)),
            Some(DeadEnd::House { house, digit }) => premises.push(places(house, digit)),
            Some(DeadEnd::Clue(clue)) => clues.push(clue),
            None => {}
        }
        clues.dedup();
        for clue in clues.into_iter().map(|clue| &layout.clues[clue]) {
            premises.push(Premise::Rule(clue.rule));
            premises.extend(clue.cells.iter().map(|&cell| Premise::Cell(cell)));
        }
        premises
    }
}

impl Net<'_> {
    /// The proof that the supposition at `start` in the log leads to the dead end.
    pub fn proof(&self, start: usize, dead_end: DeadEnd) -> Proof {
        self.trace(start, dead_end).0
    }

    /// The proof, and the entries before `start` that it rests on.
    pub(super) fn trace(&self, start: usize, dead_end: DeadEnd) -> (Proof, Vec<usize>) {
        let mut needed = vec![false; self.log.len()];
        self.mark_removals(dead_end, &mut needed);
        self.trace_marked(start, needed, Some(dead_end))
    }

    /// The proof that the first supposition leads to this entry of the log.
    pub fn proof_of(&self, entry: usize) -> Proof {
        self.trace_marked(0, (0..=entry).map(|at| at == entry).collect(), None).0
    }

    fn trace_marked(
        &self,
        start: usize,
        mut needed: Vec<bool>,
        dead_end: Option<DeadEnd>,
    ) -> (Proof, Vec<usize>) {
        needed[start] = true;
        for at in (start..needed.len()).rev() {
            if !needed[at] {
                continue;
            }
            let (Inference { candidate, cause, .. }, earlier) = (self.log[at], &mut needed[..at]);
            match cause {
                Cause::Supposed => {}
                Cause::Excluded(placed) => earlier[self.entry_placing(placed)] = true,
                Cause::LastInCell => self.mark_removals(DeadEnd::Cell(candidate.cell), earlier),
                Cause::LastInHouse(house) | Cause::Locked(house) => {
                    self.mark_removals(DeadEnd::House { house, digit: candidate.digit }, earlier);
                }
                Cause::Clue { clue, since } => self.mark_removals(DeadEnd::Clue(clue), &mut earlier[..since]),
                Cause::Refuted(nested) => self.nested[nested].1.iter().for_each(|&at| earlier[at] = true),
            }
        }
        let supposed = self.log[start].candidate;
        let mut proof = Proof { supposed, inferences: Vec::new(), nested: Vec::new(), dead_end };
        for mut inference in (start..needed.len()).filter(|&at| needed[at]).map(|at| self.log[at]) {
            if let Cause::Refuted(nested) = inference.cause {
                inference.cause = Cause::Refuted(proof.nested.len());
                proof.nested.push(self.nested[nested].0.clone());
            }
            proof.inferences.push(inference);
        }
        (proof, (0..start).filter(|&at| needed[at]).collect())
    }

    fn entry_placing(&self, placed: Candidate) -> usize {
        // Just before a dead end, a cell may be claimed by a second digit.
        let first = self.placed_at[placed.cell] as usize;
        (first..self.log.len())
            .find(|&at| self.log[at].holds && self.log[at].candidate == placed)
            .unwrap_or(first)
    }

    /// Marks the removals from a cell, from a digit's places in a house, or from a clue's cells.
    fn mark_removals(&self, from: DeadEnd, needed: &mut [bool]) {
        let mut mark = |candidate| {
            let at = self.removed_at[self.index(candidate)];
            if at != UNKNOWN && (at as usize) < needed.len() {
                needed[at as usize] = true;
            }
        };
        let cells = match &from {
            DeadEnd::House { house, digit } => {
                return self
                    .state
                    .places_in(*house, *digit)
                    .for_each(|cell| mark(Candidate { cell, digit: *digit }));
            }
            DeadEnd::Cell(cell) => std::slice::from_ref(cell),
            DeadEnd::Clue(clue) => &self.state.layout.clues[*clue].cells,
        };
        for &cell in cells {
            self.state.candidates(cell).iter().for_each(|digit| mark(Candidate { cell, digit }));
        }
    }
}
