//! The singles of all groups at once. The board lies in four vectors and each group has a lane, so a round is a series
//! of shuffles and takes no branch.

use fearless_simd::{prelude::*, u16x32, u32x16};

use super::{
    MOST_CELLS,
    shuffle::{LANES, Shuffle},
};
use crate::{
    model::Position,
    propagate::{
        bits::ones,
        domains::{Domains, Propagation, ensure},
        store::Store,
    },
};

const BOARD_VECTORS: usize = 4;
/// The last lane of the board holds no digit, and pads the short groups.
const NO_CELL: usize = MOST_CELLS;

pub(super) struct Lanes<S: Shuffle> {
    simd: S,
    /// One more than the last cell that is in a group.
    cells: usize,
    /// For each 32 groups, their first cells, their second and so on, and their lengths.
    blocks: Vec<(Vec<S::Picks>, [u16; LANES])>,
    /// For each 32 cells, their first groups, their second and so on.
    memberships: [Vec<S::Picks>; BOARD_VECTORS],
    /// All ones at the cells that are in a group.
    is_member: [[u16; LANES]; BOARD_VECTORS],
}

impl<S: Shuffle> Lanes<S> {
    pub fn new(simd: S, groups: &[&[Position]]) -> Self {
        let mut lanes = Self {
            simd,
            cells: 0,
            blocks: vec![(Vec::with_capacity(9), [0; LANES]); groups.len() / LANES + 1],
            memberships: Default::default(),
            is_member: Default::default(),
        };
        let mut depths = [0; NO_CELL];
        for (number, &group) in groups.iter().enumerate() {
            let ((slots, lengths), lane) = (&mut lanes.blocks[number / LANES], number % LANES);
            lengths[lane] = group.len() as u16;
            if slots.len() < lengths[lane].into() {
                slots.resize(lengths[lane].into(), S::all(NO_CELL));
            }
            for (slot, cell) in slots.iter_mut().zip(group.iter().map(|&cell| usize::from(cell))) {
                S::set(slot, lane, cell);
                let memberships = &mut lanes.memberships[cell / LANES];
                if depths[cell] == memberships.len() {
                    memberships.push(S::all(groups.len()));
                }
                S::set(&mut memberships[depths[cell]], cell % LANES, number);
                lanes.is_member[cell / LANES][cell % LANES] = u16::MAX;
                depths[cell] += 1;
            }
        }
        lanes.cells = depths.iter().rposition(|&depth| depth > 0).map_or(0, |last| last + 1);
        lanes
    }

    /// Goes on to a fixpoint.
    pub fn propagate(&self, store: &mut Store) -> Propagation {
        self.simd.vectorize(
            #[inline(always)]
            || match (self.cells > 3 * LANES, self.blocks.len()) {
                (false, 1) => self.settle::<3, 1>(store),
                _ => self.settle::<BOARD_VECTORS, 2>(store),
            },
        )
    }

    #[inline(always)]
    fn settle<const VECTORS: usize, const BLOCKS: usize>(&self, store: &mut Store) -> Propagation {
        let simd = self.simd;
        let mut board = [u16x32::splat(simd, 0); BOARD_VECTORS];
        for (at, vector) in board.iter_mut().enumerate().take(VECTORS) {
            let half = |first: usize| u32x16::from_slice(simd, &store.padded()[first..first + LANES / 2]);
            let domains: u16x32<S> = half(at * LANES).narrow(half(at * LANES + LANES / 2));
            *vector = domains & u16x32::from_slice(simd, &self.is_member[at]);
        }
        let before = board;
        while self.round::<VECTORS, BLOCKS>(&mut board)? {}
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
    fn round<const VECTORS: usize, const BLOCKS: usize>(
        &self,
        board: &mut [u16x32<S>; BOARD_VECTORS],
    ) -> Propagation<bool> {
        let (simd, zero) = (self.simd, u16x32::splat(self.simd, 0));
        let domains =
            [simd.table(board[0]), simd.table(board[1]), simd.table(board[2]), simd.table(board[3])];
        // For each group, the digits of its fixed cells and those that it must hold in their one place.
        let (mut taken, mut hidden, mut broken) =
            ([simd.table(zero); BLOCKS], [simd.table(zero); BLOCKS], zero);
        for (block, (slots, lengths)) in self.blocks.iter().take(BLOCKS).enumerate() {
            let [mut once, mut twice, mut fixed] = [zero; 3];
            for slot in slots.chunks_exact(1) {
                let domain = simd.gather::<VECTORS>(&domains, slot);
                let digit = (domain & (domain - 1)).simd_eq(0).select(domain, zero);
                twice |= once & domain;
                once |= domain;
                broken |= fixed & digit;
                fixed |= digit;
            }
            let (lengths, digits) = (u16x32::from_slice(simd, lengths), once.count_ones());
            broken |= lengths.saturating_sub(digits);
            taken[block] = simd.table(fixed);
            hidden[block] = simd.table(digits.simd_eq(lengths).select(once & !twice, zero));
        }
        let mut changes = zero;
        for (vector, groups) in board[..VECTORS].iter_mut().zip(&self.memberships) {
            let domain = *vector;
            let lost = simd.gather::<BLOCKS>(&taken, groups);
            let needed = simd.gather::<BLOCKS>(&hidden, groups) & domain;
            let left = needed.simd_eq(0).select(domain, needed);
            let left = (domain & (domain - 1)).simd_eq(0).select(domain, left & !lost);
            broken |= (needed & (needed - 1)) | left.simd_eq(0).select(domain, zero);
            changes |= left ^ domain;
            *vector = left;
        }
        ensure(broken.simd_eq(0).all_true()).map(|()| changes.simd_ne(0).any_true())
    }
}
