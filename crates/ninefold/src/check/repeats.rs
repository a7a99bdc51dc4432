//! Rules about which cells may or must hold the same digit.

use std::collections::BTreeMap;

use super::{Checker, geometry::houses_of_grid, words::list};
use crate::{
    grid::Cell,
    model::HouseKind,
    rules::{Appears, Clones, House, HouseGrid, Isomorphic, Region, RegionKind},
};

pub(super) fn house_name(kind: HouseKind) -> &'static str {
    match kind {
        HouseKind::Row => "row",
        HouseKind::Column => "column",
        HouseKind::Box => "box",
    }
}

impl Checker<'_> {
    /// Reports each digit that repeats in the place that `name` gives, and returns whether none does.
    pub(super) fn no_repeats(&mut self, cells: &[Cell], name: impl Fn() -> String) -> bool {
        let before = self.conflicts.len();
        for digit in self.digits() {
            let holders = self.holding(cells, digit);
            if holders.len() > 1 {
                self.report(&holders, format!("{digit} repeats in {}, at {}", name(), list(&holders, "and")));
            }
        }
        if self.conflicts.len() == before && cells.len() as u64 > self.digit_count() {
            self.report(
                cells,
                format!("{} has more cells than there are digits, so one must repeat", name()),
            );
        }
        self.conflicts.len() == before
    }

    pub(super) fn house_grid(&mut self, grid: &HouseGrid) {
        let digits = self.document.board.digits();
        let is_whole_board = self.document.board.positions() == usize::from(digits).pow(2);
        for (kind, number, cells) in houses_of_grid(grid, digits) {
            self.no_repeats(&cells, || match kind {
                _ if is_whole_board => format!("{} {number}", house_name(kind)),
                HouseKind::Row => format!("row {}", cells[0].row()),
                HouseKind::Column => format!("column {}", cells[0].col()),
                HouseKind::Box => format!("the box at {}", cells[0]),
            });
        }
    }

    pub(super) fn house(&mut self, house: &House) {
        self.no_repeats(&house.cells, || format!("a {}", house_name(house.kind)));
    }

    pub(super) fn region(&mut self, region: &Region) {
        let name = match region.kind {
            RegionKind::Diagonal => "a diagonal",
            RegionKind::Window => "a window",
            RegionKind::Disjoint => "the same place of two boxes",
            RegionKind::Colour => "cells of one colour",
            RegionKind::Extra => "an extra region",
            RegionKind::Region => "a region",
        };
        self.no_repeats(&region.cells, || name.to_owned());
    }

    pub(super) fn appears(&mut self, appears: &Appears) {
        let can_appear = |digit| appears.cells.iter().any(|&cell| self.digit_domain(cell).contains(&digit));
        if let Some(digit) = self.digit(appears.source).filter(|&digit| !can_appear(digit)) {
            let text = format!(
                "the {digit} in {} must appear in {}, but does not",
                appears.source,
                list(&appears.cells, "or")
            );
            self.report(&[&[appears.source], &appears.cells[..]].concat(), text);
        }
    }

    pub(super) fn clones(&mut self, clones: &Clones) {
        for index in 0..clones.regions[0].len() {
            let twins = self.filled(&clones.regions.iter().map(|region| region[index]).collect::<Vec<_>>());
            if twins.iter().any(|twin| twin.2 != twins[0].2) {
                self.broken(
                    &twins.iter().map(|twin| twin.1).collect::<Vec<_>>(),
                    "matching cells of clones must be equal",
                );
            }
        }
    }

    pub(super) fn isomorphic(&mut self, isomorphic: &Isomorphic) {
        let [first, second] = &isomorphic.regions;
        for (from, to) in [(first, second), (second, first)] {
            let mut first_places = BTreeMap::new();
            for (index, cell, digit) in self.filled(from) {
                if self.digit(to[index]).is_none() {
                    continue;
                }
                let earlier = *first_places.entry(digit).or_insert(index);
                if self.digit(to[earlier]) != self.digit(to[index]) {
                    let demand =
                        "two cells that are equal in one of the matching regions must be equal in the other";
                    self.broken(&[from[earlier], cell, to[earlier], to[index]], demand);
                }
            }
        }
    }
}
