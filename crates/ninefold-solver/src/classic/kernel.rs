//! The vector kernel: one round of deduction on every lane, with no branch that depends on a board.
//!
//! It is written once, over the processor's widest vectors, and compiled for each instruction set.
//! Everything is inlined into [`step`], because only code inside the dispatch gets those instructions.

use fearless_simd::{Level, dispatch, prelude::*};

use super::lanes::{ALL_DIGITS, LANES, LaneSet, Lanes, Row};

/// What a step found. A busy lane in none of these sets is still making progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// Lanes whose triads did not change. [`Lanes::choice`] names their cell to branch on.
    pub stalled: LaneSet,
}

/// Each box has every digit in exactly one of its rows and one of its columns.
const SOLVED_POTENTIAL: u16 = 18 * ALL_DIGITS;

pub(super) fn step(level: Level, lanes: &mut Lanes, busy: LaneSet) -> Verdicts {
    dispatch!(level, simd => step_with(simd, lanes, busy))
}

#[inline(always)]
fn step_with<S: Simd>(simd: S, lanes: &mut Lanes, busy: LaneSet) -> Verdicts {
    let width = S::u16s::LEN;
    let mut verdicts = Verdicts::default();
    for first in (0..LANES).step_by(width) {
        let busy = busy & LaneSet::MAX >> (LANES - width) << first;
        if busy == 0 {
            continue;
        }
        let window = Window { simd, first };
        let (broken, potential) = window.sweep(lanes);
        let dead = window.lanes_of(broken) & busy;
        let solved = window.lanes_of(potential.simd_eq(SOLVED_POTENTIAL)) & busy & !dead;
        let stalled =
            window.lanes_of(potential.simd_eq(window.load(&lanes.potential))) & busy & !dead & !solved;
        window.store(potential, &mut lanes.potential);
        if stalled != 0 {
            window.choose_cells(lanes);
        }
        verdicts.dead |= dead;
        verdicts.solved |= solved;
        verdicts.stalled |= stalled;
    }
    lanes.fresh = 0;
    verdicts
}

/// As many neighbouring lanes as fit one vector.
#[derive(Clone, Copy)]
struct Window<S> {
    simd: S,
    first: usize,
}

/// What the two other boxes of a band or stack say about one triad.
struct Neighbours<V> {
    required: V,
    present: V,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn load(self, row: &Row) -> S::u16s {
        S::u16s::from_slice(self.simd, &row.0[self.first..][..S::u16s::LEN])
    }

    #[inline(always)]
    fn store(self, vector: S::u16s, row: &mut Row) {
        vector.store_slice(&mut row.0[self.first..][..S::u16s::LEN]);
    }

    #[inline(always)]
    fn splat(self, value: u16) -> S::u16s {
        S::u16s::splat(self.simd, value)
    }

    #[inline(always)]
    fn lanes_of(self, mask: S::mask16s) -> LaneSet {
        (mask.to_bitmask() as LaneSet) << self.first
    }

    /// Whether a set has at most `most` digits. Only AVX-512 counts bits in one instruction.
    #[inline(always)]
    fn at_most(self, most: u16, mut digits: S::u16s) -> S::mask16s {
        if S::u16s::LEN == 32 {
            return digits.count_ones().simd_le(most);
        }
        for _ in 0..most {
            digits &= digits - 1;
        }
        digits.simd_eq(0)
    }

    /// Narrows the boxes one after another, so that each uses what those before it found. Returns the lanes
    /// with a contradiction, and each lane's potential.
    #[inline(always)]
    fn sweep(self, lanes: &mut Lanes) -> (S::mask16s, S::u16s) {
        let zero = self.splat(0);
        let fresh = S::mask16s::from_bitmask(self.simd, u64::from(lanes.fresh >> self.first));
        let stale = fresh.select(!zero, zero);
        let (mut missing, mut emptiest, mut potential) = (zero, !zero, zero);
        for index in 0..9 {
            let corner = corner_of(index);
            let mut cells = [zero; 9];
            for cell in 0..9 {
                cells[cell] = self.load(&lanes.cells[corner + OFFSETS[cell]]);
            }
            let (mut barred, mut required) = ([zero; 6], [zero; 6]);
            for triad in 0..6 {
                let neighbours = self.neighbours(lanes, index, triad, stale);
                barred[triad] = neighbours.required;
                required[triad] = !neighbours.present & ALL_DIGITS;
            }
            let present = self.narrow_box(&mut cells, &barred, &mut required);
            for cell in 0..9 {
                emptiest = emptiest.min(cells[cell]);
                self.store(cells[cell], &mut lanes.cells[corner + OFFSETS[cell]]);
            }
            missing |= !(present[0] | present[1] | present[2]) & ALL_DIGITS;
            for triad in 0..6 {
                missing |= required[triad] & !present[triad];
                potential += present[triad];
                self.store(present[triad], &mut lanes.present[index][triad]);
                self.store(required[triad], &mut lanes.required[index][triad]);
            }
        }
        (missing.simd_ne(0) | emptiest.simd_eq(0), potential)
    }

    /// In `stale` lanes, a box that this sweep has yet to reach says nothing.
    #[inline(always)]
    fn neighbours(self, lanes: &Lanes, index: usize, triad: usize, stale: S::u16s) -> Neighbours<S::u16s> {
        let [before, after] = NEIGHBOURS[index][triad / 3];
        let (before, after) = (usize::from(before).min(8), usize::from(after).min(8));
        let stale_before = if before > index { stale } else { self.splat(0) };
        let stale_after = if after > index { stale } else { self.splat(0) };
        Neighbours {
            required: self.load(&lanes.required[before][triad]) & !stale_before
                | self.load(&lanes.required[after][triad]) & !stale_after,
            present: self.load(&lanes.present[before][triad])
                | self.load(&lanes.present[after][triad])
                | stale_after,
        }
    }

    /// Singles, locked candidates and "a triad holds exactly three digits", inside one box. `required` comes
    /// in as the digits that the lines need from each triad. Returns the digits that each triad may hold.
    #[inline(always)]
    fn narrow_box(
        self,
        cells: &mut [S::u16s; 9],
        barred: &[S::u16s; 6],
        required: &mut [S::u16s; 6],
    ) -> [S::u16s; 6] {
        let zero = self.splat(0);
        for cell in 0..9 {
            cells[cell] &= !(barred[cell / 3] | barred[3 + cell % 3]);
        }
        let present = triads_of::<S>(cells);
        for triad in 0..6 {
            let [one, other] = PARALLEL[triad];
            required[triad] |= !(present[one] | present[other]) & ALL_DIGITS;
        }
        let mut singles = [zero; 9];
        for cell in 0..9 {
            let hidden = required[cell / 3] & required[3 + cell % 3];
            cells[cell] = hidden.simd_eq(0).select(cells[cell], cells[cell] & hidden);
            singles[cell] = self.at_most(1, cells[cell]).select(cells[cell], zero);
        }
        let placed = triads_of::<S>(&singles);
        for triad in 0..6 {
            required[triad] |= placed[triad];
        }
        let mut allowed = [zero; 6];
        for triad in 0..6 {
            let [one, other] = PARALLEL[triad];
            let room = self.at_most(2, required[triad]).select(!zero, required[triad]);
            allowed[triad] = room & !(required[one] | required[other]);
        }
        for cell in 0..9 {
            cells[cell] &= allowed[cell / 3] & allowed[3 + cell % 3];
        }
        let present = triads_of::<S>(cells);
        for triad in 0..6 {
            required[triad] |= self.at_most(3, present[triad]).select(present[triad], zero);
        }
        present
    }

    /// Picks a cell of two digits, by preference one whose triads require neither digit, so that both
    /// answers tell the neighbouring boxes something, and then one whose triads lack only one digit.
    #[inline(always)]
    fn choose_cells(self, lanes: &mut Lanes) {
        // A cell's cost is its index plus these penalties.
        const ROOMY_TRIAD: u16 = 1 << 7;
        const KNOWN_DIGIT: u16 = 2 << 7;
        const MANY_DIGITS: u16 = 8 << 7;
        let zero = self.splat(0);
        let mut best = !zero;
        for index in 0..9 {
            let corner = corner_of(index);
            let (mut required, mut costs) = ([zero; 6], [zero; 6]);
            for triad in 0..6 {
                required[triad] = self.load(&lanes.required[index][triad]);
                let offset = if triad < 3 { corner + 9 * triad } else { triad - 3 };
                let offset = self.splat(offset as u16);
                costs[triad] = self.at_most(1, required[triad]).select(offset + ROOMY_TRIAD, offset);
            }
            for cell in 0..9 {
                let digits = self.load(&lanes.cells[corner + OFFSETS[cell]]);
                let mut cost = costs[cell / 3] + costs[3 + cell % 3];
                for triad in [cell / 3, 3 + cell % 3] {
                    cost = (digits & required[triad]).simd_eq(0).select(cost, cost + KNOWN_DIGIT);
                }
                cost = self.at_most(2, digits).select(cost, cost + MANY_DIGITS);
                best = self.at_most(1, digits).select(best, best.min(cost));
            }
        }
        self.store(best, &mut lanes.choice);
    }
}

#[inline(always)]
fn triads_of<S: Simd>(&[a, b, c, d, e, f, g, h, i]: &[S::u16s; 9]) -> [S::u16s; 6] {
    [a | b | c, d | e | f, g | h | i, a | d | g, b | e | h, c | f | i]
}

/// The top left cell of a box.
#[inline(always)]
fn corner_of(index: usize) -> usize {
    [0, 3, 6, 27, 30, 33, 54, 57, 60][index].min(60)
}

/// From a box's corner to each of its cells.
const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// For each triad, the two others of its box that run the same way.
const PARALLEL: [[usize; 2]; 6] = [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4]];

/// For each box, the two others of its band and of its stack, in rising order.
const NEIGHBOURS: [[[u8; 2]; 2]; 9] = [
    [[1, 2], [3, 6]],
    [[0, 2], [4, 7]],
    [[0, 1], [5, 8]],
    [[4, 5], [0, 6]],
    [[3, 5], [1, 7]],
    [[3, 4], [2, 8]],
    [[7, 8], [0, 3]],
    [[6, 8], [1, 4]],
    [[6, 7], [2, 5]],
];
