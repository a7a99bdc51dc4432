//! Chaos construction and yin-yang: the regions and the shading that a witness gives.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Checker,
    geometry::{BLOCK, moved, placements},
};
use crate::{
    grid::{Cell, Hidden, Variable},
    rules::{Chaos, YinYang},
};

impl Checker<'_> {
    pub(super) fn chaos(&mut self, chaos: &Chaos) {
        self.house_grid(&chaos.grid);
        let Some(regions) = self.pieces(&chaos.layer, chaos.square()) else { return };
        for cells in regions.values() {
            self.no_repeats(cells, || "a region".to_owned());
            if cells.len() as u64 != self.digit_count() {
                self.report(cells, format!("a region has {} cells, not {}", cells.len(), self.digit_count()));
            }
            self.one_piece(cells, "a region", chaos.bars_blocks);
        }
        if !regions.values().is_sorted() {
            self.report(&[], "the regions are not numbered in reading order".to_owned());
        }
    }

    pub(super) fn yin_yang(&mut self, rule: &YinYang) {
        for (colour, cells) in
            self.pieces(&rule.layer, self.document.board.cells().collect()).unwrap_or_default()
        {
            self.one_piece(&cells, if colour == 1 { "the shaded area" } else { "the unshaded area" }, true);
        }
    }

    /// The cells with each value of a layer, if all have one.
    fn pieces(&self, layer: &Arc<Hidden>, cells: Vec<Cell>) -> Option<BTreeMap<i64, Vec<Cell>>> {
        let mut pieces = BTreeMap::<_, Vec<_>>::new();
        for cell in cells {
            pieces.entry(self.value(&Variable::Layer(Arc::clone(layer), cell))?).or_default().push(cell);
        }
        Some(pieces)
    }

    /// Requires `cells`, which are in reading order, to be connected and, with `bars_blocks`, to cover no 2×2
    /// block.
    fn one_piece(&mut self, cells: &[Cell], name: &str, bars_blocks: bool) {
        let board = &self.document.board;
        let (mut unreached, mut frontier) = (BTreeSet::from_iter(&cells[1..]), vec![cells[0]]);
        while let Some(cell) = frontier.pop() {
            let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .into_iter()
                .filter_map(|(down, right)| moved(board, cell, down, right));
            frontier.extend(beside.filter(|other| unreached.remove(other)));
        }
        if !unreached.is_empty() {
            self.report(cells, format!("{name} is in pieces"));
        }
        for block in placements(board, &BLOCK).filter(|_| bars_blocks) {
            if block.iter().all(|cell| cells.binary_search(cell).is_ok()) {
                self.report(&block, format!("{name} holds the 2×2 block at {}", block[0]));
            }
        }
    }
}
