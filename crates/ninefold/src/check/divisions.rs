//! Chaos construction and yin-yang: the regions and the shading that a witness gives, and their clues.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Checker,
    geometry::{BLOCK, moved, placements},
    words::list,
};
use crate::{
    grid::{Cell, Hidden, Variable},
    rules::{Chaos, DivisionClue, Measure, Rule, YinYang},
};

/// The region or the colour, where it is known, of each cell that a clue can see.
struct Parts(BTreeMap<Cell, Option<i64>>);

impl Parts {
    fn are_together(&self, a: Cell, b: Cell) -> Option<bool> {
        if a == b { Some(true) } else { Some(self.0[&a]? == self.0[&b]?) }
    }
}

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

    /// The rule of the square that holds the cell.
    pub(super) fn chaos_at(&self, cell: Cell) -> Option<&Chaos> {
        let side = 0..i32::from(self.document.board.digits());
        self.document.rules.iter().find_map(|rule| {
            let Rule::Chaos(chaos) = rule else { return None };
            let (down, right) = chaos.grid.origin.step_to(cell);
            (side.contains(&down) && side.contains(&right)).then_some(chaos)
        })
    }

    /// Until the regions or the shading are known, only bounds on each result are.
    pub(super) fn division_clue(&mut self, clue: &DivisionClue, name: &str) {
        let Some(parts) = self.parts_for(clue) else { return };
        let cells = &clue.cells[..];
        let (is_broken, demand) = match clue.measure {
            Measure::Differ => (parts.are_together(cells[0], cells[1]) == Some(true), "differ"),
            Measure::Same => {
                (cells.iter().any(|&cell| parts.are_together(cells[0], cell) == Some(false)), "agree")
            }
            Measure::Sight | Measure::Count | Measure::SumOfOthers => {
                return cells.iter().for_each(|&cell| self.counting_clue(clue, cell, &parts, name));
            }
        };
        if is_broken {
            let what = if clue.is_of_regions { "region" } else { "colour" };
            self.report(cells, format!("by {name}, {} must {demand} in {what}", list(cells, "and")));
        }
    }

    fn parts_for(&self, clue: &DivisionClue) -> Option<Parts> {
        let (layer, cells) = if clue.is_of_regions {
            self.chaos_at(clue.cells[0]).map(|chaos| (&chaos.layer, chaos.square()))?
        } else {
            let mut rules = self.document.rules.iter();
            let shading =
                rules.find_map(|rule| if let Rule::YinYang(rule) = rule { Some(&rule.layer) } else { None });
            (shading?, self.document.board.cells().collect())
        };
        Some(Parts(
            cells
                .into_iter()
                .map(|cell| (cell, self.value(&Variable::Layer(Arc::clone(layer), cell))))
                .collect(),
        ))
    }

    fn counting_clue(&mut self, clue: &DivisionClue, cell: Cell, parts: &Parts, name: &str) {
        let board = &self.document.board;
        let step = |from, (down, right): (i32, i32)| {
            moved(board, from, down.into(), right.into()).filter(|to| parts.0.contains_key(to))
        };
        let mut ways = Vec::from_iter(clue.ways.iter().map(|way| way.step()));
        if ways.is_empty() {
            ways = vec![(-1, 0), (1, 0), (0, -1), (0, 1)];
        }
        let rays: Vec<Vec<Cell>> = ways
            .into_iter()
            .map(|way| std::iter::successors(Some(cell), |&from| step(from, way)).collect())
            .collect();
        // What is unknown counts for the most that a result can be, and not for the least.
        let results = |is_most: bool| -> Vec<u64> {
            let is_apart = |a, b| parts.are_together(a, b).map_or(is_most, |is_together| !is_together);
            let each = rays.iter().map(|ray| match clue.measure {
                Measure::Sight => ray[1..]
                    .iter()
                    .take_while(|&&other| parts.are_together(cell, other).unwrap_or(is_most))
                    .count(),
                _ if clue.is_of_regions => ray.windows(2).filter(|pair| is_apart(pair[0], pair[1])).count(),
                _ => ray[1..]
                    .iter()
                    .filter(|&other| parts.0[other].map_or(is_most, |colour| colour == 1))
                    .count(),
            } as u64);
            match clue.measure {
                Measure::Sight => vec![each.sum::<u64>() + u64::from(!clue.leaves_itself_out)],
                Measure::SumOfOthers => {
                    let touching =
                        (-1..=1).flat_map(|down| (-1..=1).filter_map(move |right| step(cell, (down, right))));
                    let total = self.total(&Vec::from_iter(touching.filter(|&other| is_apart(cell, other))));
                    vec![if is_most { total.most } else { total.least }]
                }
                _ if clue.is_total => vec![each.sum()],
                _ => each.collect(),
            }
        };
        let wanted = clue.value.map_or(self.digit_domain(cell), |value| value..=value);
        let is_missed = |&(least, most): &(u64, u64)| most < *wanted.start() || *wanted.end() < least;
        let Some((least, most)) = results(false).into_iter().zip(results(true)).find(is_missed) else {
            return;
        };
        let span = |least: u64, most: u64| {
            if least == most { least.to_string() } else { format!("{least} to {most}") }
        };
        let (wanted, found) = (span(*wanted.start(), *wanted.end()), span(least, most));
        self.report(&[cell], format!("in {cell}, {name} must give {wanted}, but it gives {found}"));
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
