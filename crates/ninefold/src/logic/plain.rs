//! A position on the plain 9×9 as one 81-bit word for each digit, for singles and locked candidates in bulk.
//!
//! These techniques reach the same position in whatever order they are made, so a caller that needs no steps
//! can skip the finders. Bit n stands for position n, whose four base-3 figures are its column within a box,
//! its stack, its row within a box and its band.

use super::{Candidate, CellSet, Layout, State, Step, scan::Scanned};
use crate::grid::Digits;

const CELLS: usize = 81;
const ALL: u128 = (1 << CELLS) - 1;
const TOP_ROW: u128 = 0x1ff;

/// How far apart two positions are that differ by one in a single figure.
const COLUMN: usize = 1;
const STACK: usize = 3;
const ROW: usize = 9;
const BAND: usize = 27;

static PEERS: [u128; CELLS] = {
    let (mut peers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let reach = Reach::of(1 << cell);
        peers[cell] = reach.beside | reach.along_row | reach.other_rows_of_box | reach.along_column;
        cell += 1;
    }
    peers
};

#[derive(Clone)]
pub(super) struct Plain {
    places: [u128; 9],
    open: u128,
    givens: u128,
    values: [u8; CELLS],
}

impl Plain {
    /// Whether the layout has the 27 usual houses and nothing else.
    pub fn suits(layout: &Layout) -> bool {
        (layout.board.positions(), layout.digits(), layout.houses.len()) == (CELLS, 9, 27)
            && layout.constrained.is_empty()
            && layout.peers.iter().zip(PEERS).all(|(peers, usual)| peers.first_word() == usual)
    }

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

    pub fn to_state<'a>(&self, layout: &'a Layout) -> State<'a> {
        let places = self.places.iter().map(|&places| CellSet::from(places)).collect();
        State::with_places(layout, &self.values, places, CellSet::from(self.givens))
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

/// The places of a digit that are in no way to put it once in every house that lacks it.
pub(super) fn unused_places(places: u128) -> u128 {
    let rows = (0..9).map(|row| TOP_ROW << (9 * row)).filter(|row| row & places != 0);
    let (mut wanted, mut count) = ([0; 9], 0);
    for row in rows {
        wanted[count] = row;
        count += 1;
    }
    let (mut untried, mut used) = (places, 0);
    while untried != 0 {
        let room = places & !PEERS[untried.trailing_zeros() as usize];
        used |= pattern(room, &wanted[..count], used);
        untried &= (untried - 1) & !used;
    }
    places & !used
}

/// One cell of `room` in each of the rows, no two of them peers, or 0. It tries unused cells first.
fn pattern(room: u128, rows: &[u128], used: u128) -> u128 {
    let Some((row, rest)) = rows.split_first() else { return room };
    for mut cells in [room & row & !used, room & row & used] {
        while cells != 0 {
            let found = pattern(room & !PEERS[cells.trailing_zeros() as usize], rest, used);
            if found != 0 {
                return found;
            }
            cells &= cells - 1;
        }
    }
    0
}

/// Which cells have one of some cells in each part of their houses.
struct Reach {
    /// Another cell of the same row and box.
    beside: u128,
    /// Another cell of the same column and box.
    over_or_under: u128,
    /// The same row in another box.
    along_row: u128,
    /// The same column in another box.
    along_column: u128,
    other_rows_of_box: u128,
    other_columns_of_box: u128,
}

impl Reach {
    #[inline(always)]
    const fn of(cells: u128) -> Self {
        let (beside, over_or_under) = (others::<COLUMN>(cells), others::<ROW>(cells));
        Self {
            beside,
            over_or_under,
            along_row: others::<STACK>(cells | beside),
            along_column: others::<BAND>(cells | over_or_under),
            other_rows_of_box: others::<ROW>(cells | beside),
            other_columns_of_box: others::<COLUMN>(cells | over_or_under),
        }
    }

    #[inline(always)]
    fn alone_in_box(&self) -> u128 {
        !(self.beside | self.other_rows_of_box)
    }

    #[inline(always)]
    fn alone_in_line(&self) -> u128 {
        !(self.beside | self.along_row) | !(self.over_or_under | self.along_column)
    }
}

/// The positions that differ from one of `cells` in the figure with this stride, and in no other.
#[inline(always)]
const fn others<const STRIDE: usize>(cells: u128) -> u128 {
    // The positions whose figure is 0: runs of `STRIDE` bits, one in every three.
    let first = const { ALL / ((1 << (3 * STRIDE)) - 1) * ((1 << STRIDE) - 1) };
    let (a, b, c) = (cells & first, cells >> STRIDE & first, cells >> (2 * STRIDE) & first);
    (b | c) | (a | c) << STRIDE | (a | b) << (2 * STRIDE)
}

#[inline]
fn alone_in_a_house(places: u128) -> u128 {
    let reach = Reach::of(places);
    places & (reach.alone_in_box() | reach.alone_in_line())
}

/// The rest of each line that holds all of some box's places.
#[inline(always)]
fn pointed_out(places: u128) -> u128 {
    let reach = Reach::of(places);
    others::<STACK>((places | reach.beside) & !reach.other_rows_of_box)
        | others::<BAND>((places | reach.over_or_under) & !reach.other_columns_of_box)
}

/// The rest of each box that holds all of some line's places.
#[inline(always)]
fn claimed_out(places: u128) -> u128 {
    let reach = Reach::of(places);
    others::<ROW>((places | reach.beside) & !reach.along_row)
        | others::<COLUMN>((places | reach.over_or_under) & !reach.along_column)
}
