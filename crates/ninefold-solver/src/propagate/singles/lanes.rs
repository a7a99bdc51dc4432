//! The singles of all groups at once. The board lies in four vectors and each group has a lane, so a round is a series
//! of shuffles and takes no branch.

use std::array::from_fn;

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
        lists::Lists,
        store::Store,
    },
};

const BOARD_VECTORS: usize = 4;
const GROUP_VECTORS: usize = 2;
/// The last lane of the board holds no digit, and pads the short groups.
const NO_CELL: usize = MOST_CELLS;

pub(super) struct Lanes<S: Shuffle> {
    simd: S,
    /// One more than the last cell that is in a group.
    cells: usize,
    /// Whether the groups need a second vector.
    has_many_groups: bool,
    /// For each 32 groups, their first cells, their second and so on. Then the same of each 32 cells and their groups.
    picks: Lists<S::Picks>,
    lengths: [[u16; LANES]; GROUP_VECTORS],
    /// All ones at the cells that are in a group.
    is_member: [[u16; LANES]; BOARD_VECTORS],
}

impl<S: Shuffle> Lanes<S> {
    pub fn new(simd: S, groups: &[&[Position]]) -> Self {
        let longest = groups.iter().map(|group| group.len()).max().unwrap_or(0);
        let mut members = vec![[NO_CELL as u8; GROUP_VECTORS * LANES]; longest];
        let mut memberships = Vec::with_capacity(6);
        let (mut lengths, mut depths) = ([0u8; GROUP_VECTORS * LANES], [0u8; BOARD_VECTORS * LANES]);
        for (number, &group) in groups.iter().enumerate() {
            lengths[number] = group.len() as u8;
            for (members, &cell) in members.iter_mut().zip(group) {
                members[number] = cell as u8;
                let depth = &mut depths[usize::from(cell)];
                if usize::from(*depth) == memberships.len() {
                    memberships.push([groups.len() as u8; BOARD_VECTORS * LANES]);
                }
                memberships[usize::from(*depth)][usize::from(cell)] = number as u8;
                *depth += 1;
            }
        }
        let mut picks =
            Lists::with_capacity(GROUP_VECTORS + BOARD_VECTORS, 2 * longest + 3 * memberships.len());
        Self::add_picks(&mut picks, &members, &lengths);
        Self::add_picks(&mut picks, &memberships, &depths);
        Self {
            simd,
            cells: depths.iter().rposition(|&depth| depth > 0).map_or(0, |last| last + 1),
            has_many_groups: groups.len() >= LANES,
            picks,
            lengths: from_fn(|at| from_fn(|lane| lengths[at * LANES + lane].into())),
            is_member: from_fn(|at| from_fn(|lane| if depths[at * LANES + lane] > 0 { u16::MAX } else { 0 })),
        }
    }

    /// Adds a list for each vector, with as many of the `rows` of sources as its lanes use.
    fn add_picks<const WIDTH: usize>(picks: &mut Lists<S::Picks>, rows: &[[u8; WIDTH]], used: &[u8; WIDTH]) {
        for (at, used) in used.as_chunks::<LANES>().0.iter().enumerate() {
            let rows = &rows[..used.iter().copied().fold(0, u8::max).into()];
            picks.push(rows.iter().map(|row| S::picks(&row.as_chunks().0[at])));
        }
    }

    /// Goes on to a fixpoint.
    pub fn propagate(&self, store: &mut Store) -> Propagation {
        self.simd.vectorize(
            #[inline(always)]
            || match (self.cells > 3 * LANES, self.has_many_groups) {
                (false, false) => self.settle::<3, 1>(store),
                _ => self.settle::<BOARD_VECTORS, GROUP_VECTORS>(store),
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
        for (block, lengths) in self.lengths.iter().take(BLOCKS).enumerate() {
            let [mut once, mut twice, mut fixed] = [zero; 3];
            for slot in self.picks[block].chunks_exact(1) {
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
        for (at, vector) in board[..VECTORS].iter_mut().enumerate() {
            let (domain, groups) = (*vector, &self.picks[GROUP_VECTORS + at]);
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
