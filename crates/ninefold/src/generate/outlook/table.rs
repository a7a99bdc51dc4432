//! Every way to fill a few cells, as bit sets (the compact table of constraint programming). Clues of one kind whose
//! cells see each other alike share a table.

use std::{collections::BTreeMap, rc::Rc};

use ninefold_solver::narrow::narrow;

use super::{
    Candidates, Cells,
    candidates::{Broken, MOST_DIGITS},
    members,
};
use crate::{
    grid::Digits,
    model::{Pattern, Primitive, Tally},
};

pub(super) const MOST_CELLS: usize = 5;
const MOST_WORDS: usize = 32;

type Row = [Digits; MOST_CELLS];

pub(super) struct Table {
    /// The words in a set of rows: a power of two.
    words: usize,
    /// For each cell and digit, the rows that have it.
    rows: Vec<u64>,
}

/// Some of a table's cells, as bits by their index, and the cells outside that see just those.
pub(super) type View = (u8, Cells);

/// The tables so far, by all that they depend on. `None` stands for one with too many rows.
#[derive(Default)]
pub(crate) struct Tables(BTreeMap<Vec<i64>, Option<Rc<Table>>>);

/// Constraints on a few cells.
pub(super) struct Parts<'a> {
    /// Each with the indexes of its cells.
    pub primitives: Vec<(&'a Primitive, Vec<usize>)>,
    /// For each cell, the indexes of those that it differs from, as bits.
    pub unequal: Vec<u8>,
    pub digits: u8,
}

impl Tables {
    /// Adds the cost of a new table to `work`.
    pub(super) fn of(&mut self, parts: &Parts, work: &mut usize) -> Option<Rc<Table>> {
        let mut key = Vec::from_iter(parts.unequal.iter().map(|&others| i64::from(others)));
        for (primitive, indexes) in &parts.primitives {
            key.push(-1);
            key.extend(indexes.iter().map(|&index| index as i64));
            describe(primitive, &mut key)?;
        }
        let tabulate = || {
            let mut rows = Vec::new();
            parts.fill([Digits::up_to(parts.digits); MOST_CELLS], 0, &mut rows, work);
            (rows.len() <= 64 * MOST_WORDS).then(|| Rc::new(Table::new(&rows, parts.unequal.len())))
        };
        self.0.entry(key).or_insert_with(tabulate).clone()
    }
}

/// Writes down what a primitive says apart from its cells, if that is short.
fn describe(primitive: &Primitive, key: &mut Vec<i64>) -> Option<()> {
    match primitive {
        Primitive::Distinct { .. } => key.push(-2),
        Primitive::Sequence { pattern: Pattern::Run, .. } => key.push(-3),
        Primitive::Pair { table, .. } => {
            key.extend([-4].into_iter().chain(table.seconds.iter().map(|seconds| seconds.0.into())));
        }
        Primitive::Sum { terms, total } => {
            key.extend([-5, *total].into_iter().chain(terms.iter().map(|term| term.weight)));
        }
        Primitive::Count { digits, tally: Tally::AtLeast(least), .. } => {
            key.extend([-6, digits.0.into(), *least as i64]);
        }
        _ => return None,
    }
    Some(())
}

impl Parts<'_> {
    /// Lists the rows within `domains`, whose first `fixed` cells have one digit each.
    fn fill(&self, mut domains: Row, fixed: usize, rows: &mut Vec<Row>, work: &mut usize) {
        *work += self.primitives.len();
        for (primitive, indexes) in &self.primitives {
            let mut own: Row =
                std::array::from_fn(|at| indexes.get(at).map_or(Digits::NONE, |&at| domains[at]));
            if !narrow(primitive, self.digits, false, &mut own[..indexes.len()]) {
                return;
            }
            indexes.iter().zip(own).for_each(|(&index, left)| domains[index] &= left);
        }
        let Some(&others) = self.unequal.get(fixed) else { return rows.push(domains) };
        for digit in domains[fixed].iter().map(Digits::only) {
            let mut next = domains;
            next[fixed] = digit;
            members(others).for_each(|other| next[other] -= digit);
            if rows.len() <= 64 * MOST_WORDS {
                self.fill(next, fixed + 1, rows, work);
            }
        }
    }
}

impl Table {
    fn new(filled: &[Row], cells: usize) -> Self {
        let words = filled.len().div_ceil(64).next_power_of_two();
        let mut rows = vec![0; cells * MOST_DIGITS * words];
        for (number, row) in filled.iter().enumerate() {
            for (cell, digit) in row[..cells].iter().enumerate() {
                let set = cell * MOST_DIGITS + digit.0.trailing_zeros() as usize;
                rows[set * words + number / 64] |= 1 << (number % 64);
            }
        }
        Self { words, rows }
    }

    pub fn cost(&self) -> usize {
        self.rows.len() / 48 + 3
    }

    /// Whether some row has these digits, which count from 1.
    pub fn has(&self, digits: impl Iterator<Item = u8> + Clone) -> bool {
        (0..self.words).any(|word| {
            let sets =
                digits.clone().enumerate().map(|(cell, digit)| cell * MOST_DIGITS + usize::from(digit - 1));
            sets.fold(u64::MAX, |shared, set| shared & self.rows[set * self.words + word]) != 0
        })
    }

    /// Removes the candidates of `cells` that are in no row, and those outside that clash with every row.
    pub fn narrow(&self, cells: &[u16], views: &[View], candidates: &mut Candidates) -> Result<(), Broken> {
        match self.words {
            1 => self.narrow_by::<1>(cells, views, candidates),
            2 => self.narrow_by::<2>(cells, views, candidates),
            4 => self.narrow_by::<4>(cells, views, candidates),
            8 => self.narrow_by::<8>(cells, views, candidates),
            16 => self.narrow_by::<16>(cells, views, candidates),
            _ => self.narrow_by::<MOST_WORDS>(cells, views, candidates),
        }
    }

    fn narrow_by<const WORDS: usize>(
        &self,
        cells: &[u16],
        views: &[View],
        candidates: &mut Candidates,
    ) -> Result<(), Broken> {
        let sets: &[[[u64; WORDS]; MOST_DIGITS]] = self.rows.as_chunks().0.as_chunks().0;
        let join = |one: [u64; WORDS], other: &[u64; WORDS]| std::array::from_fn(|at| one[at] | other[at]);
        let mut live = [u64::MAX; WORDS];
        for (sets, &cell) in sets.iter().zip(cells) {
            let allowed =
                members(candidates.domain(cell.into())).fold([0; WORDS], |rows, at| join(rows, &sets[at]));
            live = std::array::from_fn(|at| live[at] & allowed[at]);
        }
        let meets = |rows: &[u64; WORDS]| (0..WORDS).fold(0, |shared, at| shared | live[at] & rows[at]) != 0;
        let (mut once, mut twice) = (0, 0);
        for (sets, &cell) in sets.iter().zip(cells) {
            let digits = members(candidates.domain(cell.into()));
            let left = digits.fold(0, |left, digit| left | u16::from(meets(&sets[digit])) << digit);
            candidates.keep(cell.into(), left)?;
            (once, twice) = (once | left, twice | once & left);
        }
        for digit in members(twice) {
            let is_held_by = |some: u8| {
                let holding = members(some).fold([0; WORDS], |rows, at| join(rows, &sets[at][digit]));
                !meets(&holding.map(|word| !word))
            };
            if is_held_by((1 << cells.len()) - 1) {
                for &(_, outside) in views.iter().filter(|&&(seen, _)| is_held_by(seen)) {
                    candidates.strike(digit, outside)?;
                }
            }
        }
        Ok(())
    }
}
