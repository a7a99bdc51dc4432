//! The singles of all groups at once. The board lies in four vectors and each group has a lane, so a round is a few
//! dozen shuffles and takes no branch. Only AVX-512 shuffles across whole vectors quickly enough.

use fearless_simd::{Avx512, prelude::*, u8x64, u16x32, u32x16};

use super::{MOST_CELLS, members};
use crate::{
    model::Position,
    propagate::{
        bits::ones,
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

const LANES: usize = 32;
const BOARD_VECTORS: usize = 4;
/// The last lane of the board holds no digit, and pads the short groups.
const NO_CELL: usize = MOST_CELLS;

/// For each lane, the lane of two vectors that it reads, as a shuffle of bytes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Picks([u8; 2 * LANES]);

impl Picks {
    fn all(source: usize) -> Self {
        Self(std::array::from_fn(|byte| (2 * (source % (2 * LANES)) + byte % 2) as u8))
    }

    fn set(&mut self, lane: usize, source: usize) {
        let byte = (2 * (source % (2 * LANES))) as u8;
        self.0[2 * lane..][..2].copy_from_slice(&[byte, byte + 1]);
    }
}

/// The next cell of each of 32 groups.
#[derive(Clone, Copy)]
struct Slot {
    picks: Picks,
    /// All ones where that cell is in the first half of the board.
    is_early: [u16; LANES],
}

pub(super) struct Lanes {
    simd: Avx512,
    /// One more than the last cell that is in a group.
    cells: usize,
    /// For each 32 groups, their cells and their lengths.
    blocks: Vec<(Vec<Slot>, [u16; LANES])>,
    /// Each cell's first group, its second, and so on.
    memberships: Vec<[Picks; BOARD_VECTORS]>,
    /// All ones at the cells that are in a group.
    is_member: [[u16; LANES]; BOARD_VECTORS],
}

impl Lanes {
    pub fn new(simd: Avx512, groups: &[u128]) -> Self {
        let mut lanes = Self {
            simd,
            cells: groups.iter().fold(0, |all, group| all | group).ilog2() as usize + 1,
            blocks: vec![(Vec::with_capacity(9), [0; LANES]); groups.len() / LANES + 1],
            memberships: Vec::with_capacity(4),
            is_member: Default::default(),
        };
        let mut depths = [0; NO_CELL];
        for (number, &group) in groups.iter().enumerate() {
            let ((slots, lengths), lane) = (&mut lanes.blocks[number / LANES], number % LANES);
            lengths[lane] = group.count_ones() as u16;
            if slots.len() < lengths[lane].into() {
                slots.resize(lengths[lane].into(), Slot { picks: Picks::all(NO_CELL), is_early: [0; LANES] });
            }
            for (slot, cell) in slots.iter_mut().zip(members(group)) {
                slot.picks.set(lane, cell);
                slot.is_early[lane] = if cell < 2 * LANES { u16::MAX } else { 0 };
                if depths[cell] == lanes.memberships.len() {
                    lanes.memberships.push([Picks::all(groups.len()); BOARD_VECTORS]);
                }
                lanes.memberships[depths[cell]][cell / LANES].set(cell % LANES, number);
                lanes.is_member[cell / LANES][cell % LANES] = u16::MAX;
                depths[cell] += 1;
            }
        }
        lanes
    }

    /// Goes on to a fixpoint.
    pub fn propagate(&self, store: &mut Store) -> Propagation {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || match (self.cells > 3 * LANES, self.blocks.len()) {
                (false, 1) => self.settle::<_, 3, 1>(simd, store),
                _ => self.settle::<_, BOARD_VECTORS, 2>(simd, store),
            },
        )
    }

    #[inline(always)]
    fn settle<S: Simd, const VECTORS: usize, const BLOCKS: usize>(
        &self,
        simd: S,
        store: &mut Store,
    ) -> Propagation {
        let mut board = [u16x32::splat(simd, 0); BOARD_VECTORS];
        for (at, vector) in board.iter_mut().enumerate().take(VECTORS) {
            let half = |first: usize| u32x16::from_slice(simd, &store.padded()[first..first + LANES / 2]);
            let domains: u16x32<S> = half(at * LANES).narrow(half(at * LANES + LANES / 2));
            *vector = domains & u16x32::from_slice(simd, &self.is_member[at]);
        }
        let before = board;
        while self.round::<S, VECTORS, BLOCKS>(simd, &mut board)? {}
        for at in 0..VECTORS {
            let domains = board[at].to_array();
            for lane in ones(board[at].simd_ne(before[at]).to_bitmask()) {
                store.keep((at * LANES + lane) as Position, domains[lane % LANES].into())?;
            }
        }
        Ok(())
    }

    /// Returns whether it changed anything.
    #[inline(always)]
    fn round<S: Simd, const VECTORS: usize, const BLOCKS: usize>(
        &self,
        simd: S,
        board: &mut [u16x32<S>; BOARD_VECTORS],
    ) -> Propagation<bool> {
        let zero = u16x32::splat(simd, 0);
        // For each group, the digits of its fixed cells and those that it must hold in their one place.
        let (mut taken, mut hidden, mut broken) = ([zero; 2], [zero; 2], zero);
        for (block, (slots, lengths)) in self.blocks.iter().take(BLOCKS).enumerate() {
            let [mut once, mut twice, mut fixed] = [zero; 3];
            for slot in slots {
                let is_early = u16x32::from_slice(simd, &slot.is_early);
                let early = pick::<S, 2>(simd, [board[0], board[1]], &slot.picks);
                let late = pick::<S, 2>(simd, [board[2], board[3]], &slot.picks);
                let domain = (early & is_early) | (late & !is_early);
                let digit = (domain & (domain - 1)).simd_eq(0).select(domain, zero);
                twice |= once & domain;
                once |= domain;
                broken |= fixed & digit;
                fixed |= digit;
            }
            let (lengths, digits) = (u16x32::from_slice(simd, lengths), once.count_ones());
            broken |= lengths.saturating_sub(digits);
            (taken[block], hidden[block]) = (fixed, digits.simd_eq(lengths).select(once & !twice, zero));
        }
        let mut changes = zero;
        for at in 0..VECTORS {
            let (domain, mut lost, mut needed) = (board[at], zero, zero);
            for groups in &self.memberships {
                lost |= pick::<S, BLOCKS>(simd, taken, &groups[at]);
                needed |= pick::<S, BLOCKS>(simd, hidden, &groups[at]) & domain;
            }
            let left = needed.simd_eq(0).select(domain, needed);
            let left = (domain & (domain - 1)).simd_eq(0).select(domain, left & !lost);
            broken |= (needed & (needed - 1)) | left.simd_eq(0).select(domain, zero);
            changes |= left ^ domain;
            board[at] = left;
        }
        ensure(broken.simd_eq(0).all_true()).map(|()| changes.simd_ne(0).any_true())
    }
}

/// Reads lanes of the first `USED` vectors.
#[inline(always)]
fn pick<S: Simd, const USED: usize>(simd: S, [first, second]: [u16x32<S>; 2], picks: &Picks) -> u16x32<S> {
    let bytes = u8x64::from_slice(simd, &picks.0);
    if USED == 1 { first.swizzle_dyn(bytes) } else { first.concat_swizzle_dyn(second, bytes) }
}
