//! Clues beside the board that read along a row or column.

use std::collections::BTreeSet;

use super::{Checker, sums::Bounds, words::list};
use crate::{
    grid::Cell,
    rules::{Direction, Outside, OutsideKind},
};

impl Checker<'_> {
    pub(super) fn outside(&mut self, clue: &Outside) {
        let cells = &clue.cells[..];
        match clue.kind {
            OutsideKind::Sandwich(sum) => self.sandwich(cells, sum),
            OutsideKind::XSum(sum) => self.x_sum(cells, sum),
            OutsideKind::Skyscraper(seen) => self.skyscraper(cells, seen),
            OutsideKind::Rossini(direction) => {
                let demand = || "three digits must rise the way that their arrow points".to_owned();
                self.require(cells, demand, |digits| match direction {
                    Direction::In => digits.is_sorted_by(|a, b| a < b),
                    Direction::Out => digits.is_sorted_by(|a, b| a > b),
                });
            }
            OutsideKind::FirstSeen { value, ref digits } => self.first_seen(cells, value, digits),
        }
    }

    fn sandwich(&mut self, cells: &[Cell], sum: u64) {
        let (smallest, largest) = (self.smallest(), self.largest());
        // Where a crust (the smallest or the largest digit) is or may yet go. A repeated one has no place.
        let places = |digit: u64| -> Vec<usize> {
            let holders = self.holding(cells, digit);
            let is_place = |&index: &usize| {
                holders.iter().all(|&holder| holder == cells[index])
                    && self.digit_domain(cells[index]).contains(&digit)
            };
            (0..cells.len()).filter(is_place).collect()
        };
        let (ones, tops) = (places(smallest), places(largest));
        let spans = || {
            let pairs = ones.iter().flat_map(|&one| tops.iter().map(move |&top| (one, top)));
            pairs
                .filter(|(one, top)| (one == top) == (largest == smallest))
                .map(|(one, top)| &cells[one.min(top)..=one.max(top)])
        };
        let filling = |span: &[Cell]| {
            let inner = span.get(1..span.len() - 1).unwrap_or_default();
            let (total, blanks) = (self.total(inner), self.blanks(inner));
            Bounds { least: total.least + blanks, most: total.most - blanks }
        };
        if spans().any(|span| filling(span).allows(sum)) {
            return;
        }
        let name =
            format!("the digits between the {smallest} and the {largest} of the sandwich from {}", cells[0]);
        match spans().take(2).collect::<Vec<_>>()[..] {
            [] => self.report(
                cells,
                format!("the sandwich from {} must have exactly one {smallest} and one {largest}", cells[0]),
            ),
            [span] => self.require_total(span, filling(span), sum, &name),
            _ => self.report(cells, format!("{name} must add up to {sum}, which they no longer can")),
        }
    }

    fn x_sum(&mut self, cells: &[Cell], sum: u64) {
        let total = |count: u64| {
            let rest = self.total(cells.get(1..count.max(1) as usize)?);
            Some(Bounds { least: count + rest.least, most: count + rest.most })
        };
        if self.digit_domain(cells[0]).filter_map(total).any(|total| total.allows(sum)) {
            return;
        }
        match self.digit(cells[0]).and_then(|count| Some((count, total(count)?))) {
            Some((count, total)) => self.require_total(
                &cells[..count.max(1) as usize],
                total,
                sum,
                &format!("the X-sum's first {count} from {}", cells[0]),
            ),
            None => self.broken(cells, &format!("as many digits as {} says must add up to {sum}", cells[0])),
        }
    }

    fn skyscraper(&mut self, cells: &[Cell], wanted: u64) {
        // Dynamic programming over (tallest so far, number seen), for every way to fill the blanks.
        let mut views = BTreeSet::from([(0, 0)]);
        for &cell in cells {
            let look = |&(tallest, seen): &(u64, u64)| {
                self.digit_domain(cell)
                    .map(move |height| (tallest.max(height), seen + u64::from(height > tallest)))
            };
            views = views.iter().flat_map(look).collect();
        }
        let counts: BTreeSet<u64> = views.into_iter().map(|(_, seen)| seen).collect();
        if !counts.contains(&wanted) {
            self.report(
                cells,
                format!(
                    "the skyscraper clue at {} must see {wanted}, but it sees {}",
                    cells[0],
                    list(counts, "or")
                ),
            );
        }
    }

    fn first_seen(&mut self, cells: &[Cell], value: u8, digits: &[u8]) {
        let is_listed = |cell: &Cell| self.digit(*cell).is_some_and(|digit| digits.contains(&(digit as u8)));
        let reach = cells.iter().position(is_listed).map_or(cells, |first| &cells[..=first]);
        if !digits.contains(&value)
            || !reach.iter().any(|&cell| self.digit_domain(cell).contains(&value.into()))
        {
            self.broken(
                reach,
                &format!("from {}, the first of {} must be {value}", cells[0], list(digits, "and")),
            );
        }
    }
}
