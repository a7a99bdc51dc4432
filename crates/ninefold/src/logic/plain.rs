//! A position on the plain 9×9 as one bitboard for each digit, for singles and locked candidates in bulk.
//!
//! These techniques reach the same position in whatever order they are made, so a caller that needs no steps
//! can skip the finders.

use super::{
    Candidate, CellSet, State, Step, Topology,
    bitboard::{ALL, CELLS, PEERS, Reach, alone_in_a_house, claimed_out, pointed_out},
    scanned::Scanned,
};
use crate::grid::Digits;

#[derive(Clone)]
pub(super) struct Plain {
    places: [u128; 9],
    open: u128,
    givens: u128,
    values: [u8; CELLS],
}

impl Plain {
    pub fn new(givens: &[u8]) -> Self {
        let (mut seen, mut open) = ([0; 10], 0);
        for (cell, &digit) in givens.iter().enumerate().rev() {
            seen[usize::from(digit)] |= PEERS[cell];
            open = open << 1 | u128::from(digit == 0);
        }
        let places = std::array::from_fn(|index| open & !seen[index + 1]);
        Self { places, open, givens: ALL & !open, values: std::array::from_fn(|cell| givens[cell]) }
    }

    pub fn of(state: &State) -> Self {
        Self {
            places: std::array::from_fn(|index| state.places(index as u8 + 1).first_word()),
            open: state.open().first_word(),
            givens: state.pinned.first_word(),
            values: std::array::from_fn(|cell| state.value(cell)),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.open == 0
    }

    pub fn to_state<'a>(&self, topology: &'a Topology) -> State<'a> {
        let places = self.places.iter().map(|&places| CellSet::from(places)).collect();
        State::with_places(topology, &self.values, places, CellSet::from(self.givens))
    }

    /// Places singles until none is left.
    pub fn fill_singles(&mut self) {
        let mut searched = [0; 9];
        loop {
            let before = self.open;
            let twice = self.with_a_choice();
            for (index, searched) in searched.iter_mut().enumerate() {
                let places = self.places[index] & self.open;
                let is_new = std::mem::replace(searched, places) != places;
                self.place(index, places & !twice | if is_new { alone_in_a_house(places) } else { 0 });
            }
            self.places.iter_mut().for_each(|places| *places &= self.open);
            if self.open == before || self.open == 0 {
                return;
            }
        }
    }

    /// Removes what locked candidates remove. Returns whether there was anything.
    pub fn lock(&mut self) -> bool {
        let before = self.places;
        self.places.iter_mut().for_each(|places| *places &= !(pointed_out(*places) | claimed_out(*places)));
        self.places != before
    }

    /// The cells with two candidates or more.
    #[inline]
    fn with_a_choice(&self) -> u128 {
        self.places.iter().fold((0, 0), |(once, twice), places| (once | places, twice | once & places)).1
    }

    /// The other digits keep their bits in these cells until they are next masked with `open`.
    #[inline]
    fn place(&mut self, index: usize, mut cells: u128) {
        self.open &= !cells;
        while cells != 0 {
            let cell = cells.trailing_zeros() as usize;
            self.places[index] &= !PEERS[cell];
            self.values[cell] = index as u8 + 1;
            cells &= cells - 1;
        }
    }
}

impl Scanned for Plain {
    type Cells = u128;

    #[inline]
    fn empty_cells(&self) -> usize {
        self.open.count_ones() as usize
    }

    #[inline]
    fn hidden_singles(&self, digit: u8) -> [u128; 3] {
        let places = self.places[usize::from(digit - 1)];
        let (reach, left) = (Reach::of(places), places & !pointed_out(places));
        let pointed = left & Reach::of(left).alone_in_box();
        [places & reach.alone_in_box(), pointed, places & reach.alone_in_line()]
    }

    #[inline]
    fn naked_singles(&self) -> u128 {
        self.open & !self.with_a_choice()
    }

    #[inline]
    fn enter(&mut self, Candidate { cell, digit }: Candidate) -> Digits {
        let (bit, mut changed) = (1 << cell, Digits::NONE);
        self.place(usize::from(digit - 1), bit);
        for (index, places) in self.places.iter_mut().enumerate() {
            changed.0 |= u32::from(*places & bit != 0) << index;
            *places &= !bit;
        }
        changed
    }

    fn take(&mut self, step: &Step) {
        for &Candidate { cell, digit } in &step.eliminations {
            self.places[usize::from(digit - 1)] &= !(1 << cell);
        }
        if let Some(candidate) = step.placement {
            self.enter(candidate);
        }
    }
}
