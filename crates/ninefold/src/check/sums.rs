//! Rules that add digits up.

use std::collections::BTreeSet;

use super::{Checker, words::list};
use crate::{
    grid::Cell,
    rules::{Arrow, Cage, Sum, SumKind},
};

/// The least and the most that something can come to.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub least: u64,
    pub most: u64,
}

impl Bounds {
    pub fn allows(self, total: u64) -> bool {
        (self.least..=self.most).contains(&total)
    }

    /// In words, the bound that shows the total to be too high or too low, such as "at least 12".
    fn against(self, is_too_high: bool) -> String {
        match is_too_high {
            _ if self.least == self.most => self.least.to_string(),
            true => format!("at least {}", self.least),
            false => format!("at most {}", self.most),
        }
    }
}

impl Checker<'_> {
    pub(super) fn total(&self, cells: &[Cell]) -> Bounds {
        let options = || cells.iter().map(|&cell| self.digit_domain(cell));
        Bounds {
            least: options().map(|digits| *digits.start()).sum(),
            most: options().map(|digits| *digits.end()).sum(),
        }
    }

    /// Reports cells whose `total` rules out `sum`.
    pub(super) fn require_total(&mut self, cells: &[Cell], total: Bounds, sum: u64, name: &str) {
        if !total.allows(sum) {
            self.report(
                cells,
                format!("{name} must add up to {sum}, but the total is {}", total.against(total.least > sum)),
            );
        }
    }

    pub(super) fn cage(&mut self, cage: &Cage) {
        let name = || format!("the cage at {}", cage.cells.iter().min().unwrap_or(&cage.cells[0]));
        let is_distinct = self.no_repeats(&cage.cells, name);
        let Some(sum) = cage.sum else { return };
        if !is_distinct {
            return self.require_total(&cage.cells, self.total(&cage.cells), sum, &name());
        }
        let totals = self.distinct_totals(&cage.cells);
        if let (Some(&least), Some(&most), false) = (totals.first(), totals.last(), totals.contains(&sum)) {
            let bounds = Bounds { least, most };
            if bounds.allows(sum) {
                self.report(
                    &cage.cells,
                    format!("{} can no longer add up to {sum} without a repeated digit", name()),
                );
            }
            self.require_total(&cage.cells, bounds, sum, &name());
        }
    }

    /// Every total that the cells can reach when the blanks take different digits that are not there yet.
    fn distinct_totals(&self, cells: &[Cell]) -> BTreeSet<u64> {
        let used: Vec<u64> = self.filled(cells).into_iter().map(|(_, _, digit)| digit).collect();
        let blanks = cells.len() - used.len();
        let mut totals_by_count = vec![BTreeSet::new(); blanks + 1];
        totals_by_count[0].insert(used.iter().sum());
        for digit in self.digits().filter(|digit| !used.contains(digit)) {
            for count in (0..blanks).rev() {
                let more: Vec<u64> = totals_by_count[count].iter().map(|total| total + digit).collect();
                totals_by_count[count + 1].extend(more);
            }
        }
        totals_by_count.swap_remove(blanks)
    }

    pub(super) fn sum(&mut self, sum: &Sum) {
        let name = match sum.kind {
            SumKind::LittleKiller(_) => format!("the little killer's line from {}", sum.cells[0]),
            SumKind::Frame(_) | SumKind::Group | SumKind::Corner => list(&sum.cells, "and"),
        };
        self.require_total(&sum.cells, self.total(&sum.cells), sum.sum, &name);
    }

    pub(super) fn arrow(&mut self, arrow: &Arrow) {
        let append = |number: u64, digit: &u64| number.saturating_mul(10).saturating_add(*digit);
        let bulb = arrow.bulb.iter().map(|&cell| self.digit_domain(cell)).fold(
            Bounds { least: 0, most: 0 },
            |number, digits| Bounds {
                least: append(number.least, digits.start()),
                most: append(number.most, digits.end()),
            },
        );
        let before = self.conflicts.len();
        for shaft in &arrow.shafts {
            let total = self.total(shaft);
            let is_too_high = total.least > bulb.most;
            if is_too_high || total.most < bulb.least {
                let (total, bulb) = (total.against(is_too_high), bulb.against(!is_too_high));
                let text =
                    format!("the arrow from {} adds up to {total}, but its circle is {bulb}", arrow.bulb[0]);
                self.report(&[&arrow.bulb[..], shaft].concat(), text);
            }
        }
        if self.conflicts.len() == before {
            self.equal_totals(&arrow.shafts, "the arrows from one circle must have the same total");
        }
    }

    /// Reports the two groups that are furthest apart, if the totals cannot all be equal.
    pub(super) fn equal_totals(&mut self, groups: &[Vec<Cell>], demand: &str) {
        let totals = || groups.iter().map(|group| (group, self.total(group)));
        if let Some((high, high_total)) = totals().max_by_key(|(_, total)| total.least)
            && let Some((low, low_total)) = totals().min_by_key(|(_, total)| total.most)
            && high_total.least > low_total.most
        {
            let (more, less) = (high_total.against(true), low_total.against(false));
            let text = format!(
                "{demand}, but it is {more} in {}, against {less} in {}",
                list(high, "and"),
                list(low, "and")
            );
            self.report(&[&high[..], low].concat(), text);
        }
    }
}
