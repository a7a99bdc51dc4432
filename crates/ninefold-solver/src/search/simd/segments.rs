//! Locked candidates, and the subsets that fill a *segment*: the cells that two houses share.

use fearless_simd::{prelude::*, u16x32};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::vectors::{Row, Vectors};
use crate::{
    model::Position,
    propagate::{
        bits::{Mask, is_fixed, ones, up_to},
        lists::Lists,
        network::Network,
    },
};

#[derive(Default)]
pub(super) struct Segments {
    cells: Lists<Position>,
    /// Each list is segments that make up a house.
    partitions: Lists<u16>,
}

impl Segments {
    /// The network has at most 16 digits.
    pub fn of(network: &Network) -> Self {
        let mut segments = Self::default();
        let mut overlaps = vec![0u16; network.groups.len()];
        let mut numbers = FxHashMap::with_capacity_and_hasher(2 * overlaps.len(), FxBuildHasher);
        let (mut left, mut parts) = (Vec::new(), Vec::new());
        for house in network.houses() {
            overlaps.fill(0);
            for (at, &cell) in house.iter().enumerate() {
                network.groups_of[cell.into()].iter().for_each(|&group| overlaps[group as usize] |= 1 << at);
            }
            let shared = overlaps.iter().zip(network.groups.iter()).filter(|&(&overlap, other)| {
                !is_fixed(overlap.into())
                    && other.len() == house.len()
                    && overlap.count_ones() < house.len() as u32
            });
            left.extend(shared.map(|(&overlap, _)| Mask::from(overlap)));
            while !left.is_empty() {
                let mut free = up_to(house.len() as i64);
                parts.extend(left.extract_if(.., |&mut overlap| {
                    let fits = overlap & !free == 0;
                    free &= if fits { !overlap } else { Mask::MAX };
                    fits
                }));
                parts.extend((free != 0).then_some(free));
                segments.partitions.push(parts.drain(..).map(|part| {
                    let (mut cells, length) = ([Position::MAX; 16], part.count_ones() as usize);
                    cells.iter_mut().zip(ones(part)).for_each(|(cell, at)| *cell = house[at]);
                    cells[..length].sort_unstable();
                    *numbers.entry(cells).or_insert_with(|| {
                        segments.cells.push(cells[..length].iter().copied());
                        segments.cells.len() as u16 - 1
                    })
                }));
            }
        }
        segments
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cost(&self) -> usize {
        20 * self.cells.len() + 3 * self.cells.total() + 10 * self.partitions.total()
    }
}

impl<S: Simd> Vectors<S> {
    /// `notes` has two rows for each segment. Returns something other than 0 in the lanes that fail.
    #[inline(always)]
    pub fn narrow_segments(self, segments: &Segments, rows: &mut [Row], notes: &mut [Row]) -> u16x32<S> {
        // The digits that each segment may hold, and those that it must.
        let (may, must) = notes.split_at_mut(segments.len());
        let zero = self.splat(0);
        let mut broken = zero;
        for (segment, cells) in (0..).zip(segments.cells.iter()) {
            let union = self.union(rows, cells);
            self.set(may, segment, union);
            self.set(must, segment, self.when(union.count_ones().simd_le(cells.len() as u16), union));
        }
        for partition in segments.partitions.iter() {
            let (mut anywhere, mut repeatedly) = (zero, zero);
            for &segment in partition {
                repeatedly |= anywhere & self.get(may, segment);
                anywhere |= self.get(may, segment);
            }
            for &segment in partition {
                self.set(must, segment, self.get(must, segment) | (self.get(may, segment) & !repeatedly));
            }
        }
        for partition in segments.partitions.iter() {
            let mut taken = zero;
            for &segment in partition {
                broken |= taken & self.get(must, segment);
                taken |= self.get(must, segment);
            }
            for &segment in partition {
                self.keep(may, segment, !taken | self.get(must, segment));
            }
        }
        for (segment, cells) in (0..).zip(segments.cells.iter()) {
            let (must, length) = (self.get(must, segment), cells.len() as u16);
            let count = must.count_ones();
            broken |= count.saturating_sub(self.splat(length));
            self.keep_in_all(rows, cells, count.simd_eq(length).select(must, self.get(may, segment)));
        }
        broken
    }
}
