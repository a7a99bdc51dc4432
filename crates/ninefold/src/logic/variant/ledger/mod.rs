//! Adds sums and houses up into one equation, and weighs its two sides.
//!
//! Cells that see each other hold different digits, so one side is at least so much and the other at most so much. If
//! little is to spare between those, every cell is held near its extreme.

mod entry;
pub(super) mod relaxation;
mod simplex;
mod walls;

pub(super) use entry::Entry;

use crate::{
    grid::Digits,
    logic::{
        Candidate, CellSet, Reason, Search, State, Step, Topology,
        narrow::sum::extreme_digits,
        reason::{Argument, Bunch, Plan, Summand, Tally},
    },
};

/// Cells are bits of one word.
pub(super) const MOST_POSITIONS: usize = u128::BITS as usize;
/// The most times that a cell may count. By hand: the centre of a magic square counts three times.
const MOST_WEIGHT: usize = 3;
/// The most clues and houses, and the most empty cells, in an equation that a person could still check. By hand.
const MOST_SUMMANDS: usize = 24;
const MOST_CELLS: u32 = 36;

pub(super) struct Ledger<'a> {
    state: &'a State<'a>,
    /// The empty cells of each house and cage.
    cliques: Vec<u128>,
    weights: [i64; MOST_POSITIONS],
    /// The cells with a weight.
    cells: u128,
    rest: i64,
    /// The bunches that are taken first.
    planned: &'a [(u128, i64)],
    crowded: Vec<u128>,
}

impl<'a> Ledger<'a> {
    pub fn new(state: &'a State<'a>) -> Self {
        let Topology { houses, groups, .. } = state.topology;
        let cliques =
            houses.iter().chain(groups).map(|house| house.set.first_word() & state.open().first_word());
        Self {
            state,
            cliques: cliques.collect(),
            weights: [0; _],
            cells: 0,
            rest: 0,
            planned: &[],
            crowded: Vec::new(),
        }
    }

    pub fn add(&mut self, entry: &Entry, times: i64) {
        self.rest += times * entry.rest;
        for &(cell, weight) in &entry.terms {
            self.weights[cell] += times * weight;
            self.cells = self.cells & !(1 << cell) | u128::from(self.weights[cell] != 0) << cell;
        }
    }

    /// How far the cells of positive weight may rise above their least, and the others fall below their most, in all.
    pub fn spare(&mut self) -> Option<i64> {
        let (state, mut spare) = (self.state, self.rest);
        self.each_bunch(|cells, sign| {
            spare -= sign * bound(bits(cells).map(|cell| state.candidates(cell)), sign)
        })?;
        Some(spare)
    }

    /// Visits groups of cells that see each other, with the sign of their side. A cell comes as often as it counts.
    fn each_bunch(&mut self, mut visit: impl FnMut(u128, i64)) -> Option<()> {
        let mut layers = [[0u128; MOST_WEIGHT]; 2];
        for cell in bits(self.cells) {
            let weight = self.weights[cell];
            let side = layers[usize::from(weight < 0)].get_mut(..weight.unsigned_abs() as usize)?;
            side.iter_mut().for_each(|layer| *layer |= 1 << cell);
        }
        for &(cells, times) in self.planned {
            let side = &mut layers[usize::from(times < 0)];
            for _ in 0..times.abs() {
                let bunch = cells & side[0];
                if bunch.count_ones() > 1 {
                    visit(bunch, times.signum());
                    for layer in 0..MOST_WEIGHT {
                        side[layer] =
                            side[layer] & !bunch | side.get(layer + 1).map_or(0, |above| above & bunch);
                    }
                }
            }
        }
        for (side, sign) in layers.into_iter().zip([1, -1]) {
            for mut left in side.into_iter().take_while(|&layer| layer != 0) {
                self.crowded.clone_from(&self.cliques);
                loop {
                    self.crowded.retain(|clique| clique & left & (clique & left).wrapping_sub(1) != 0);
                    let shared = self.crowded.iter().rev().map(|clique| clique & left);
                    let Some(fullest) = shared.max_by_key(|cells| cells.count_ones()) else { break };
                    visit(fullest, sign);
                    left &= !fullest;
                }
                bits(left).for_each(|cell| visit(1 << cell, sign));
            }
        }
        Some(())
    }

    /// What follows from the equation, which the `summands` add up to.
    pub fn step(&mut self, search: &Search, summands: Vec<(Summand, i64)>) -> Option<Step> {
        let (state, spare, mut bunches) = (self.state, self.spare().filter(|&spare| spare >= 0)?, Vec::new());
        self.each_bunch(|cells, sign| {
            let bound = bound(bits(cells).map(|cell| state.candidates(cell)), sign);
            bunches.push(Bunch { cells: bits(cells).collect(), sign, bound });
        })?;
        let mut lost = Vec::new();
        for cell in bits(self.cells) {
            let own = || bunches.iter().filter(|bunch| bunch.cells.contains(&cell));
            let is_too_far = |&digit: &u8| {
                let excess = own().map(|bunch| excess(state, bunch, Some(cell), digit)).sum::<Option<i64>>();
                excess.is_some_and(|excess| excess > spare)
            };
            lost.extend(
                state.candidates(cell).iter().filter(is_too_far).map(|digit| Candidate { cell, digit }),
            );
        }
        let mut required = None;
        for bunch in bunches.iter().filter(|bunch| bunch.cells.len() > 1) {
            for digit in state.candidates_in(bunch.cells.iter().copied()).iter() {
                if lost.is_empty() && excess(state, bunch, None, digit).is_some_and(|excess| excess > spare) {
                    let spots: CellSet = bunch.cells.iter().copied().collect();
                    let spots = (spots & state.places(digit)).to_vec();
                    lost.extend(
                        state
                            .seeing(digit, spots.iter().copied())
                            .iter()
                            .map(|cell| Candidate { cell, digit }),
                    );
                    required = Some((digit, spots)).filter(|_| !lost.is_empty());
                }
            }
        }
        (!lost.is_empty()).then_some(())?;
        let rules: Vec<_> = summands.iter().filter_map(|(summand, _)| summand.constraint()).collect();
        let is_bound = summands.iter().any(|&(summand, _)| entry::is_bound(state.topology, summand));
        let tally = Tally { summands, bunches, rest: self.rest, is_bound, spare, required };
        let step =
            search.step(Reason::Variant(Argument::Totals(Box::new(tally)))).given_cells(bits(self.cells));
        Some(
            rules
                .into_iter()
                .fold(step, |step, id| step.given_rule(state.topology.constraints[id].rule))
                .removing(lost),
        )
    }
}

impl Tally {
    /// What the same equation gives in another position.
    pub(crate) fn again(&self, state: &State, search: &Search) -> Option<Step> {
        let planned =
            |bunch: &Bunch| (bunch.cells.iter().fold(0, |cells, cell| cells | 1 << cell), bunch.sign);
        Plan { summands: self.summands.clone(), bunches: self.bunches.iter().map(planned).collect() }
            .step(state, search)
    }
}

impl Plan {
    /// There is none unless a person could check the equation.
    pub fn step(&self, state: &State, search: &Search) -> Option<Step> {
        (self.size() <= MOST_SUMMANDS).then_some(())?;
        let (mut ledger, mut open) = (Ledger { planned: &self.bunches, ..Ledger::new(state) }, Vec::new());
        for &(summand, times) in &self.summands {
            if let Some(entry) = Entry::new(state, summand) {
                ledger.add(&entry, times);
                open.push((summand, times));
            }
        }
        (ledger.cells.count_ones() <= MOST_CELLS).then(|| ledger.step(search, open))?
    }

    pub fn size(&self) -> usize {
        self.summands.iter().map(|(_, times)| times.unsigned_abs() as usize).sum()
    }
}

/// The least that cells which all differ add up to, for a sign of 1, or the most.
fn bound(options: impl Iterator<Item = Digits> + Clone, sign: i64) -> i64 {
    extreme_digits(options, sign > 0).iter().map(i64::from).sum()
}

/// How far a bunch is from its bound with the digit in `cell` or, without a cell, with the digit in none. There is no
/// answer if it then cannot be filled, which is a matter for other techniques.
fn excess(state: &State, bunch: &Bunch, cell: Option<usize>, digit: u8) -> Option<i64> {
    let others = bunch.cells.iter().filter(|&&other| Some(other) != cell);
    let others = others.map(|&other| state.candidates(other) - Digits::only(digit));
    others.clone().all(|options| !options.is_empty()).then_some(())?;
    let digits = extreme_digits(others.clone(), bunch.sign > 0);
    let total = digits.iter().chain(cell.map(|_| digit)).map(i64::from).sum::<i64>();
    (digits.len() == others.count()).then_some(bunch.sign * (total - bunch.bound))
}

fn bits(cells: u128) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(cells), |cells| Some(cells & cells.wrapping_sub(1)));
    rests.take_while(|&cells| cells != 0).map(|cells| cells.trailing_zeros() as usize)
}
