//! Forcing nets: propagates a supposition through a position, and records why each consequence holds.
//!
//! Consequences go into a log in breadth-first order, cheapest kind first, so that a dead end has a short
//! [`Proof`]. Undoing the log restores the position, which lets suppositions nest.

mod proof;

use std::collections::VecDeque;

use super::{Candidate, Cause, DeadEnd, Inference, Proof, Search, State, narrow::narrow};
use crate::grid::Digits;

/// Which consequences a net follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only the supposed digit, through hidden singles.
    OneDigit,
    /// Singles in cells and houses that had two options to begin with.
    Chains,
    /// All singles.
    Singles,
    /// Singles and constraints, for a few moves.
    Short,
    /// Singles, constraints and locked candidates.
    Everything,
}

/// How many constraints may remove something before a short net stops. By hand: more finds rarer steps, and takes
/// longer.
const SHORT_CONSTRAINT_MOVES: usize = 8;
const UNKNOWN: u32 = u32::MAX;

type Outcome = Result<(), DeadEnd>;

pub(super) struct Net<'a> {
    state: &'a State<'a>,
    reach: Reach,
    digits: usize,
    options: Vec<Digits>,
    /// As in the state, but a placed digit keeps its seat.
    seats: Vec<u32>,
    is_placed: Vec<bool>,
    log: Vec<Inference>,
    /// For each candidate, where in the log it was removed.
    removed_at: Vec<u32>,
    /// For each cell, where in the log it was filled.
    placed_at: Vec<u32>,
    /// The proofs of nested refutations, each with the entries of the log that it rests on.
    nested: Vec<(Proof, Vec<usize>)>,
    waiting_constraints: VecDeque<usize>,
    is_waiting: Vec<bool>,
    scratch: Vec<Digits>,
    work: usize,
}

impl<'a> Net<'a> {
    pub fn new(state: &'a State<'a>, reach: Reach) -> Self {
        let topology = state.topology;
        let (positions, digits) = (topology.board.positions(), topology.digits());
        let seats_of = |house| (1..=digits as u8).map(move |digit| state.seats(house, digit));
        Self {
            state,
            reach,
            digits,
            options: (0..positions).map(|cell| state.options(cell)).collect(),
            seats: (0..topology.houses.len()).flat_map(seats_of).collect(),
            is_placed: vec![false; positions * digits],
            log: Vec::new(),
            removed_at: vec![UNKNOWN; positions * digits],
            placed_at: vec![UNKNOWN; positions],
            nested: Vec::new(),
            waiting_constraints: VecDeque::new(),
            is_waiting: vec![false; topology.constraints.len()],
            scratch: Vec::new(),
            work: 0,
        }
    }

    /// The length of the log, to [`undo`](Self::undo) to.
    pub fn len(&self) -> usize {
        self.log.len()
    }

    /// The consequences so far, nearest first.
    pub fn log(&self) -> &[Inference] {
        &self.log
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    /// Places a candidate and follows it as far as the net reaches.
    pub fn suppose(&mut self, candidate: Candidate) -> Outcome {
        let start = self.log.len();
        self.place(candidate, Cause::Supposed);
        self.follow(start)
    }

    /// Supposes each remaining candidate in turn, and removes those that fail.
    pub fn refute_within(&mut self, search: &mut Search) -> Outcome {
        let mut cells: Vec<_> =
            self.state.open().iter().filter(|&cell| self.options[cell].len() > 1).collect();
        cells.sort_by_key(|&cell| self.options[cell].len());
        for cell in cells {
            for digit in self.options[cell].iter() {
                if !self.options[cell].contains(digit) || self.options[cell].len() == 1 {
                    continue;
                }
                let (candidate, start) = (Candidate { cell, digit }, self.log.len());
                let refutation = self.suppose(candidate).err().map(|dead_end| self.trace(start, dead_end));
                self.undo(start);
                if let Some(refutation) = refutation {
                    self.nested.push(refutation);
                    self.remove(candidate, Cause::Refuted(self.nested.len() - 1))?;
                    self.follow(start)?;
                }
            }
            if search.spend(self.take_work()).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The undecided cell with the fewest options.
    pub fn tightest_cell(&self) -> Option<(usize, Digits)> {
        let cells = self.state.open().iter().map(|cell| (cell, self.options[cell]));
        cells.filter(|(_, digits)| digits.len() > 1).min_by_key(|(_, digits)| digits.len())
    }

    pub fn undo(&mut self, length: usize) {
        self.work += self.log.len() - length;
        for at in length..self.log.len() {
            let Inference { candidate, holds, .. } = self.log[at];
            let index = self.index(candidate);
            if holds {
                self.is_placed[index] = false;
                if self.placed_at[candidate.cell] == at as u32 {
                    self.placed_at[candidate.cell] = UNKNOWN;
                }
                continue;
            }
            self.removed_at[index] = UNKNOWN;
            self.options[candidate.cell] |= Digits::only(candidate.digit);
            for seat in self.state.topology.seats(candidate.cell) {
                self.seats[seat.house * self.digits + usize::from(candidate.digit - 1)] |= seat.bit;
            }
        }
        self.log.truncate(length);
        self.waiting_constraints.drain(..).for_each(|constraint| self.is_waiting[constraint] = false);
        if length == 0 {
            self.nested.clear();
        }
    }

    #[inline]
    fn index(&self, Candidate { cell, digit }: Candidate) -> usize {
        cell * self.digits + usize::from(digit - 1)
    }

    fn follow(&mut self, start: usize) -> Outcome {
        let (mut cleared, mut pointed, mut constraint_moves) = (start, start, 0);
        loop {
            if let Some(&Inference { candidate, holds, .. }) = self.log.get(cleared) {
                cleared += 1;
                if holds {
                    self.clear_around(candidate)?;
                }
            } else if self.reach == Reach::Short && constraint_moves == SHORT_CONSTRAINT_MOVES {
                return Ok(());
            } else if let Some(constraint) = self.waiting_constraints.pop_front() {
                self.apply_constraint(constraint)?;
                constraint_moves += usize::from(self.log.len() > cleared);
            } else if self.reach == Reach::Everything && pointed < self.log.len() {
                pointed += 1;
                self.point_from(self.log[pointed - 1])?;
            } else {
                return Ok(());
            }
        }
    }

    #[inline]
    fn place(&mut self, candidate: Candidate, cause: Cause) {
        let index = self.index(candidate);
        if !std::mem::replace(&mut self.is_placed[index], true) {
            self.placed_at[candidate.cell] = self.placed_at[candidate.cell].min(self.log.len() as u32);
            self.log.push(Inference { candidate, holds: true, cause });
        }
    }

    fn clear_around(&mut self, placed: Candidate) -> Outcome {
        let Candidate { cell, digit } = placed;
        let cause = Cause::Excluded(placed);
        if self.reach != Reach::OneDigit {
            for digit in (self.options[cell] - Digits::only(digit)).iter() {
                self.remove(Candidate { cell, digit }, cause)?;
            }
        }
        for cell in self.state.seeing(digit, [cell]).iter() {
            self.remove(Candidate { cell, digit }, cause)?;
        }
        Ok(())
    }

    #[inline]
    fn remove(&mut self, candidate: Candidate, cause: Cause) -> Outcome {
        if !self.options[candidate.cell].contains(candidate.digit) {
            return Ok(());
        }
        self.remove_present(candidate, cause)
    }

    fn remove_present(&mut self, candidate: Candidate, cause: Cause) -> Outcome {
        let (Candidate { cell, digit }, state) = (candidate, self.state);
        let index = self.index(candidate);
        self.removed_at[index] = self.log.len() as u32;
        self.log.push(Inference { candidate, holds: false, cause });
        self.options[cell] -= Digits::only(digit);
        if self.reach != Reach::OneDigit {
            if self.options[cell].is_empty() {
                return Err(DeadEnd::Cell(cell));
            }
            if let Some(digit) = self.options[cell].single()
                && (self.reach != Reach::Chains || state.candidates(cell).len() == 2)
            {
                self.place(Candidate { cell, digit }, Cause::LastInCell);
            }
        }
        for seat in state.topology.seats(cell) {
            let (house, seats) =
                (seat.house, &mut self.seats[seat.house * self.digits + usize::from(digit - 1)]);
            *seats &= !seat.bit;
            if *seats == 0 {
                return Err(DeadEnd::House { house, digit });
            }
            if *seats & (*seats - 1) == 0
                && (self.reach != Reach::Chains || state.seats(house, digit).count_ones() == 2)
            {
                let cell = state.topology.houses[house].cells[seats.trailing_zeros() as usize];
                self.place(Candidate { cell, digit }, Cause::LastInHouse(house));
            }
        }
        if matches!(self.reach, Reach::Short | Reach::Everything) {
            for &constraint in &state.topology.constraints_at[cell] {
                if !std::mem::replace(&mut self.is_waiting[constraint], true) {
                    self.waiting_constraints.push_back(constraint);
                }
            }
        }
        Ok(())
    }

    fn apply_constraint(&mut self, index: usize) -> Outcome {
        let topology = self.state.topology;
        let constraint = &topology.constraints[index];
        self.is_waiting[index] = false;
        self.scratch.clear();
        self.scratch.extend(constraint.cells.iter().map(|&cell| self.options[cell]));
        self.work += super::narrow::cost(constraint, topology);
        if !narrow(constraint, topology, &mut self.scratch) {
            return Err(DeadEnd::Constraint(index));
        }
        let cause = Cause::Constraint { constraint: index, since: self.log.len() };
        for (at, &cell) in constraint.cells.iter().enumerate() {
            for digit in (self.options[cell] - self.scratch[at]).iter() {
                self.remove(Candidate { cell, digit }, cause)?;
            }
        }
        Ok(())
    }

    /// Looks for locked candidates in the houses where a removal left its digit few places.
    fn point_from(&mut self, Inference { candidate, holds, .. }: Inference) -> Outcome {
        let (state, digit) = (self.state, candidate.digit);
        for seat in state.topology.seats(candidate.cell).iter().filter(|_| !holds) {
            let seats = self.seats[seat.house * self.digits + usize::from(digit - 1)];
            if seats & seats.wrapping_sub(1) != 0 {
                self.work += 1;
                for cell in state.seeing(digit, state.topology.houses[seat.house].cells_at(seats)).iter() {
                    self.remove(Candidate { cell, digit }, Cause::Locked(seat.house))?;
                }
            }
        }
        Ok(())
    }
}
