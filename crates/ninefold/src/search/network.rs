//! A compiled model: its kernels, and for each cell whom to tell when it changes.

use super::{bits::Mask, kernels::Kernel, lists::Lists};
use crate::model::Position;

/// The kernels of one word of the agenda that read a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Readers {
    pub word: u32,
    pub kernels: u64,
}

#[derive(Clone)]
pub(super) struct Network {
    pub digits: u8,
    /// For each position, what the rules allow whatever the givens. Holes hold a 1 that nothing reads.
    pub allowed: Vec<Mask>,
    /// Sets of cells in which no digit repeats.
    pub groups: Lists<Position>,
    pub groups_of: Lists<u32>,
    /// For each cell, the cells that must differ from it by a rule on the pair.
    pub rivals: Lists<Position>,
    /// Cheap kinds first.
    pub kernels: Vec<Kernel>,
    pub costs: Vec<u32>,
    pub readers: Lists<Readers>,
}

impl Network {
    pub fn cells(&self) -> usize {
        self.allowed.len()
    }

    /// Sets the kernels and works out which cells wake them.
    pub fn install(&mut self, mut kernels: Vec<Kernel>) {
        kernels.sort_by_key(Kernel::rank);
        let mut entries: Vec<(Position, Readers)> = Vec::with_capacity(2 * self.cells());
        let mut latest = vec![usize::MAX; self.cells()];
        for (index, kernel) in kernels.iter().enumerate() {
            let (word, bit) = ((index / 64) as u32, 1 << (index % 64));
            for &cell in kernel.cells() {
                let latest = &mut latest[usize::from(cell)];
                match entries.get_mut(*latest) {
                    Some((_, readers)) if readers.word == word => readers.kernels |= bit,
                    _ => {
                        *latest = entries.len();
                        entries.push((cell, Readers { word, kernels: bit }));
                    }
                }
            }
        }
        self.readers = Lists::grouped(self.cells(), &entries);
        self.costs = kernels.iter().map(|kernel| kernel.cost().min(1 << 30) as u32).collect();
        self.kernels = kernels;
    }
}
