//! Moves the lanes of a few vectors into one, in the way that suits each instruction set.

use fearless_simd::{Avx2, Avx512, prelude::*, u8x16, u8x32, u16x16, u16x32};

pub(super) const LANES: usize = 32;

/// A *source* is a lane of up to four vectors, counted through them all.
pub(super) trait Shuffle: Simd {
    /// For each lane, the source that it reads.
    type Picks: Copy;
    /// One vector, in the form that [`Self::gather`] reads.
    type Table: Copy;

    fn picks(sources: &[u8; LANES]) -> Self::Picks;

    fn table(self, vector: u16x32<Self>) -> Self::Table;

    /// For each lane, the union of what the picks read in the first `USED` tables. The others hold zeros.
    fn gather<const USED: usize>(self, tables: &[Self::Table], picks: &[Self::Picks]) -> u16x32<Self>;
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct WidePicks {
    /// A shuffle of the bytes of two vectors, two to a lane.
    bytes: [u16; LANES],
    /// All ones where those are the first two.
    is_early: [u16; LANES],
}

/// It shuffles across two whole vectors.
impl Shuffle for Avx512 {
    type Picks = WidePicks;
    type Table = u16x32<Self>;

    fn picks(sources: &[u8; LANES]) -> WidePicks {
        let mut picks = WidePicks { bytes: [0; LANES], is_early: [0; LANES] };
        for (lane, &source) in sources.iter().enumerate() {
            let byte = 2 * (u16::from(source) % (2 * LANES as u16));
            picks.bytes[lane] = byte | (byte + 1) << 8;
            picks.is_early[lane] = if source < 2 * LANES as u8 { u16::MAX } else { 0 };
        }
        picks
    }

    #[inline(always)]
    fn table(self, vector: u16x32<Self>) -> u16x32<Self> {
        vector
    }

    #[inline(always)]
    fn gather<const USED: usize>(self, tables: &[u16x32<Self>], picks: &[WidePicks]) -> u16x32<Self> {
        let mut union = u16x32::splat(self, 0);
        for picks in picks {
            let bytes = u16x32::from_slice(self, &picks.bytes).to_bytes();
            let is_early = u16x32::from_slice(self, &picks.is_early);
            union |= match USED {
                1 => tables[0].swizzle_dyn(bytes),
                2 => tables[0].concat_swizzle_dyn(tables[1], bytes),
                _ => {
                    (tables[0].concat_swizzle_dyn(tables[1], bytes) & is_early)
                        | (tables[2].concat_swizzle_dyn(tables[3], bytes) & !is_early)
                }
            };
        }
        union
    }
}

/// It shuffles within 16 bytes, so the low and the high bytes of the lanes go separately, as two *planes*. An index
/// with its top bit set reads zero.
impl Shuffle for Avx2 {
    type Picks = [u8; LANES];
    /// For each half of the bytes, its low plane and its high one, repeated to fill a register.
    type Table = [[u8x32<Self>; 2]; 2];

    fn picks(sources: &[u8; LANES]) -> Self::Picks {
        let mut picks = [0; LANES];
        for (lane, &source) in (0..).zip(sources) {
            picks[usize::from(byte_of(lane))] = byte_of(source);
        }
        picks
    }

    #[inline(always)]
    fn table(self, vector: u16x32<Self>) -> Self::Table {
        let (low, high) = transpose(vector.split());
        let (low, high): ((u8x16<Self>, _), (u8x16<Self>, _)) =
            (low.to_bytes().split(), high.to_bytes().split());
        [[low.0.combine(low.0), high.0.combine(high.0)], [low.1.combine(low.1), high.1.combine(high.1)]]
    }

    #[inline(always)]
    fn gather<const USED: usize>(self, tables: &[Self::Table], picks: &[Self::Picks]) -> u16x32<Self> {
        let [mut low, mut high] = [u8x32::splat(self, 0); 2];
        for picks in picks {
            let sources = u8x32::from_slice(self, picks);
            for (block, planes) in tables[..USED].as_flattened().iter().enumerate() {
                let indices = (sources ^ (16 * block as u8)).saturating_add(0x70);
                low |= planes[0].swizzle_dyn_within_blocks(indices);
                high |= planes[1].swizzle_dyn_within_blocks(indices);
            }
        }
        let (first, second) = transpose((u16x16::from_bytes(low), u16x16::from_bytes(high)));
        first.combine(second)
    }
}

/// Where [`transpose`] puts a lane in its plane.
#[inline(always)]
fn byte_of(lane: u8) -> u8 {
    lane - lane % LANES as u8 + lane % 16 * 2 + lane / 16 % 2
}

/// Turns the halves of a vector into its planes, and back.
#[inline(always)]
fn transpose<S: Simd>((first, second): (u16x16<S>, u16x16<S>)) -> (u16x16<S>, u16x16<S>) {
    ((first & 0xff) | (second << 8), (first >> 8) | (second & 0xff00))
}
