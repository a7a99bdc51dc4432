//! A network's houses, sorted by their shape into rows, columns and the others.

use super::equation::Cells;
use crate::{
    implied::{Union, bands},
    propagate::network::Network,
};

/// Bounds the work of set-up. Set by hand: a samurai has 131.
const MOST_HOUSES: usize = 256;

pub(super) struct Houses<const WORDS: usize> {
    /// The rows, the columns and the others.
    pub families: [Vec<Union<Cells<WORDS>>>; 3],
    pub cols: usize,
}

impl<const WORDS: usize> Houses<WORDS> {
    pub fn of(network: &Network) -> Self {
        let cols = network.cols;
        let mut families = [Vec::new(), Vec::new(), Vec::new()];
        for (number, cells) in network.houses().take(MOST_HOUSES.min(64 * WORDS)).enumerate() {
            let house = Union::house(number, Cells::of(cells.iter().copied()));
            let first = house.cells.first().unwrap_or_default();
            let is_row = cells.iter().all(|&cell| cell - first < cols - first % cols);
            let is_column = || cells.iter().all(|&cell| cell % cols == first % cols);
            families[if is_row { 0 } else { 2 - usize::from(is_column()) }].push(house);
        }
        Self { families, cols: cols.into() }
    }

    /// The houses that are no lines.
    pub fn others(&self) -> &[Union<Cells<WORDS>>] {
        &self.families[2]
    }

    /// The [`bands`] of rows and of columns.
    pub fn bands(&self, tallest: impl Fn(bool) -> usize) -> impl Iterator<Item = Union<Cells<WORDS>>> {
        bands(&self.families[0], self.cols, &tallest).into_iter().chain(bands(&self.families[1], 1, &tallest))
    }
}
