//! General constraints: any-of and all-of, connectivity, regular languages and tuples. A hidden variable that the
//! witness lacks counts as a blank.

mod connected;
mod regular;

use std::collections::{BTreeMap, BTreeSet};

use super::{Checker, words::list};
use crate::{
    grid::{Cell, Variable},
    rules::{Compound, General, Tuple},
};

impl Checker<'_> {
    pub(super) fn general(&mut self, rule: &General) {
        match rule {
            General::Compound(rule) => self.compound(rule),
            General::Connected(rule) => self.connected(rule),
            General::Regular(rule) => self.regular(rule),
            General::Tuple(rule) => self.tuple(rule),
        }
    }

    fn compound(&mut self, compound: &Compound) {
        let before = self.conflicts.len();
        for rule in &compound.rules {
            let earlier = self.conflicts.len();
            self.check(rule);
            if compound.is_choice && self.conflicts.len() == earlier {
                return self.conflicts.truncate(before);
            }
        }
        if compound.is_choice {
            let broken = self.conflicts.split_off(before);
            let cells: Vec<Cell> = broken.iter().flat_map(|conflict| conflict.cells.clone()).collect();
            let first = broken.first().map(|conflict| format!("; in the first, {}", conflict.text));
            let (count, first) = (compound.rules.len(), first.unwrap_or_default());
            self.report(&cells, format!("one of {count} alternatives must hold, but none does{first}"));
        }
    }

    fn tuple(&mut self, rule: &Tuple) {
        let known = |items: &[Variable]| Vec::from_iter(items.iter().filter_map(|item| self.value(item)));
        let (can_hold, demand) = match rule {
            Tuple::Different(items) => {
                let numbers = known(items);
                (BTreeSet::from_iter(&numbers).len() == numbers.len(), "the numbers must all differ".into())
            }
            Tuple::Sum { items, weights, sum } => {
                let (mut least, mut most) = (0, 0);
                for (item, weight) in items.iter().zip(weights) {
                    let amounts = self.domain(item).into_iter().map(|value| value * weight);
                    least += amounts.clone().min().unwrap_or(0);
                    most += amounts.max().unwrap_or(0);
                }
                ((least..=most).contains(sum), format!("the weighted sum must be {sum}"))
            }
            Tuple::Same(sets) => {
                // Every set needs room for each number as often as any set has it.
                let mut needed = BTreeMap::<i64, usize>::new();
                for numbers in sets.iter().map(|set| known(set)) {
                    for &number in &numbers {
                        let times = numbers.iter().filter(|&&other| other == number).count();
                        needed.insert(number, times.max(needed.get(&number).copied().unwrap_or(0)));
                    }
                }
                (
                    needed.values().sum::<usize>() <= sets[0].len(),
                    "the sets must hold the same numbers".into(),
                )
            }
            Tuple::Variety { count, items } => {
                let numbers = known(items);
                let found = BTreeSet::from_iter(&numbers).len();
                let range = found as i64..=(found + items.len() - numbers.len()) as i64;
                let demand = "the first number must tell how many different ones follow";
                (self.domain(count).iter().any(|count| range.contains(count)), demand.into())
            }
        };
        if !can_hold {
            self.items_fail(&rule.items(), &demand);
        }
    }

    /// Reports variables with their values. The names of hidden ones are untrusted text, so they are left out.
    fn items_fail(&mut self, items: &[&Variable], demand: &str) {
        let cells: Vec<Cell> = items.iter().filter_map(|item| item.cell()).collect();
        let held = items.iter().map(|item| match (item, self.value(item)) {
            (Variable::Cell(cell), Some(digit)) => format!("{digit} in {cell}"),
            (Variable::Cell(cell), None) => format!("any digit in {cell}"),
            (_, Some(number)) => format!("a hidden {number}"),
            (_, None) => "any hidden number".into(),
        });
        self.report(&cells, format!("{demand}, which fails with {}", list(held, "and")));
    }
}
