//! The kinds of `line`.

use std::collections::BTreeSet;

use super::Checker;
use crate::{
    grid::Cell,
    rules::{Line, LineKind},
};

impl Checker<'_> {
    pub(super) fn line(&mut self, line: &Line) {
        let cells = &line.cells[..];
        let last = cells.len() - 1;
        let path = || cells.iter().copied().chain(line.closed.then_some(cells[0])).collect::<Vec<_>>();
        match line.kind {
            LineKind::Thermo => self.thermo(cells, 1, "digits must rise along a thermometer"),
            LineKind::SlowThermo => self.thermo(cells, 0, "digits must not fall along a slow thermometer"),
            LineKind::Whisper => {
                let gap = line.value();
                for step in path().windows(2) {
                    let demand = || format!("neighbours on a whisper line must differ by at least {gap}");
                    self.require(step, demand, |pair| pair[0].abs_diff(pair[1]) >= gap);
                }
            }
            LineKind::Parity => {
                self.cycle(&path(), 2, "odd and even must alternate along a parity line", |digit| {
                    Some(digit % 2)
                })
            }
            LineKind::Sum => {
                let demand =
                    format!("a sum line must fall into stretches that each add up to {}", line.value());
                self.once_filled(cells, &demand, |digits| {
                    (0..if line.closed { digits.len() } else { 1 }).any(|cut| {
                        let mut total = line.value();
                        for digit in digits[cut..].iter().chain(&digits[..cut]).filter(|&&digit| digit > 0) {
                            total = if total == line.value() { *digit } else { total + digit };
                        }
                        total == line.value()
                    })
                });
            }
            LineKind::SameDifference => {
                for three in path().windows(3) {
                    let demand =
                        || "neighbours on a same-difference line must all differ by one amount".to_owned();
                    self.require(three, demand, |three| {
                        three[0].abs_diff(three[1]) == three[1].abs_diff(three[2])
                    });
                }
            }
            LineKind::Sequence => {
                for three in cells.windows(3) {
                    let demand = || "a sequence line must go in equal steps".to_owned();
                    self.require(three, demand, |three| three[0] + three[2] == 2 * three[1]);
                }
            }
            LineKind::Index => {
                for (place, &cell) in (1..).zip(cells) {
                    self.points(cell, place, |digit| cells.get((digit as usize).checked_sub(1)?).copied());
                }
            }
            LineKind::SplitPea => {
                let total = self.total(&cells[1..last]);
                let spells = |ends: &[u64]| {
                    total.allows(10 * ends[0] + ends[1]) || total.allows(10 * ends[1] + ends[0])
                };
                if !self.can_pass(&[cells[0], cells[last]], &mut Vec::new(), &spells) {
                    self.broken(
                        cells,
                        "a split pea line must add up to the number that its two circles spell",
                    );
                }
            }
            LineKind::Renban => self.renban(cells),
            LineKind::Nabner => {
                let demand = "no two digits on a nabner line may be equal or consecutive";
                let filled = self.filled(cells);
                for (at, &(_, cell, digit)) in filled.iter().enumerate() {
                    if let Some(&(_, other, _)) =
                        filled[..at].iter().find(|entry| entry.2.abs_diff(digit) < 2)
                    {
                        self.broken(&[other, cell], demand);
                    }
                }
            }
            LineKind::Palindrome => {
                for index in 0..cells.len() / 2 {
                    let demand = || "a palindrome must read the same from both ends".to_owned();
                    self.require(&[cells[index], cells[last - index]], demand, |pair| pair[0] == pair[1]);
                }
            }
            LineKind::Entropic => {
                let groups = line.groups();
                let group = |digit| (0..3).find(|&group| groups[group as usize].contains(&(digit as u8)));
                self.cycle(
                    cells,
                    3,
                    "any three cells in a row on an entropic line must show the three groups",
                    group,
                );
            }
            LineKind::Modular => {
                let modulus = line.value();
                let demand = format!(
                    "any {modulus} cells in a row on a modular line must leave different remainders by {modulus}"
                );
                self.cycle(cells, modulus, &demand, |digit| Some(digit % modulus));
            }
            LineKind::Zipper => {
                let pair = |index: usize| {
                    if 2 * index == last {
                        vec![cells[index]]
                    } else {
                        vec![cells[index], cells[last - index]]
                    }
                };
                let pairs: Vec<Vec<Cell>> = (0..=last / 2).map(pair).collect();
                self.equal_totals(
                    &pairs,
                    "cells equally far from the middle of a zipper must have the same total",
                );
            }
            LineKind::Between => {
                self.ends_and_inner(
                    cells,
                    "digits on a between line must lie between its ends",
                    |low, high, inner| low < inner && inner < high,
                );
            }
            LineKind::Lockout => {
                let gap = line.value();
                let demand = || format!("the ends of a lockout line must differ by at least {gap}");
                self.require(&[cells[0], cells[last]], demand, |ends| ends[0].abs_diff(ends[1]) >= gap);
                self.ends_and_inner(
                    cells,
                    "digits on a lockout line must lie outside its ends",
                    |low, high, inner| inner < low || high < inner,
                );
            }
            LineKind::DoubleArrow => {
                let parts = [vec![cells[0], cells[last]], cells[1..last].to_vec()];
                self.equal_totals(&parts, "the ends and the line of a double arrow must have the same total");
            }
            LineKind::RegionSum => {
                let pieces: Vec<Vec<Cell>> = cells
                    .chunk_by(|&a, &b| self.boxes().are_the_same_at(a, b))
                    .map(<[Cell]>::to_vec)
                    .collect();
                self.equal_totals(&pieces, "a region sum line must have the same total in each box");
            }
        }
    }

    /// Each step rises by `rise` or more, so the blanks between and beyond the digits need room too.
    fn thermo(&mut self, cells: &[Cell], rise: u64, demand: &str) {
        let filled = self.filled(cells);
        let before = self.conflicts.len();
        for pair in filled.windows(2) {
            let ((start, _, low), (end, _, high)) = (pair[0], pair[1]);
            if high < low + rise * (end - start) as u64 {
                self.broken(&cells[start..=end], demand);
            }
        }
        if let (Some(&(start, _, first)), Some(&(end, _, last)), true) =
            (filled.first(), filled.last(), self.conflicts.len() == before)
        {
            if first < self.smallest() + rise * start as u64 {
                self.broken(&cells[..=start], demand);
            }
            if last + rise * (cells.len() - 1 - end) as u64 > self.largest() {
                self.broken(&cells[end..], demand);
            }
        }
    }

    fn renban(&mut self, cells: &[Cell]) {
        self.no_repeats(cells, || "a renban line".to_owned());
        let filled = self.filled(cells);
        if let Some(&(_, low_cell, low)) = filled.iter().min_by_key(|entry| entry.2)
            && let Some(&(_, high_cell, high)) = filled.iter().max_by_key(|entry| entry.2)
            && high - low >= cells.len() as u64
        {
            self.broken(
                &[low_cell, high_cell],
                &format!("this renban line must hold {} consecutive digits", cells.len()),
            );
        }
    }

    /// Cells fewer than `period` steps apart are of different classes. There are only `period` classes,
    /// so two cells are of one class exactly when they are a whole number of periods apart.
    fn cycle(&mut self, cells: &[Cell], period: u64, demand: &str, class: impl Fn(u64) -> Option<u64>) {
        let filled = self.filled(cells);
        for (at, &(index, cell, digit)) in filled.iter().enumerate() {
            let disagrees = |&&(later, _, other): &&(usize, Cell, u64)| {
                class(other).is_some()
                    && (class(other) == class(digit)) != ((later - index) as u64).is_multiple_of(period)
            };
            if class(digit).is_none() {
                self.report(&[cell], format!("{demand}, but the {digit} in {cell} is in none of them"));
            } else if let Some(&(_, other, _)) =
                filled[at + 1..].iter().take(period.min(self.digit_count()) as usize).find(disagrees)
            {
                self.broken(&[cell, other], demand);
            }
        }
    }

    /// Each inner digit passes a test against the lower and the higher end.
    fn ends_and_inner(&mut self, cells: &[Cell], demand: &str, test: impl Fn(u64, u64, u64) -> bool) {
        let [first, inner @ .., last] = cells else { return };
        let passes = |ends: &[u64], inner| test(ends[0].min(ends[1]), ends[0].max(ends[1]), inner);
        let before = self.conflicts.len();
        for &cell in inner {
            self.require(&[*first, *last, cell], || demand.to_owned(), |digits| passes(digits, digits[2]));
        }
        // With a blank end, each inner digit may pass with some value of it, though no one value suits them all.
        let digits: BTreeSet<u64> = inner.iter().filter_map(|&cell| self.digit(cell)).collect();
        let suit_all = |ends: &[u64]| digits.iter().all(|&digit| passes(ends, digit));
        if self.conflicts.len() == before && !self.can_pass(&[*first, *last], &mut Vec::new(), &suit_all) {
            self.broken(cells, demand);
        }
    }
}
