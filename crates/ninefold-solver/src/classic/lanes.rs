//! Thirty-two boards side by side, so that one vector instruction works on the same cell of many boards.
//!
//! ```text
//!              lane 0   lane 1        lane 31
//! cells[0]   | r1c1   | r1c1   | … | r1c1   |    each entry is a set of digits, bit d - 1 for digit d
//! cells[1]   | r1c2   | r1c2   | … | r1c2   |
//! ```
//!
//! A *triad* is the three cells that a box shares with a line. A box has six: its rows, then its columns.
//! There are 32 lanes on every processor, so each kernel takes exactly the same steps.

use super::Candidates;

pub(super) const LANES: usize = 32;
/// The digits 1 to 9, as an entry of [`Candidates`].
pub const ALL_DIGITS: u16 = 0x1ff;

/// A set of lanes, one bit each.
pub(super) type LaneSet = u32;

/// One value for each lane, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Row(pub [u16; LANES]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lanes {
    pub cells: [Row; 81],
    /// By box and triad, the digits that it may hold.
    pub present: [[Row; 6]; 9],
    /// By box and triad, the digits that it must hold.
    pub required: [[Row; 6]; 9],
    /// The sum of a lane's `present` sets after its last sweep. It falls whenever a triad loses a digit.
    pub potential: Row,
    /// The cell to branch on, in the low seven bits.
    pub choice: Row,
    /// Lanes loaded since the last sweep. Their triads still describe the board that they held before.
    pub fresh: LaneSet,
}

const DIGITS_OF_BYTE: [u16; 256] = {
    let mut table = [ALL_DIGITS; 256];
    let mut digit = 0;
    while digit < 9 {
        table[b'1' as usize + digit] = 1 << digit;
        digit += 1;
    }
    table
};

impl Lanes {
    pub fn new() -> Self {
        let zero = Row([0; LANES]);
        let triads = [[zero; 6]; 9];
        Self { cells: [zero; 81], present: triads, required: triads, potential: zero, choice: zero, fresh: 0 }
    }

    #[inline]
    pub fn load(&mut self, lane: usize, candidates: &Candidates) {
        self.fill(lane, |cell| candidates[cell]);
    }

    #[inline]
    pub fn load_line(&mut self, lane: usize, line: &[u8; 81]) {
        self.fill(lane, |cell| DIGITS_OF_BYTE[usize::from(line[cell])]);
    }

    #[inline]
    fn fill(&mut self, lane: usize, digits_of: impl Fn(usize) -> u16) {
        let lane = lane % LANES;
        for cell in 0..81 {
            self.cells[cell].0[lane] = digits_of(cell);
        }
        self.potential.0[lane] = u16::MAX;
        self.fresh |= 1 << lane;
    }

    #[inline]
    pub fn save(&self, lane: usize, candidates: &mut Candidates) {
        for (digits, row) in candidates.iter_mut().zip(&self.cells) {
            *digits = row.0[lane % LANES];
        }
    }

    /// Puts the lowest digit in the chosen cell, and writes the board without that digit to `otherwise`.
    #[inline]
    pub fn branch(&mut self, lane: usize, otherwise: &mut Candidates) {
        let lane = lane % LANES;
        self.save(lane, otherwise);
        let cell = usize::from(self.choice.0[lane] & 0x7f);
        let digits = &mut self.cells[cell].0[lane];
        let lowest = *digits & digits.wrapping_neg();
        otherwise[cell] = *digits ^ lowest;
        *digits = lowest;
        // Boxes that the next sweep reaches before this one would otherwise learn of the digit a sweep late.
        let (row, col) = (cell / 9, cell % 9);
        let required = &mut self.required[row / 3 * 3 + col / 3];
        required[row % 3].0[lane] |= lowest;
        required[3 + col % 3].0[lane] |= lowest;
    }
}

/// A lane that holds a solution. Reading it out is left to those who want it.
#[derive(Clone, Copy)]
pub(super) struct Solved<'a> {
    pub lanes: &'a Lanes,
    pub lane: usize,
}

impl Solved<'_> {
    /// Writes the solution with `one` for the digit 1, `one + 1` for 2, and so on.
    #[inline]
    pub fn write(self, one: u8, out: &mut [u8; 81]) {
        let lane = self.lane % LANES;
        for (byte, row) in out.iter_mut().zip(&self.lanes.cells) {
            *byte = one + (u32::from(row.0[lane]) | 1 << 9).trailing_zeros() as u8;
        }
    }
}

/// The lanes of a set, lowest first.
pub(super) fn members(mut set: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}
