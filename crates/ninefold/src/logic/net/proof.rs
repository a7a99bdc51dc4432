//! Conflict analysis: traces a contradiction back through the net's log to the inferences that it needs.

use super::{Net, UNKNOWN};
use crate::logic::{Candidate, Cause, DeadEnd, Inference, Proof};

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
                Cause::Constraint { constraint, since } => {
                    self.mark_removals(DeadEnd::Constraint(constraint), &mut earlier[..since])
                }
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

    /// Marks the removals from a cell, from a digit's places in a house, or from a constraint's cells.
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
            DeadEnd::Constraint(constraint) => &self.state.topology.constraints[*constraint].cells,
        };
        for &cell in cells {
            self.state.candidates(cell).iter().for_each(|digit| mark(Candidate { cell, digit }));
        }
    }
}
