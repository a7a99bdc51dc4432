//! Boards side by side, and the vector operations on them.

use arrayvec::ArrayVec;
use fearless_simd::{mask16x32, prelude::*, u16x32};

use crate::{model::Position, propagate::bits::Mask};

/// The same on every processor, so that all search the same tree.
pub(super) const LANES: usize = 32;

/// Sixteen times the binary logarithm of 1 to 16.
const SIZE_BITS: [u8; 16] = [0, 16, 25, 32, 37, 41, 45, 48, 51, 53, 55, 57, 59, 61, 63, 64];

/// A set of lanes, one bit each.
pub(super) type LaneSet = u32;

/// One value for each lane, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [u16; LANES]);

/// A function from sets of digits to sets of digits that preserves unions, tabulated three digits at a time.
#[derive(Clone)]
pub(super) struct SetMap {
    chunks: ArrayVec<[u16; 8], 6>,
}

impl SetMap {
    pub fn new(digits: u8, map: impl Fn(Mask) -> Mask) -> Self {
        let chunk = |first: u8| std::array::from_fn(|subset| map((subset as Mask) << first) as u16);
        Self { chunks: (0..digits).step_by(3).map(chunk).collect() }
    }
}

/// The operations on all the lanes. Everything is inlined into the dispatch, because only code inside it gets
/// the processor's best instructions.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S> {
    pub simd: S,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn load(self, row: &Row) -> u16x32<S> {
        u16x32::from_slice(self.simd, &row.0)
    }

    #[inline(always)]
    pub fn store(self, vector: u16x32<S>, row: &mut Row) {
        vector.store_slice(&mut row.0);
    }

    #[inline(always)]
    pub fn get(self, rows: &[Row], cell: Position) -> u16x32<S> {
        self.load(&rows[usize::from(cell)])
    }

    #[inline(always)]
    pub fn set(self, rows: &mut [Row], cell: Position, domain: u16x32<S>) {
        self.store(domain, &mut rows[usize::from(cell)]);
    }

    #[inline(always)]
    pub fn keep(self, rows: &mut [Row], cell: Position, allowed: u16x32<S>) {
        self.set(rows, cell, self.get(rows, cell) & allowed);
    }

    #[inline(always)]
    pub fn keep_in_all(self, rows: &mut [Row], cells: &[Position], allowed: u16x32<S>) {
        for &cell in cells {
            self.keep(rows, cell, allowed);
        }
    }

    #[inline(always)]
    pub fn union(self, rows: &[Row], cells: &[Position]) -> u16x32<S> {
        let mut union = self.splat(0);
        for &cell in cells {
            union |= self.get(rows, cell);
        }
        union
    }

    #[inline(always)]
    pub fn splat(self, value: u16) -> u16x32<S> {
        u16x32::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn lanes_of(self, mask: mask16x32<S>) -> LaneSet {
        mask.to_bitmask() as LaneSet
    }

    /// `value` where the mask holds, and 0 elsewhere.
    #[inline(always)]
    pub fn when(self, mask: mask16x32<S>, value: u16x32<S>) -> u16x32<S> {
        mask.select(value, self.splat(0))
    }

    #[inline(always)]
    pub fn is_open(self, domain: u16x32<S>) -> mask16x32<S> {
        (domain & (domain - 1)).simd_ne(0)
    }

    /// The domain if it is fixed, and the empty set if not.
    #[inline(always)]
    pub fn fixed(self, domain: u16x32<S>) -> u16x32<S> {
        self.when((domain & (domain - 1)).simd_eq(0), domain)
    }

    #[inline(always)]
    pub fn lowest(self, domain: u16x32<S>) -> u16x32<S> {
        domain & (self.splat(0) - domain)
    }

    /// Looks each byte of `indices`, which is below 16, up in a table.
    #[inline(always)]
    pub fn shuffle(self, table: &[u16; 8], indices: u16x32<S>) -> u16x32<S> {
        let table = u16x32::block_splat(fearless_simd::u16x8::from_slice(self.simd, table));
        table.swizzle_dyn_within_blocks(indices.to_bytes())
    }

    /// The [`SIZE_BITS`] of a set that is not empty.
    #[inline(always)]
    pub fn size_bits(self, set: u16x32<S>) -> u16x32<S> {
        let table = std::array::from_fn(|at| u16::from_le_bytes([SIZE_BITS[2 * at], SIZE_BITS[2 * at + 1]]));
        self.shuffle(&table, (set.count_ones() - 1) & 15)
    }

    /// Two to the power of each lane, which is 0 from 16 on. Multiplying by it is a shift that every
    /// instruction set has.
    #[inline(always)]
    pub fn power(self, exponent: u16x32<S>) -> u16x32<S> {
        const POWERS: [u16; 8] = [0x0201, 0x0804, 0x2010, 0x8040, 0, 0, 0, 0];
        let indices = ((exponent & 15) * 0x0101) ^ 0x0800;
        self.when(exponent.simd_lt(16), self.shuffle(&POWERS, indices))
    }

    /// The sum of the indices of the set bits.
    #[inline(always)]
    pub fn index_total(self, set: u16x32<S>) -> u16x32<S> {
        const LOW: [u16; 8] = [0x0000, 0x0101, 0x0202, 0x0303, 0x0303, 0x0404, 0x0505, 0x0606];
        const HIGH: [u16; 8] = [0x0400, 0x0905, 0x0a06, 0x0f0b, 0x0b07, 0x100c, 0x110d, 0x1612];
        let bytes = self.shuffle(&LOW, set & 0x0f0f) + self.shuffle(&HIGH, (set >> 4) & 0x0f0f);
        (bytes & 0xff) + (bytes >> 8) + ((set >> 8).count_ones() << 3)
    }

    #[inline(always)]
    pub fn apply(self, map: &SetMap, mut set: u16x32<S>) -> u16x32<S> {
        let mut image = self.splat(0);
        for chunk in &map.chunks {
            image |= self.shuffle(chunk, (set & 7) * 0x0202 + 0x0100);
            set >>= 3;
        }
        image
    }
}
