//! Lists the cases of each kind of constraint.

use super::{Cases, MOST_CELLS, Split};
use crate::{
    grid::Digits,
    logic::{
        Constraint, Line, State, Topology,
        digit_sets::union,
        equation::Equation,
        lowest,
        narrow::{cost, narrow, sum},
    },
    model::Rows,
};

/// The most cases listed for a sum or a table, a pair, and a line. By hand: more lets techniques see into looser
/// constraints, at a cost in time, and with arguments too long to follow.
const MOST_CASES: usize = 160;
pub(super) const MOST_PAIR_WAYS: usize = 18;
const MOST_LINE_WAYS: usize = 64;
/// The most partial fillings or sets of digits that one listing may try. By hand: more finds rarer steps, and takes
/// longer.
const MOST_TRIES: usize = 2_000;
/// The most work that it would take to check every filling of a constraint that is listed in no other way. By hand,
/// with the same trade.
const MOST_NARROWING: usize = 2_000_000;

pub(super) struct Lister<'a> {
    topology: &'a Topology,
    cells: Vec<usize>,
    options: [Digits; MOST_CELLS],
    sets: Vec<Digits>,
}

impl<'a> Lister<'a> {
    pub fn new(state: &State<'a>, cells: Vec<usize>) -> Self {
        let mut options = [Digits::NONE; MOST_CELLS];
        options.iter_mut().zip(&cells).for_each(|(options, &cell)| *options = state.options(cell));
        Self { topology: state.topology, sets: Vec::with_capacity(8 * (cells.len() + 1)), cells, options }
    }

    fn finish(self, split: Split) -> Cases {
        Cases { split, cells: self.cells, sets: self.sets }
    }

    fn count(&self) -> usize {
        self.sets.len() / (self.cells.len() + 1)
    }

    /// Adds a case, unless `restrict` finds it impossible. It returns the digits that the case holds.
    fn add(&mut self, restrict: impl FnOnce(&mut [Digits]) -> Option<Digits>) {
        let mut options = self.options;
        let options = &mut options[..self.cells.len()];
        if let Some(required) = restrict(options) {
            self.sets.push(required);
            self.sets.extend_from_slice(options);
        }
    }

    fn add_combination(&mut self, set: Digits) {
        self.add(|options| sum::share_out(options, set).then_some(set));
    }

    pub fn sum(mut self, equation: &Equation) -> Option<Cases> {
        let weight = equation.terms[0].weight;
        if equation.terms.iter().any(|term| term.weight != weight) || !self.topology.all_differ(&self.cells) {
            return self.fillings(MOST_CASES, equation.next_digits());
        }
        let (pool, size) = (union(self.options), self.cells.len());
        let choose = |sets: usize, taken: usize| {
            (sets <= MOST_TRIES).then(|| sets * pool.len().saturating_sub(taken) / (taken + 1))
        };
        (0..size - 1).try_fold(1, choose).filter(|&sets| sets <= MOST_TRIES)?;
        if equation.rest % weight == 0 {
            sum::each_combination(pool, size, equation.rest / weight, Digits::NONE, &mut |set| {
                self.add_combination(set);
            });
        }
        Some(self.finish(Split::Combination))
    }

    pub fn runs(mut self) -> Cases {
        let length = self.cells.len() as u8;
        for last in length..=self.topology.board.digits() {
            self.add_combination(Digits::up_to(last) - Digits::up_to(last - length));
        }
        self.finish(Split::Combination)
    }

    /// The sets of digits that all go together.
    pub fn sets(mut self, line: &Line) -> Option<Cases> {
        let mut partial = vec![(Digits::NONE, union(self.options))];
        for _ in &line.cells {
            let longer = |&(set, free): &(Digits, Digits)| {
                let partners = |digit: u8| line.table.seconds[usize::from(digit - 1)] - Digits::up_to(digit);
                free.iter().map(move |digit| (set | Digits::only(digit), free & partners(digit)))
            };
            partial = partial.iter().flat_map(longer).collect();
            (partial.len() <= MOST_CASES).then_some(())?;
        }
        partial.into_iter().for_each(|(set, _)| self.add_combination(set));
        Some(self.finish(Split::Combination))
    }

    /// The fillings of any constraint that has few.
    pub fn by_narrowing(self, constraint: &Constraint) -> Option<Cases> {
        let (topology, options) = (self.topology, self.options[..self.cells.len()].to_vec());
        let work =
            options.iter().fold(cost(constraint, topology), |work, set| work.saturating_mul(set.len()));
        (work <= MOST_NARROWING).then_some(())?;
        let narrowed = |picked: &[u8]| {
            let mut left = options.clone();
            left.iter_mut().zip(picked).for_each(|(left, &digit)| *left = Digits::only(digit));
            narrow(constraint, topology, &mut left).then_some(left)
        };
        self.fillings(MOST_CASES, |picked| {
            let next = narrowed(picked).map_or(Digits::NONE, |left| left[picked.len()]);
            // Narrowing is exact only once every cell has its digit.
            let is_last = picked.len() + 1 == options.len();
            next.iter()
                .filter(|&digit| !is_last || narrowed(&[picked, &[digit]].concat()).is_some())
                .collect()
        })
    }

    pub fn line(self, line: &Line) -> Option<Cases> {
        let topology = self.topology;
        let mut earlier = vec![Vec::new(); line.cells.len()];
        for constraint in &topology.constraints[line.constraints.clone()] {
            let seat = |end: usize| line.cells.iter().position(|&cell| cell == constraint.cells[end]);
            let (first, second) = (seat(0)?, seat(1)?);
            let allowed = if first < second { &line.table.seconds } else { &line.table.firsts };
            earlier[first.max(second)].push((first.min(second), allowed));
        }
        self.fillings(MOST_LINE_WAYS, |picked| {
            let allowed = earlier[picked.len()].iter().map(|&(at, table)| table[usize::from(picked[at] - 1)]);
            allowed.fold(Digits(u32::MAX), |all, allowed| all & allowed)
        })
    }

    /// Every way to fill the cells in order, where `next` gives the digits that may follow those picked.
    pub fn fillings(mut self, most: usize, next: impl Fn(&[u8]) -> Digits) -> Option<Cases> {
        let size = self.cells.len();
        let mut sees = [Digits::NONE; MOST_CELLS];
        for (at, &cell) in self.cells.iter().enumerate() {
            let seen = (1..).zip(&self.cells[..at]).filter(|&(_, &other)| self.topology.sees(cell, other));
            sees[at] = seen.map(|(seat, _)| seat).collect();
        }
        let (mut picked, mut untried, mut at) = ([0; MOST_CELLS], [Digits::NONE; MOST_CELLS], 0);
        untried[0] = self.options[0] & next(&[]);
        for _ in 0..MOST_TRIES {
            while untried[at].is_empty() {
                if at == 0 {
                    return Some(self.finish(Split::Filling));
                }
                at -= 1;
            }
            picked[at] = lowest(untried[at]);
            untried[at] -= Digits::only(picked[at]);
            if at + 1 < size {
                at += 1;
                let taken = sees[at].iter().map(|seat| picked[usize::from(seat - 1)]).collect();
                untried[at] = (self.options[at] - taken) & next(&picked[..at]);
            } else if self.count() == most {
                return None;
            } else {
                self.sets.push(picked[..size].iter().copied().collect());
                self.sets.extend(picked[..size].iter().map(|&digit| Digits::only(digit)));
            }
        }
        None
    }

    pub fn rows(mut self, rows: &Rows) -> Option<Cases> {
        let (topology, cells) = (self.topology, self.cells.clone());
        (rows.iter().len() <= MOST_TRIES).then_some(())?;
        for row in rows.iter() {
            if row.iter().zip(self.options).any(|(&set, options)| (set & options).is_empty()) {
                continue;
            }
            self.add(|options| {
                options.iter_mut().zip(row).for_each(|(options, &set)| *options &= set);
                settle(topology, &cells, options)
            });
            (self.count() <= MOST_CASES).then_some(())?;
        }
        Some(self.finish(Split::Row))
    }

    pub fn crusts(mut self, constraint: &Constraint, filling: u64) -> Option<Cases> {
        let (topology, largest) = (self.topology, self.topology.board.digits());
        let crusts = Digits::only(1) | Digits::only(largest);
        let places =
            |digit| (0..constraint.cells.len()).filter(|&at| self.options[at].contains(digit)).collect();
        let (lows, highs): (Vec<_>, Vec<_>) = (places(1), places(largest));
        (largest > 1 && lows.len() * highs.len() <= 2 * MOST_CASES).then_some(())?;
        for (low, high) in lows.iter().flat_map(|&low| highs.iter().map(move |&high| (low, high))) {
            self.add(|options| {
                let between = low.abs_diff(high).checked_sub(1)? as u64;
                (2 * between..=between * u64::from(largest)).contains(&filling).then_some(())?;
                options.iter_mut().for_each(|options| *options -= crusts);
                (options[low], options[high]) = (Digits::only(1), Digits::only(largest));
                let counted = low.min(high)..low.max(high) + 1;
                split_house(topology, constraint, options, counted, filling + 1 + u64::from(largest))
            });
        }
        Some(self.finish(Split::Crusts))
    }

    pub fn lengths(mut self, constraint: &Constraint, total: u64) -> Cases {
        let topology = self.topology;
        for length in self.options[0].iter() {
            self.add(|options| {
                options[0] = Digits::only(length);
                split_house(topology, constraint, options, 0..length.into(), total)
            });
        }
        self.finish(Split::Length)
    }
}

/// Narrows a constraint whose `counted` cells make `total`. If it covers a house, the other cells make the rest.
fn split_house(
    topology: &Topology,
    constraint: &Constraint,
    options: &mut [Digits],
    counted: std::ops::Range<usize>,
    total: u64,
) -> Option<Digits> {
    settle(topology, &constraint.cells, options)?;
    narrow(constraint, topology, options).then_some(())?;
    if !constraint.distinct || options.len() != topology.digits() {
        return settle(topology, &constraint.cells, options);
    }
    let (all, mut used) = (topology.board.all_digits(), [Digits::NONE; MOST_CELLS]);
    if all.len() <= sum::MOST_COMBINED_DIGITS {
        let pool = union(options[counted.clone()].iter().copied());
        sum::each_combination(pool, counted.len(), total as i64, Digits::NONE, &mut |inside| {
            let mut case = [Digits::NONE; MOST_CELLS];
            for (at, &options) in options.iter().enumerate() {
                case[at] = if counted.contains(&at) { options & inside } else { options - inside };
            }
            if sum::share_out(&mut case[..options.len()], all) {
                used.iter_mut().zip(case).for_each(|(used, case)| *used |= case);
            }
        });
        options.copy_from_slice(&used[..options.len()]);
    }
    sum::share_out(options, all).then_some(all)
}

/// Takes each decided digit from the cells that see it. Returns the digits that the cells must then hold.
fn settle(topology: &Topology, cells: &[usize], options: &mut [Digits]) -> Option<Digits> {
    let (mut settled, mut required) = (0u32, Digits::NONE);
    while let Some(at) = (0..cells.len()).find(|&at| settled >> at & 1 == 0 && options[at].len() <= 1) {
        let digit = Digits::only(options[at].single()?);
        (settled, required) = (settled | 1 << at, required | digit);
        for (options, _) in options.iter_mut().zip(cells).filter(|&(_, &cell)| topology.sees(cells[at], cell))
        {
            *options -= digit;
        }
    }
    Some(required)
}
