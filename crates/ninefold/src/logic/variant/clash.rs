//! Two rules together: a case of one fact fails because it starves a cell, a house or another fact.

use std::sync::Arc;

use super::{
    Cases, Finding, Split, cases::Case, innies::MOST_CAGED, open_count, resting_on, step_from, union,
};
use crate::{
    grid::Digits,
    logic::{Candidate, CellSet, Flow, Search, State, narrow::sum::share_out},
};

/// What a case leaves without a way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Victim {
    Cell(usize),
    House { house: usize, digit: u8 },
    Fact(usize),
}

/// How far a technique goes: the most cases that it lists, and the most of them that it refutes.
#[derive(Clone, Copy)]
struct Patience {
    cases: usize,
    failures: usize,
}

const SHORT: Patience = Patience { cases: 10, failures: 3 };
const LONG: Patience = Patience { cases: 48, failures: 8 };

/// The most cases of a fact that is checked against the cases of another.
const MOST_VICTIM_CASES: usize = 64;

/// A digit whose places in a house all lie in one fact is in that fact, so the cases without it fail.
pub(super) fn claimed(state: &State, search: &mut Search, facts: impl Iterator<Item = usize>) -> Flow {
    for (fact, cases) in search.undecided(state, facts, usize::MAX) {
        if cases.split == Split::Row || cases.len() == 1 {
            continue;
        }
        let cells: CellSet = cases.cells.iter().copied().collect();
        let optional = union(cases.iter().map(|case| union(case.options.iter().copied())))
            - cases.iter().fold(Digits(u32::MAX), |held, case| held & case.held);
        for house in houses_of(state, &cases.cells) {
            let seats =
                (1..).zip(&state.layout.houses[house].cells).filter(|&(_, &cell)| cells.contains(cell));
            let inside: Digits = seats.map(|(seat, _)| seat).collect();
            for digit in (optional & state.missing(house))
                .iter()
                .filter(|&digit| state.seats(house, digit) & !inside.0 == 0)
            {
                let is_in_house = |cell| state.layout.houses[house].set.contains(cell);
                let fate = |case| {
                    (!cases.spots(case, digit).any(is_in_house)).then_some(Victim::House { house, digit })
                };
                conclude(
                    state,
                    search,
                    fact,
                    &cases,
                    &cases.iter().map(fate).collect::<Vec<_>>(),
                    usize::MAX,
                )?;
            }
        }
    }
    Flow::Continue(())
}

pub(crate) fn two_rules(state: &State, search: &mut Search) -> Flow {
    compare(state, search, false, SHORT)
}

/// The same, where innies and outies count as rules.
pub(super) fn with_totals(state: &State, search: &mut Search) -> Flow {
    if state.layout.totals().is_empty() { Flow::Continue(()) } else { compare(state, search, true, SHORT) }
}

pub(crate) fn case_analysis(state: &State, search: &mut Search) -> Flow {
    compare(state, search, true, LONG)
}

fn compare(state: &State, search: &mut Search, with_totals: bool, patience: Patience) -> Flow {
    let layout = state.layout;
    if layout.clues.is_empty() {
        return Flow::Continue(());
    }
    let totals = if with_totals { layout.totals() } else { 0..0 };
    let totals = totals.filter(|&fact| open_count(state, layout.fact(fact).cells()) <= MOST_CAGED);
    let mut facts = search.undecided(state, layout.stated_facts().chain(totals), MOST_VICTIM_CASES);
    facts.sort_by_key(|(fact, cases)| (*fact >= layout.stated_facts().end, cases.len()));
    let mut board = Supposition::new(state, &facts);
    for (fact, cases) in facts.iter().filter(|(_, cases)| (2..=patience.cases).contains(&cases.len())) {
        let houses = houses_of(state, &cases.cells);
        let fates: Vec<_> = cases.iter().map(|case| board.victim(*fact, cases, case, &houses)).collect();
        search.spend(std::mem::take(&mut board.work))?;
        conclude(state, search, *fact, cases, &fates, patience.failures)?;
    }
    Flow::Continue(())
}

/// The houses with two or more of the cells.
pub(super) fn houses_of(state: &State, cells: &[usize]) -> Vec<usize> {
    let mut houses: Vec<_> =
        cells.iter().flat_map(|&cell| state.layout.seats(cell)).map(|seat| seat.house).collect();
    houses.sort_unstable();
    houses.chunk_by(|one, other| one == other).filter(|same| same.len() > 1).map(|same| same[0]).collect()
}

/// Whether a case rules a candidate out.
fn excludes(state: &State, cases: &Cases, case: Case, Candidate { cell, digit }: Candidate) -> bool {
    match cases.cells.iter().position(|&own| own == cell) {
        Some(at) => !case.options[at].contains(digit),
        None => {
            case.held.contains(digit) && cases.spots(case, digit).all(|spot| state.layout.sees(spot, cell))
        }
    }
}

/// Offers what the surviving cases agree on, citing as few failures as it can.
fn conclude(
    state: &State,
    search: &mut Search,
    fact: usize,
    cases: &Arc<Cases>,
    fates: &[Option<Victim>],
    most_failures: usize,
) -> Flow {
    if !fates.contains(&None) || fates.iter().all(Option::is_none) {
        return Flow::Continue(());
    }
    let survivors = cases.iter().zip(fates).filter(|(_, fate)| fate.is_none()).map(|(case, _)| case);
    let used = (0..cases.cells.len()).map(|at| union(survivors.clone().map(|case| case.options[at])));
    let mut lost = super::excess(state, &cases.cells, used);
    if lost.is_empty() {
        for digit in survivors.clone().fold(Digits(u32::MAX), |held, case| held & case.held).iter() {
            let seeing = state.seeing(digit, survivors.clone().flat_map(|case| cases.spots(case, digit)));
            lost.extend(seeing.iter().map(|cell| Candidate { cell, digit }));
        }
    }
    let allowing = |candidate| {
        cases.iter().enumerate().filter(move |&(_, case)| !excludes(state, cases, case, candidate))
    };
    let costs = lost.iter().map(|&candidate| (allowing(candidate).count(), candidate));
    let Some((_, easiest)) = costs.filter(|(cost, _)| (1..=most_failures).contains(cost)).min() else {
        return Flow::Continue(());
    };
    let mut failures: Vec<_> = allowing(easiest).filter_map(|(at, _)| Some((at, fates[at]?))).collect();
    if most_failures == usize::MAX {
        failures = fates.iter().enumerate().filter_map(|(at, fate)| Some((at, (*fate)?))).collect();
    }
    lost.retain(|&candidate| {
        allowing(candidate).all(|(at, _)| failures.iter().any(|&(failed, _)| failed == at))
    });
    let finding = Finding::Clash { cases: Arc::clone(cases), failures: failures.clone() };
    let step =
        failures.iter().fold(step_from(state, search, fact, finding), |step, &(_, victim)| match victim {
            Victim::Cell(cell) => step.given_cells([cell]),
            Victim::House { house, digit } => step.given_places(house, Digits::only(digit)),
            Victim::Fact(other) => resting_on(step, state, other),
        });
    search.offer(step.removing(lost))
}

/// The position as one case would leave it.
struct Supposition<'a> {
    state: &'a State<'a>,
    facts: &'a [(usize, Arc<Cases>)],
    fact_cells: Vec<CellSet>,
    options: Vec<Digits>,
    work: usize,
}

impl<'a> Supposition<'a> {
    fn new(state: &'a State<'a>, facts: &'a [(usize, Arc<Cases>)]) -> Self {
        let fact_cells = facts.iter().map(|(_, cases)| cases.cells.iter().copied().collect()).collect();
        let options = (0..state.layout.board.positions()).map(|cell| state.options(cell)).collect();
        Self { state, facts, fact_cells, options, work: 0 }
    }

    /// The plainest thing that the case starves. `houses` are those that its cells share.
    fn victim(&mut self, fact: usize, cases: &Cases, case: Case, houses: &[usize]) -> Option<Victim> {
        let state = self.state;
        let mut touched: CellSet = cases.cells.iter().copied().collect();
        cases.cells.iter().zip(case.options).for_each(|(&cell, &options)| self.options[cell] = options);
        for digit in case.held.iter() {
            let seeing = state.seeing(digit, cases.spots(case, digit));
            seeing.iter().for_each(|cell| self.options[cell] -= Digits::only(digit));
            touched |= &seeing;
        }
        self.work += touched.len() + self.facts.len() / 4;
        let empty = touched.iter().find(|&cell| self.options[cell].is_empty());
        let victim = empty.map(Victim::Cell).or_else(|| self.starved_house(cases, case, houses));
        let victim = victim.or_else(|| self.starved_fact(fact, &touched));
        touched.iter().for_each(|cell| self.options[cell] = state.options(cell));
        victim
    }

    fn starved_house(&self, cases: &Cases, case: Case, shared: &[usize]) -> Option<Victim> {
        let layout = self.state.layout;
        let starved = |house: usize| {
            let left = union(layout.houses[house].cells.iter().map(|&cell| self.options[cell]));
            Some(Victim::House { house, digit: (self.state.missing(house) - left).iter().next()? })
        };
        // A digit that a case repeats looks into houses that have none of its cells.
        let repeats = cases.split == Split::Filling && case.held.len() < cases.cells.len();
        if repeats {
            (0..layout.houses.len()).find_map(starved)
        } else {
            shared.iter().copied().find_map(starved)
        }
    }

    fn starved_fact(&mut self, own: usize, touched: &CellSet) -> Option<Victim> {
        for ((fact, cases), cells) in self.facts.iter().zip(&self.fact_cells) {
            if *fact != own && cells.meets(touched) && !self.state.layout.is_part_of_line(own, *fact) {
                self.work += 2;
                if !cases.iter().any(|case| self.allows(cases, case)) {
                    return Some(Victim::Fact(*fact));
                }
            }
        }
        None
    }

    #[inline]
    fn allows(&self, cases: &Cases, case: Case) -> bool {
        let left = cases.cells.iter().zip(case.options).map(|(&cell, &options)| options & self.options[cell]);
        if left.clone().eq(case.options.iter().copied()) {
            return true;
        }
        if left.clone().any(Digits::is_empty) || !(case.held - union(left.clone())).is_empty() {
            return false;
        }
        if cases.split != Split::Combination {
            return true;
        }
        let mut options = [Digits::NONE; Digits::MAX as usize];
        options.iter_mut().zip(left).for_each(|(options, left)| *options = left);
        share_out(&mut options[..cases.cells.len()], case.held)
    }
}
