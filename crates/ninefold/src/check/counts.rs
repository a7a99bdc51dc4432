//! Rules about how often digits occur.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Checker,
    geometry::{BLOCK, placements},
    words::list,
};
use crate::{
    grid::Cell,
    rules::{Contains, Count, CountKind, DistinctCount},
    words::times,
};

impl Checker<'_> {
    pub(super) fn contains(&mut self, contains: &Contains) {
        let mut missing: Vec<u64> = contains.digits.iter().copied().map(u64::from).collect();
        for (_, _, digit) in self.filled(&contains.cells) {
            if let Some(at) = missing.iter().position(|&wanted| wanted == digit) {
                missing.remove(at);
            }
        }
        if missing.len() as u64 > self.blanks(&contains.cells) {
            let (cells, wanted) = (list(&contains.cells, "and"), list(&contains.digits, "and"));
            self.report(
                &contains.cells,
                format!(
                    "{cells} must contain {wanted}, but there is no room left for {}",
                    list(missing, "and")
                ),
            );
        }
    }

    pub(super) fn count(&mut self, count: &Count) {
        let digits = self.digits();
        let wanted: Vec<(u64, u64)> = match &count.kind {
            CountKind::Each(each) => digits.map(|digit| (digit, *each)).collect(),
            CountKind::Listed(listed) => listed.iter().map(|&(digit, times)| (digit.into(), times)).collect(),
            CountKind::Circles => digits
                .filter(|&digit| !self.holding(&count.cells, digit).is_empty())
                .map(|digit| (digit, digit))
                .collect(),
        };
        let place = if count.kind == CountKind::Circles {
            "the circles".to_owned()
        } else {
            list(&count.cells, "and")
        };
        let mut lacking = BTreeMap::new();
        for (digit, wanted) in wanted {
            let holders = self.holding(&count.cells, digit);
            let found = holders.len() as u64;
            if found > wanted {
                self.report(
                    &holders,
                    format!(
                        "{digit} must occur {} in {place}, but it occurs {}",
                        times(wanted),
                        times(found)
                    ),
                );
            } else if found < wanted {
                lacking.insert(digit, (wanted, wanted - found));
            }
        }
        if lacking.values().fold(0, |total: u64, &(_, more)| total.saturating_add(more))
            > self.blanks(&count.cells)
        {
            let demands = lacking.iter().map(|(digit, &(wanted, _))| format!("{digit} {}", times(wanted)));
            self.report(
                &count.cells,
                format!("{place} must hold {}, but there is no room left for that", list(demands, "and")),
            );
        }
    }

    pub(super) fn distinct_count(&mut self, count: &DistinctCount) {
        let found = self.classes(&count.cells, |digit| digit);
        let most = self.digit_count().min(found + self.blanks(&count.cells));
        if !(found..=most).contains(&count.value) {
            let cells = list(&count.cells, "and");
            let state = if found > count.value || found == most {
                format!("it is {found}")
            } else {
                format!("it can be {most} at most")
            };
            self.report(
                &count.cells,
                format!("the number of different digits in {cells} must be {}, but {state}", count.value),
            );
        }
    }

    pub(super) fn global_entropy(&mut self) {
        let (run, smallest) = (self.digit_count() / 3, self.smallest());
        for block in placements(&self.document.board, &BLOCK) {
            if self.classes(&block, |digit| (digit - smallest) / run) + self.blanks(&block) < 3 {
                self.broken(&block, "every 2×2 block must have a low, a middle and a high digit");
            }
        }
    }

    /// How many different classes the filled cells show.
    fn classes(&self, cells: &[Cell], class: impl Fn(u64) -> u64) -> u64 {
        self.filled(cells).into_iter().map(|(_, _, digit)| class(digit)).collect::<BTreeSet<_>>().len() as u64
    }
}
