//! A position on the plain 9×9 as one 81-bit word for each digit, for singles and locked candidates in bulk.
//!
//! These techniques reach the same position in whatever order they are made, so a caller that needs no steps
//! can skip the finders. Bit n stands for position n, whose four base-3 figures are its column within a box,
//! its stack, its row within a box and its band.

use super::{Candidate, CellSet, Layout, State, Step};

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

    pub fn is_solved(&self) -> bool {
        self.open == 0
    }

    pub fn to_state<'a>(&self, layout: &'a Layout) -> State<'a> {
        let places = self.places.iter().map(|&places| CellSet::from_word(places)).collect();
        State::with_places(layout, &self.values, places, CellSet::from_word(self.givens))
    }

    pub fn apply(&mut self, step: &Step) {
        for &Candidate { cell, digit } in &step.eliminations {
            self.places[usize::from(digit - 1)] &= !(1 << cell);
        }
        if let Some(Candidate { cell, digit }) = step.placement {
            self.place(usize::from(digit - 1), 1 << cell);
        }
    }

    /// Places singles until none is left.
    pub fn fill_singles(&mut self) {
        let mut searched = [0; 9];
        loop {
            let before = self.open;
            let (_, twice) = self
                .places
                .iter()
                .fold((0, 0), |(once, twice), places| (once | places, twice | once & places));
            for (index, searched) in searched.iter_mut().enumerate() {
                let places = self.places[index] & self.open;
                let is_new = std::mem::replace(searched, places) != places;
                self.place(index, places & !twice | if is_new { hidden_singles(places) } else { 0 });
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
        self.places.iter_mut().for_each(|places| *places &= !locked_out(*places));
        self.places != before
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
fn hidden_singles(places: u128) -> u128 {
    let reach = Reach::of(places);
    let in_row_or_box = !reach.beside & !(reach.along_row & reach.other_rows_of_box);
    places & (in_row_or_box | !reach.over_or_under & !reach.along_column)
}

#[inline]
fn locked_out(places: u128) -> u128 {
    let reach = Reach::of(places);
    let (across, down) = (places | reach.beside, places | reach.over_or_under);
    others::<ROW>(across & !reach.along_row)
        | others::<STACK>(across & !reach.other_rows_of_box)
        | others::<COLUMN>(down & !reach.along_column)
        | others::<BAND>(down & !reach.other_columns_of_box)
}
