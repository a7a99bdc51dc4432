//! A short table with a row in each lane of the processor's vectors. It reaches GAC with no branch on a digit, and
//! gives the learner the widest reasons there are.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, mask16x32, prelude::*, u16x32};

use super::{Propagate, Scratch};
use crate::{
    model::{Automaton, Position},
    propagate::{
        bits::Mask,
        domains::{Domains, Propagation},
        store::Store,
    },
};

const LANES: usize = 32;

/// One column of 32 rows. A spare lane allows nothing.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([u16; LANES]);

/// A set of digits for each column.
pub(crate) type Tuple = [u16; Tuples::MOST_COLUMNS];

#[derive(Clone)]
pub(crate) struct Tuples {
    pub cells: Vec<Position>,
    /// For each 32 rows, a block for each column.
    blocks: Arc<[Block]>,
}

impl Tuples {
    pub const MOST_COLUMNS: usize = 8;
    pub const MOST_VALUES: u8 = 16;

    pub fn new(cells: &[Position], rows: &[Tuple]) -> Self {
        let mut blocks = vec![Block::default(); rows.len().div_ceil(LANES) * cells.len()];
        for (rows, blocks) in rows.chunks(LANES).zip(blocks.chunks_mut(cells.len())) {
            for (lane, row) in rows.iter().enumerate() {
                blocks.iter_mut().zip(row).for_each(|(block, &set)| block.0[lane] = set);
            }
        }
        Self { cells: cells.to_vec(), blocks: blocks.into() }
    }

    /// A row for each path of a reduced automaton, unless it has more than `most` or a value that does not fit.
    pub fn of_paths(cells: &[Position], automaton: &Automaton, most: usize) -> Option<Self> {
        let mut paths = Vec::from_iter(automaton.starts.iter().map(|&start| (start, Tuple::default())));
        for column in 0..cells.len() {
            let mut longer = Vec::new();
            for (state, mut row) in paths {
                for transition in automaton.step(column).leaving(state as usize) {
                    row[column] = transition.values.0.try_into().ok()?;
                    longer.push((transition.to, row));
                }
                (longer.len() <= most).then_some(())?;
            }
            paths = longer;
        }
        Some(Self::new(cells, &Vec::from_iter(paths.into_iter().map(|(_, row)| row))))
    }

    /// The same rows on as many other cells.
    pub fn on(&self, cells: &[Position]) -> Self {
        Self { cells: cells.to_vec(), blocks: Arc::clone(&self.blocks) }
    }

    /// The number of rows, spare lanes included.
    pub fn rows(&self) -> usize {
        self.blocks.len() / self.cells.len() * LANES
    }

    pub fn set(&self, row: usize, column: usize) -> Mask {
        self.blocks[row / LANES * self.cells.len() + column].0[row % LANES].into()
    }

    #[inline(always)]
    fn domains(&self, store: &Store) -> Tuple {
        let mut domains = Tuple::default();
        domains.iter_mut().zip(&self.cells).for_each(|(domain, &cell)| *domain = store.get(cell) as u16);
        domains
    }

    /// The digits that the rows allow one cell, going by the domains of the others.
    pub fn support(&self, cell: Position, store: &Store, level: Level) -> Mask {
        let Some(column) = self.cells.iter().position(|&other| other == cell) else { return Mask::MAX };
        let mut domains = self.domains(store);
        domains[column] = u16::MAX;
        dispatch!(level, simd => {
            let zero = u16x32::splat(simd, 0);
            let mut support = zero;
            for blocks in self.blocks.chunks_exact(self.cells.len()) {
                support |= alive(simd, blocks, &domains).select(u16x32::from_slice(simd, &blocks[column].0), zero);
            }
            union(support)
        })
    }

    #[inline(always)]
    fn narrow<S: Simd>(&self, simd: S, store: &mut Store) -> Propagation {
        let (domains, zero) = (self.domains(store), u16x32::splat(simd, 0));
        let mut supports = [zero; Self::MOST_COLUMNS];
        for blocks in self.blocks.chunks_exact(self.cells.len()) {
            let alive = alive(simd, blocks, &domains);
            for (support, block) in supports.iter_mut().zip(blocks) {
                *support |= alive.select(u16x32::from_slice(simd, &block.0), zero);
            }
        }
        for (&cell, &support) in self.cells.iter().zip(&supports) {
            store.keep(cell, union(support))?;
        }
        Ok(())
    }
}

#[inline(always)]
fn alive<S: Simd>(simd: S, blocks: &[Block], domains: &Tuple) -> mask16x32<S> {
    let mut emptiest = u16x32::splat(simd, u16::MAX);
    for (block, &domain) in blocks.iter().zip(domains) {
        emptiest = emptiest.min(u16x32::from_slice(simd, &block.0) & domain);
    }
    emptiest.simd_ne(0)
}

#[inline(always)]
fn union<S: Simd>(sets: u16x32<S>) -> Mask {
    let (low, high) = sets.split();
    let (low, high) = (low | high).split();
    let sets = (low | high).to_array();
    (sets[0] | sets[1] | sets[2] | sets[3] | sets[4] | sets[5] | sets[6] | sets[7]).into()
}

impl Propagate for Tuples {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        8 + 4 * self.cells.len() + self.blocks.len()
    }

    fn propagate(&self, store: &mut Store, scratch: &mut Scratch) -> Propagation<Mask> {
        dispatch!(scratch.level, simd => self.narrow(simd, store)).map(|()| 0)
    }
}
