//! The 9×9 as an exact cover problem: 729 candidates in 324 groups, each of which holds exactly one true candidate.
//!
//! A group is the digits of a cell, or the places of a digit in a house. Its nine members sit in slots 0 to 8.
//! Digits count from 0 here. Houses are the boxes, then the columns, then the rows: the order of searching.

use std::ops::Range;

/// A set of cells, one bit each, in reading order.
pub(super) type Cells = u128;

pub(super) const BOXES: Range<usize> = 0..9;
pub(super) const COLUMNS: Range<usize> = 9..18;
pub(super) const ROWS: Range<usize> = 18..27;
pub(super) const HOUSES: Range<usize> = 0..27;
pub(super) const CANDIDATES: usize = 729;
pub(super) const GROUPS: usize = 324;
pub(super) const ALL_SLOTS: u16 = 0x1ff;

pub(super) const fn candidate(cell: usize, digit: usize) -> usize {
    cell * 9 + digit
}

/// The group of a digit's places in a house. A cell's group has the cell's own number.
pub(super) const fn house_group(house: usize, digit: usize) -> usize {
    81 + house * 9 + digit
}

pub(super) const fn house_cell(house: usize, slot: usize) -> usize {
    match house / 9 {
        0 => house / 3 * 27 + house % 3 * 3 + slot / 3 * 9 + slot % 3,
        1 => slot * 9 + house % 9,
        _ => house % 9 * 9 + slot,
    }
}

/// A cell's box, row and column, each with the cell's slot in it.
pub(super) const fn houses_of(cell: usize) -> [(usize, usize); 3] {
    let (row, column) = (cell / 9, cell % 9);
    [(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3), (18 + row, column), (9 + column, row)]
}

/// The candidate in a slot of a group.
pub(super) fn member(group: usize, slot: usize) -> usize {
    TABLES.members[group][slot].into()
}

/// A candidate's groups (cell, box, row, column), each with the candidate's slot as a mask.
pub(super) fn groups_of(candidate: usize) -> [(usize, u16); 4] {
    TABLES.groups[candidate].map(|(group, slot)| (group.into(), slot))
}

pub(super) fn cells_of(house: usize) -> Cells {
    TABLES.houses[house]
}

pub(super) fn peers(cell: usize) -> Cells {
    TABLES.peers[cell]
}

/// The cells that see every one of `cells`.
pub(super) fn common_peers(cells: Cells) -> Cells {
    each_cell(cells).fold(Cells::MAX, |common, cell| common & peers(cell))
}

/// The houses that hold every one of `cells`.
pub(super) fn common_houses(cells: Cells) -> impl Iterator<Item = usize> {
    HOUSES.filter(move |&house| cells & !cells_of(house) == 0)
}

/// The slots of a house that hold any of `cells`.
pub(super) fn slots_in(house: usize, cells: Cells) -> u16 {
    (0..9).fold(0, |slots, slot| slots | ((cells >> house_cell(house, slot)) as u16 & 1) << slot)
}

pub(super) fn each_cell(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

pub(super) fn each_bit(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// The only slot in a mask.
pub(super) fn sole(slots: u16) -> Option<usize> {
    (slots != 0 && slots & (slots - 1) == 0).then(|| slots.trailing_zeros() as usize)
}

/// The masks that choose `size` of `slots`, in rising order.
pub(super) fn choices(slots: u16, size: u32) -> impl Iterator<Item = u16> {
    let next = move |&subset: &u16| (subset != slots).then(|| subset.wrapping_sub(slots) & slots);
    std::iter::successors(Some(0), next).filter(move |subset| subset.count_ones() == size)
}

struct Tables {
    members: [[u16; 9]; GROUPS],
    groups: [[(u16, u16); 4]; CANDIDATES],
    houses: [Cells; 27],
    peers: [Cells; 81],
}

static TABLES: Tables = {
    let mut tables = Tables {
        members: [[0; 9]; GROUPS],
        groups: [[(0, 0); 4]; CANDIDATES],
        houses: [0; 27],
        peers: [0; 81],
    };
    let mut candidate = 0;
    while candidate < CANDIDATES {
        let (cell, digit) = (candidate / 9, candidate % 9);
        tables.members[cell][digit] = candidate as u16;
        tables.groups[candidate][0] = (cell as u16, 1 << digit);
        let mut kind = 0;
        while kind < 3 {
            let (house, slot) = houses_of(cell)[kind];
            let group = house_group(house, digit);
            tables.members[group][slot] = candidate as u16;
            tables.groups[candidate][kind + 1] = (group as u16, 1 << slot);
            tables.houses[house] |= 1 << cell;
            // Over its nine digits, a cell meets all nine cells of the house.
            tables.peers[cell] |= 1 << house_cell(house, digit) & !(1 << cell);
            kind += 1;
        }
        candidate += 1;
    }
    tables
};
