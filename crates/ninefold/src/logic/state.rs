//! A position: the digits placed and the candidates left, indexed by cell, by digit and by house.
//!
//! Placing a digit removes it from the cell's peers at once. Everything else takes a step.
//!
//! A hidden variable has candidates like an empty cell, but is never open and never placed.

use super::{CellSet, Topology, topology::House};
use crate::{grid::Digits, model::Primitive};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub digit: u8,
}

#[derive(Clone)]
pub(crate) struct State<'a> {
    pub topology: &'a Topology,
    /// The cells that the puzzle itself restricts: givens, and cells with a list of candidates.
    pub pinned: CellSet,
    values: Vec<u8>,
    candidates: Vec<Digits>,
    open: CellSet,
    places: Vec<CellSet>,
    /// For each house and digit, the seats where the digit is a candidate.
    seats: Vec<u32>,
    missing: Vec<Digits>,
    lone: Vec<Digits>,
}

impl<'a> State<'a> {
    /// `givens` has a digit or 0 for each position.
    pub fn new(topology: &'a Topology, givens: &[u8]) -> Self {
        let pinned: CellSet = (0..givens.len()).filter(|&cell| givens[cell] != 0).collect();
        let mut places = vec![empty_cells(topology, givens); topology.digits()];
        pinned.iter().for_each(|cell| places[usize::from(givens[cell] - 1)] -= &topology.peers[cell]);
        Self::with_places(topology, givens, places, pinned)
    }

    /// The position with these digits placed, and these cells left for each digit.
    pub fn with_places(topology: &'a Topology, values: &[u8], places: Vec<CellSet>, pinned: CellSet) -> Self {
        let (digits, all) = (topology.digits(), topology.board.all_digits());
        let missing = |house: &House| {
            Digits(
                house
                    .cells
                    .iter()
                    .fold(all.0, |missing, &cell| missing & !((1u64 << values[cell] >> 1) as u32)),
            )
        };
        let mut state = Self {
            topology,
            pinned,
            values: values.to_vec(),
            candidates: vec![Digits::NONE; values.len()],
            places,
            open: empty_cells(topology, values),
            seats: vec![0; topology.houses.len() * digits],
            missing: topology.houses.iter().map(missing).collect(),
            lone: vec![Digits::NONE; topology.houses.len()],
        };
        for (index, places) in state.places.iter().enumerate() {
            for cell in places.iter() {
                state.candidates[cell].0 |= 1 << index;
                topology
                    .seats(cell)
                    .iter()
                    .for_each(|seat| state.seats[seat.house * digits + index] |= seat.bit);
            }
        }
        for (lone, seats) in state.lone.iter_mut().zip(state.seats.chunks_exact(digits)) {
            lone.0 = seats.iter().rev().fold(0, |lone, &seats| lone << 1 | u32::from(is_one_bit(seats)));
        }
        state.candidates.extend(topology.hidden.iter().map(|&values| Digits::up_to(values)));
        for constraint in &topology.veiled {
            // A given shading is there to be seen, as a given digit is.
            if let Primitive::Domain { cell, digits } = constraint.primitive {
                state.candidates[usize::from(cell)] &= digits;
            }
        }
        state.values.resize(state.candidates.len(), 0);
        state
    }

    /// Keeps only the candidates that a model's `domains` allow.
    pub fn within(mut self, domains: &[Digits]) -> Self {
        let all = self.topology.board.all_digits();
        for cell in self.open.clone().iter().filter(|&cell| domains[cell] != all) {
            self.pinned.insert(cell);
            (all - domains[cell]).iter().for_each(|digit| self.eliminate(Candidate { cell, digit }));
        }
        self
    }

    /// The digit in a cell, or 0.
    #[inline]
    pub fn value(&self, cell: usize) -> u8 {
        self.values[cell]
    }

    /// The candidates of an empty cell; none for a filled one.
    #[inline]
    pub fn candidates(&self, cell: usize) -> Digits {
        self.candidates[cell]
    }

    /// The candidates of every position, then of every hidden variable.
    #[inline]
    pub fn all_candidates(&self) -> &[Digits] {
        &self.candidates
    }

    /// What a cell may turn out to hold: its candidates, or its digit.
    #[inline]
    pub fn options(&self, cell: usize) -> Digits {
        match self.values[cell] {
            0 => self.candidates[cell],
            digit => Digits::only(digit),
        }
    }

    /// All the candidates of some cells.
    #[inline]
    pub fn candidates_in(&self, cells: impl IntoIterator<Item = usize>) -> Digits {
        cells.into_iter().fold(Digits::NONE, |digits, cell| digits | self.candidates[cell])
    }

    /// Along one solve candidates only go, so this tells its positions apart.
    pub fn candidate_count(&self) -> usize {
        self.open.iter().map(|cell| self.candidates[cell].len()).sum()
    }

    /// The empty cells.
    #[inline]
    pub fn open(&self) -> &CellSet {
        &self.open
    }

    /// The empty cells with exactly this many candidates.
    pub fn cells_with(&self, candidates: usize) -> CellSet {
        self.open.iter().filter(|&cell| self.candidates[cell].len() == candidates).collect()
    }

    /// The cells where a digit is a candidate.
    #[inline]
    pub fn places(&self, digit: u8) -> &CellSet {
        &self.places[usize::from(digit - 1)]
    }

    /// The seats of a house where a digit is a candidate.
    #[inline]
    pub fn seats(&self, house: usize, digit: u8) -> u32 {
        self.seats[house * self.topology.digits() + usize::from(digit - 1)]
    }

    /// The cells of a house where a digit is a candidate.
    #[inline]
    pub fn places_in(&self, house: usize, digit: u8) -> impl Iterator<Item = usize> + Clone + use<'a> {
        self.topology.houses[house].cells_at(self.seats(house, digit))
    }

    /// The digits not yet placed in a house.
    #[inline]
    pub fn missing(&self, house: usize) -> Digits {
        self.missing[house]
    }

    /// The digits with exactly one place in a house.
    #[inline]
    pub fn lone(&self, house: usize) -> Digits {
        self.lone[house]
    }

    /// The cells that have `digit` as a candidate and see all of `cells`.
    #[inline]
    pub fn seeing(&self, digit: u8, cells: impl IntoIterator<Item = usize>) -> CellSet {
        self.places(digit).within_all(cells.into_iter().map(|cell| &self.topology.peers[cell]))
    }

    /// Places singles until none is left.
    pub fn fill_singles(&mut self) {
        loop {
            let before = self.open.clone();
            for house in 0..self.lone.len() {
                while let Some(digit) = self.lone[house].iter().next()
                    && let Some(cell) = self.places_in(house, digit).next()
                {
                    self.place(Candidate { cell, digit });
                }
            }
            for cell in before.iter() {
                if let Some(digit) = self.candidates[cell].single() {
                    self.place(Candidate { cell, digit });
                }
            }
            if self.open == before {
                return;
            }
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell].iter().for_each(|digit| self.eliminate(Candidate { cell, digit }));
        self.seeing(digit, [cell]).iter().for_each(|cell| self.eliminate(Candidate { cell, digit }));
        self.topology.seats(cell).iter().for_each(|seat| self.missing[seat.house] -= Digits::only(digit));
        self.values[cell] = digit;
        self.open.remove(cell);
    }

    /// Removes a candidate of a cell or of a hidden variable.
    #[inline]
    pub fn rule_out(&mut self, candidate: Candidate) {
        if self.topology.is_hidden(candidate.cell) {
            self.candidates[candidate.cell] -= Digits::only(candidate.digit);
        } else {
            self.eliminate(candidate);
        }
    }

    #[inline]
    pub fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        let index = usize::from(digit - 1);
        self.candidates[cell] -= Digits::only(digit);
        self.places[index].remove(cell);
        for seat in self.topology.seats(cell) {
            let seats = &mut self.seats[seat.house * self.topology.digits() + index];
            *seats &= !seat.bit;
            let is_lone = is_one_bit(*seats);
            let lone = &mut self.lone[seat.house].0;
            *lone = *lone & !(1 << index) | u32::from(is_lone) << index;
        }
    }
}

fn empty_cells(topology: &Topology, values: &[u8]) -> CellSet {
    (0..values.len()).filter(|&cell| values[cell] == 0 && !topology.board.is_hole(cell)).collect()
}

#[inline]
fn is_one_bit(bits: u32) -> bool {
    bits ^ bits.wrapping_sub(1) > bits.wrapping_sub(1)
}
