//! The candidates of a small board, both by cell and by digit. Digits count from 0 here.

use super::{bits, members};
use crate::grid::Digits;

/// A set of positions.
pub(crate) type Cells = u128;

pub(super) const MOST_DIGITS: usize = 9;
pub(super) const MOST_POSITIONS: usize = Cells::BITS as usize;

/// No solution is left.
pub(super) struct Broken;

/// The size of each domain, and the information that it lacks.
static MEASURES: [(u8, u8); 1 << MOST_DIGITS] = {
    let (mut measures, mut domain) = ([(0, 0); 1 << MOST_DIGITS], 0usize);
    while domain < measures.len() {
        measures[domain] = (domain.count_ones() as u8, bits(domain.count_ones() as u64) as u8);
        domain += 1;
    }
    measures
};

#[derive(Clone)]
pub(crate) struct Candidates {
    domains: [u16; MOST_POSITIONS],
    pub(super) places: [Cells; MOST_DIGITS],
    /// `places` as they were when the houses were last looked at.
    scanned: [Cells; MOST_DIGITS],
    /// The cells with several candidates.
    pub(super) open: Cells,
    /// The cells with one, which their peers have yet to lose.
    singles: Cells,
    /// The cells that have lost a candidate since their constraints last ran.
    pub(super) changed: Cells,
}

impl Candidates {
    pub fn new(domains: &[Digits]) -> Self {
        let mut candidates = Self {
            domains: [0; MOST_POSITIONS],
            places: [0; MOST_DIGITS],
            scanned: [Cells::MAX; MOST_DIGITS],
            open: 0,
            singles: 0,
            changed: 0,
        };
        for (cell, domain) in domains.iter().enumerate() {
            candidates.domains[cell] = domain.0 as u16;
            members(domain.0).for_each(|digit| candidates.places[digit] |= 1 << cell);
            candidates.open |= Cells::from(domain.len() > 1) << cell;
            candidates.singles |= Cells::from(domain.len() == 1) << cell;
        }
        candidates
    }

    pub fn digits(&self, cell: usize) -> Digits {
        Digits(self.domain(cell).into())
    }

    /// The information that the cells still lack.
    pub fn doubt(&self) -> usize {
        members(self.open).map(|cell| usize::from(MEASURES[usize::from(self.domain(cell))].1)).sum()
    }

    pub(super) fn domain(&self, cell: usize) -> u16 {
        self.domains[cell % MOST_POSITIONS]
    }

    pub(super) fn size(domain: u16) -> usize {
        MEASURES[usize::from(domain) % MEASURES.len()].0.into()
    }

    #[inline]
    pub(super) fn keep(&mut self, cell: usize, allowed: u16) -> Result<(), Broken> {
        let mut gone = self.domain(cell) & !allowed;
        if gone == 0 {
            return Ok(());
        }
        let (left, only): (_, Cells) = (self.domain(cell) & allowed, 1 << cell);
        while gone != 0 {
            self.places[gone.trailing_zeros() as usize] &= !only;
            gone &= gone - 1;
        }
        self.changed |= only;
        self.leave(cell, left)
    }

    #[inline]
    pub(super) fn strike(&mut self, digit: usize, cells: Cells) -> Result<(), Broken> {
        let struck = self.places[digit] & cells;
        self.places[digit] ^= struck;
        self.changed |= struck;
        members(struck).try_for_each(|cell| self.leave(cell, self.domain(cell) & !(1 << digit)))
    }

    #[inline]
    fn leave(&mut self, cell: usize, left: u16) -> Result<(), Broken> {
        self.domains[cell % MOST_POSITIONS] = left;
        if left & left.checked_sub(1).ok_or(Broken)? == 0 {
            self.open &= !(1 << cell);
            self.singles |= 1 << cell;
        }
        Ok(())
    }

    pub(super) fn next_single(&mut self) -> Option<(usize, usize)> {
        let cell = members(self.singles).next()?;
        self.singles &= self.singles - 1;
        Some((cell, self.domain(cell).trailing_zeros() as usize))
    }

    pub(super) fn take_lost_places(&mut self, digit: usize) -> Cells {
        std::mem::replace(&mut self.scanned[digit], self.places[digit]) & !self.places[digit]
    }
}
