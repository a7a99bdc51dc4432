//! Bitboards of the plain 9×9: a set of cells as one 81-bit word.
//!
//! Bit n stands for position n, whose four base-3 figures are its column within a box, its stack, its row within a
//! box and its band.

pub(super) const CELLS: usize = 81;

pub(super) const ALL: u128 = (1 << CELLS) - 1;

const TOP_ROW: u128 = 0x1ff;

/// How far apart two positions are that differ by one in a single figure.
const COLUMN: usize = 1;
const STACK: usize = 3;
const ROW: usize = 9;
const BAND: usize = 27;

pub(super) static PEERS: [u128; CELLS] = {
    let (mut peers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let reach = Reach::of(1 << cell);
        peers[cell] = reach.beside | reach.along_row | reach.other_rows_of_box | reach.along_column;
        cell += 1;
    }
    peers
};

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
pub(super) struct Reach {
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
    pub const fn of(cells: u128) -> Self {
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
    pub fn alone_in_box(&self) -> u128 {
        !(self.beside | self.other_rows_of_box)
    }

    #[inline(always)]
    pub fn alone_in_line(&self) -> u128 {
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
pub(super) fn alone_in_a_house(places: u128) -> u128 {
    let reach = Reach::of(places);
    places & (reach.alone_in_box() | reach.alone_in_line())
}

/// The rest of each line that holds all of some box's places.
#[inline(always)]
pub(super) fn pointed_out(places: u128) -> u128 {
    let reach = Reach::of(places);
    others::<STACK>((places | reach.beside) & !reach.other_rows_of_box)
        | others::<BAND>((places | reach.over_or_under) & !reach.other_columns_of_box)
}

/// The rest of each box that holds all of some line's places.
#[inline(always)]
pub(super) fn claimed_out(places: u128) -> u128 {
    let reach = Reach::of(places);
    others::<ROW>((places | reach.beside) & !reach.along_row)
        | others::<COLUMN>((places | reach.over_or_under) & !reach.along_column)
}
