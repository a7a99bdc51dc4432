//! All that one clue says of its cells' options, allowing for which of them see each other.

use super::fillings::{Fillings, TABLED_DIGITS};
use crate::{
    grid::Digits,
    logic::{
        Topology,
        constraint::{Clue, Part},
        digit_sets::union,
        highest, lowest,
        narrow::narrow,
    },
    model::{PairTable, Pattern, Primitive, Tally},
};

/// What a clue that can be met comes to.
pub(super) struct Narrowed {
    /// By the clue's cells.
    pub options: Vec<Digits>,
    /// Digits that must each be in one of some cells.
    pub required: Vec<(u8, Vec<usize>)>,
}

impl Clue {
    /// There is nothing if the clue cannot be met.
    pub(super) fn narrowed(&self, topology: &Topology, mut options: Vec<Digits>) -> Option<Narrowed> {
        if let Some(table) = self.as_a_set.as_ref().filter(|_| topology.digits() <= TABLED_DIGITS) {
            return self.narrowed_as_a_set(table, &options);
        }
        let (mut required, mut own) = (Vec::new(), Vec::new());
        loop {
            let before = options.clone();
            required.clear();
            for part in &self.parts {
                own.clear();
                own.extend(part.seats.iter().map(|&seat| options[seat]));
                part.narrow(topology, &mut own, &mut required)?;
                part.seats.iter().zip(&own).for_each(|(&seat, &left)| options[seat] &= left);
            }
            self.parts.windows(2).for_each(|two| squeeze(topology, &two[0], &two[1], &mut options));
            if options.contains(&Digits::NONE) {
                return None;
            } else if self.parts.len() == 1 || options == before {
                return Some(Narrowed { options, required });
            }
        }
    }

    fn narrowed_as_a_set(&self, table: &PairTable, options: &[Digits]) -> Option<Narrowed> {
        let (used, always) = Fillings::new(options.iter().copied())?.used(|set| {
            set.iter()
                .all(|digit| (set - Digits::only(digit) - table.seconds[usize::from(digit - 1)]).is_empty())
        })?;
        let spots = |digit| {
            self.cells.iter().zip(used).filter(move |(_, used)| used.contains(digit)).map(|(&cell, _)| cell)
        };
        let required = always.iter().map(|digit| (digit, spots(digit).collect())).collect();
        Some(Narrowed { options: used[..options.len()].to_vec(), required })
    }
}

impl Part {
    fn narrow(
        &self,
        topology: &Topology,
        options: &mut [Digits],
        required: &mut Vec<(u8, Vec<usize>)>,
    ) -> Option<()> {
        let constraint = &self.constraint;
        let span: i64 = self.groups.iter().map(|(weight, group)| weight.abs() * group.len() as i64).sum();
        if let Primitive::Sum { total, .. } = constraint.primitive
            && topology.digits() <= TABLED_DIGITS
            && (1..i64::from(u128::BITS)).contains(&span.saturating_mul(topology.digits() as i64))
        {
            return self.narrow_sum(topology.digits() as i64, total, options, required);
        }
        narrow(constraint, topology, options).then_some(())?;
        let pool = union(options.iter().copied());
        let needed = match &constraint.primitive {
            _ if constraint.cells.iter().any(|&cell| topology.is_hidden(cell)) || pool.is_empty() => {
                Digits::NONE
            }
            Primitive::Sequence { pattern: Pattern::Run, .. } => {
                let length = options.len() as u8;
                let top = lowest(pool).saturating_add(length - 1).min(highest(pool));
                Digits::up_to(top) - Digits::up_to(highest(pool).saturating_sub(length))
            }
            Primitive::Count { digits, tally: Tally::AtLeast(1..) | Tally::Exactly(1..), .. } => {
                (*digits & pool).single().map_or(Digits::NONE, Digits::only)
            }
            Primitive::Pair { table, .. } => {
                let without = |digit| options.iter().map(move |&set| set - Digits::only(digit));
                let is_needed = |&digit: &u8| {
                    let mut left = without(digit);
                    let (first, second) = (left.next().unwrap_or_default(), left.next().unwrap_or_default());
                    (table.supported(0, first, constraint.distinct) & second).is_empty()
                };
                pool.iter().filter(is_needed).collect()
            }
            _ => Digits::NONE,
        };
        required.extend(needed.iter().map(|digit| self.spots(0..options.len(), options, digit)));
        Some(())
    }

    fn spots(&self, among: impl Iterator<Item = usize>, options: &[Digits], digit: u8) -> (u8, Vec<usize>) {
        (digit, among.filter(|&at| options[at].contains(digit)).map(|at| self.constraint.cells[at]).collect())
    }

    /// Each group takes different digits. A group of negative weight is counted down from its largest total, so that
    /// what each can add is a set of bits.
    fn narrow_sum(
        &self,
        largest: i64,
        mut total: i64,
        options: &mut [Digits],
        required: &mut Vec<(u8, Vec<usize>)>,
    ) -> Option<()> {
        let offset = |weight: i64, group: &[usize]| -weight.min(0) * largest * group.len() as i64;
        let adds = |weight, group: &[usize], set: Digits| {
            offset(weight, group) + weight * set.iter().map(i64::from).sum::<i64>()
        };
        let mut reachable = Vec::with_capacity(self.groups.len());
        for (weight, group) in &self.groups {
            let fillings = Fillings::new(group.iter().map(|&at| options[at]))?;
            reachable.push((
                fillings.sets().fold(0u128, |amounts, set| amounts | 1 << adds(*weight, group, set)),
                fillings,
            ));
            total = total.saturating_add(offset(*weight, group));
        }
        for (at, (weight, group)) in self.groups.iter().enumerate() {
            let others = reachable.iter().enumerate().filter(|&(other, _)| other != at);
            let others = others.fold(1, |sums, (_, (amounts, _))| sums_of(sums, *amounts));
            let (used, always) = reachable[at].1.used(|set| {
                let rest = total - adds(*weight, group, set);
                (0..i64::from(u128::BITS)).contains(&rest) && others >> rest & 1 != 0
            })?;
            group.iter().zip(used).for_each(|(&at, used)| options[at] = used);
            required.extend(always.iter().map(|digit| self.spots(group.iter().copied(), options, digit)));
        }
        Some(())
    }
}

/// Every sum of a member of each set of bits.
fn sums_of(one: u128, mut other: u128) -> u128 {
    let mut sums = 0;
    while other != 0 {
        sums |= one << other.trailing_zeros();
        other &= other - 1;
    }
    sums
}

/// A cell between two pairs loses a digit for which both its neighbours, which see each other, need the same one.
fn squeeze(topology: &Topology, before: &Part, after: &Part, options: &mut [Digits]) {
    let (&[first, middle], &[again, last]) = (&before.constraint.cells[..], &after.constraint.cells[..])
    else {
        return;
    };
    if middle != again || !topology.sees(first, last) {
        return;
    }
    for digit in options[before.seats[1]].iter() {
        let left = |part: &Part, end: usize| {
            Some(part.constraint.partners(middle, digit)?.1 & options[part.seats[end]])
        };
        if left(before, 0).is_some_and(|only| only.len() == 1 && Some(only) == left(after, 1)) {
            options[before.seats[1]] -= Digits::only(digit);
        }
    }
}
