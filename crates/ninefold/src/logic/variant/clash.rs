//! Case analysis: a case of one constraint fails if it leaves no way to fill a cell, a house or another constraint.

use std::sync::Arc;

use super::conclude::{excess, open_count, resting_on, step_from};
use crate::{
    grid::Digits,
    logic::{
        Band, Candidate, Case, Cases, CellSet, Flow, Search, Split, State, Step,
        digit_sets::union,
        narrow::sum::share_out,
        reason::{Finding, Victim},
    },
};

/// How far a technique goes: the most cases that it lists, and the most of them that it refutes.
#[derive(Clone, Copy)]
struct Patience {
    cases: usize,
    failures: usize,
}

/// The most empty cells of a total that a person treats as a cage. By hand: more moves steps into this band from
/// harder ones.
pub(super) const MOST_CAGED: usize = 4;

/// For Two Rules Together, and for Case Analysis. By hand: more moves steps into their bands from harder ones.
const SHORT: Patience = Patience { cases: 10, failures: 3 };
const LONG: Patience = Patience { cases: 48, failures: 8 };

/// The most cases of a constraint that is checked against the cases of another. By hand: more finds rarer steps,
/// and takes longer.
const MOST_VICTIM_CASES: usize = 64;

/// A digit whose places in a house all lie in one constraint is in that constraint, so the cases without it fail.
pub(super) fn claimed(state: &State, search: &mut Search, ids: impl Iterator<Item = usize>) -> Flow {
    for (id, cases) in search.undecided(state, ids, usize::MAX) {
        if cases.split == Split::Row || cases.len() == 1 {
            continue;
        }
        let cells: CellSet = cases.cells.iter().copied().collect();
        let optional = union(cases.iter().map(|case| union(case.options.iter().copied())))
            - cases.iter().fold(Digits(u32::MAX), |required, case| required & case.required);
        for house in state.topology.houses_sharing(&cases.cells) {
            let seats =
                (1..).zip(&state.topology.houses[house].cells).filter(|&(_, &cell)| cells.contains(cell));
            let inside: Digits = seats.map(|(seat, _)| seat).collect();
            for digit in (optional & state.missing(house))
                .iter()
                .filter(|&digit| state.seats(house, digit) & !inside.0 == 0)
            {
                let is_in_house = |cell| state.topology.houses[house].set.contains(cell);
                let fate = |case| {
                    (!cases.spots(case, digit).any(is_in_house)).then_some(Victim::House { house, digit })
                };
                conclude(state, search, id, &cases, &cases.iter().map(fate).collect::<Vec<_>>(), usize::MAX)?;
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
    if state.topology.totals().is_empty() { Flow::Continue(()) } else { compare(state, search, true, SHORT) }
}

pub(crate) fn case_analysis(state: &State, search: &mut Search) -> Flow {
    compare(state, search, true, LONG)
}

/// The constraints that a case may break, those with fewest cases first.
fn listed(state: &State, search: &mut Search, with_totals: bool) -> Vec<(usize, Arc<Cases>)> {
    let topology = state.topology;
    let totals = if with_totals { topology.totals() } else { 0..0 };
    let totals = totals.filter(|&id| open_count(state, topology.lookup(id).cells()) <= MOST_CAGED);
    let mut ids = search.undecided(state, topology.stated_ids().chain(totals), MOST_VICTIM_CASES);
    ids.sort_by_key(|(id, cases)| (*id >= topology.stated_ids().end, cases.len()));
    ids
}

fn compare(state: &State, search: &mut Search, with_totals: bool, patience: Patience) -> Flow {
    if state.topology.constraints.is_empty() {
        return Flow::Continue(());
    }
    let ids = listed(state, search, with_totals);
    let mut board = Supposition::new(state, &ids);
    let only = search.only;
    let wanted = ids.iter().filter(|(id, _)| only.is_none_or(|only| only == *id));
    for (id, cases) in wanted.filter(|(_, cases)| (2..=patience.cases).contains(&cases.len())) {
        let fates = board.fates(*id, cases);
        search.spend(std::mem::take(&mut board.work))?;
        conclude(state, search, *id, cases, &fates, patience.failures)?;
    }
    Flow::Continue(())
}

/// A step on constraint `id`, told afresh in another position. It cites the failures that its `own` eliminations need,
/// up to `most`, and removes those `spare` candidates of its own cells too that need no more.
pub(crate) fn again(
    state: &State,
    search: &mut Search,
    (id, most): (usize, usize),
    (own, spare): (&[Candidate], &[Candidate]),
) -> Option<Step> {
    let ids = listed(state, search, search.technique.band() > Band::Medium);
    let (_, cases) = ids.iter().find(|(other, cases)| *other == id && cases.len() <= LONG.cases)?;
    let mut board = Supposition::new(state, &ids);
    let fates = board.fates(id, cases);
    let _ = search.spend(board.work + ids.len());
    let allows = |lost: &Candidate, case| !excludes(state, cases, case, *lost);
    let is_out = |lost: &&Candidate| {
        cases.iter().zip(&fates).all(|(case, fate)| fate.is_some() || !allows(lost, case))
    };
    let needed = cases
        .iter()
        .enumerate()
        .filter(|&(_, case)| own.iter().filter(is_out).any(|lost| allows(lost, case)));
    let failures: Vec<_> = needed.filter_map(|(at, _)| Some((at, fates[at]?))).collect();
    let lost = own.iter().chain(spare.iter().filter(|lost| cases.cells.contains(&lost.cell))).copied();
    (1..=most.clamp(SHORT.failures, LONG.failures))
        .contains(&failures.len())
        .then(|| citing(state, search, id, cases, failures, lost.collect()))
}

/// Whether a case rules a candidate out.
pub(crate) fn excludes(
    state: &State,
    cases: &Cases,
    case: Case,
    Candidate { cell, digit }: Candidate,
) -> bool {
    match cases.cells.iter().position(|&own| own == cell) {
        Some(at) => !case.options[at].contains(digit),
        None => {
            case.required.contains(digit)
                && cases.spots(case, digit).all(|spot| state.topology.sees(spot, cell))
        }
    }
}

/// Offers what the surviving cases agree on, citing as few failures as it can.
fn conclude(
    state: &State,
    search: &mut Search,
    id: usize,
    cases: &Arc<Cases>,
    fates: &[Option<Victim>],
    most_failures: usize,
) -> Flow {
    if !fates.contains(&None) || fates.iter().all(Option::is_none) {
        return Flow::Continue(());
    }
    let survivors = cases.iter().zip(fates).filter(|(_, fate)| fate.is_none()).map(|(case, _)| case);
    let used = (0..cases.cells.len()).map(|at| union(survivors.clone().map(|case| case.options[at])));
    let mut lost = excess(state, &cases.cells, used);
    if lost.is_empty() {
        for digit in
            survivors.clone().fold(Digits(u32::MAX), |required, case| required & case.required).iter()
        {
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
    search.offer(citing(state, search, id, cases, failures, lost))
}

/// The step that removes those of the `lost` candidates which only the failing cases allow.
fn citing(
    state: &State,
    search: &Search,
    id: usize,
    cases: &Arc<Cases>,
    failures: Vec<(usize, Victim)>,
    mut lost: Vec<Candidate>,
) -> Step {
    let others = cases.iter().enumerate().filter(|(at, _)| failures.iter().all(|(failed, _)| failed != at));
    lost.retain(|&candidate| others.clone().all(|(_, case)| excludes(state, cases, case, candidate)));
    lost.sort_unstable();
    lost.dedup();
    let finding = Finding::Clash { cases: Arc::clone(cases), failures: failures.clone() };
    let step =
        failures.iter().fold(step_from(state, search, id, finding), |step, &(_, victim)| match victim {
            Victim::Cell(cell) => step.given_cells([cell]),
            Victim::House { house, digit } => step.given_places(house, Digits::only(digit)),
            Victim::Constraint(other) => resting_on(step, state, other),
        });
    step.removing(lost)
}

/// The position as one case would leave it.
struct Supposition<'a> {
    state: &'a State<'a>,
    ids: &'a [(usize, Arc<Cases>)],
    cells_of_each: Vec<CellSet>,
    options: Vec<Digits>,
    work: usize,
}

impl<'a> Supposition<'a> {
    fn new(state: &'a State<'a>, ids: &'a [(usize, Arc<Cases>)]) -> Self {
        let cells_of_each = ids.iter().map(|(_, cases)| cases.cells.iter().copied().collect()).collect();
        let options = (0..state.topology.board.positions()).map(|cell| state.options(cell)).collect();
        Self { state, ids, cells_of_each, options, work: 0 }
    }

    fn fates(&mut self, id: usize, cases: &Cases) -> Vec<Option<Victim>> {
        let houses = self.state.topology.houses_sharing(&cases.cells);
        cases.iter().map(|case| self.victim(id, cases, case, &houses)).collect()
    }

    /// The plainest thing that the case starves. `houses` are those that its cells share.
    fn victim(&mut self, id: usize, cases: &Cases, case: Case, houses: &[usize]) -> Option<Victim> {
        let state = self.state;
        let mut touched: CellSet = cases.cells.iter().copied().collect();
        cases.cells.iter().zip(case.options).for_each(|(&cell, &options)| self.options[cell] = options);
        for digit in case.required.iter() {
            let seeing = state.seeing(digit, cases.spots(case, digit));
            seeing.iter().for_each(|cell| self.options[cell] -= Digits::only(digit));
            touched |= &seeing;
        }
        self.work += touched.len() + self.ids.len() / 4;
        let empty = touched.iter().find(|&cell| self.options[cell].is_empty());
        let victim = empty.map(Victim::Cell).or_else(|| self.starved_house(cases, case, houses));
        let victim = victim.or_else(|| self.starved_constraint(id, &touched));
        touched.iter().for_each(|cell| self.options[cell] = state.options(cell));
        victim
    }

    fn starved_house(&self, cases: &Cases, case: Case, shared: &[usize]) -> Option<Victim> {
        let topology = self.state.topology;
        let starved = |house: usize| {
            let left = union(topology.houses[house].cells.iter().map(|&cell| self.options[cell]));
            Some(Victim::House { house, digit: (self.state.missing(house) - left).iter().next()? })
        };
        // A digit that a case repeats looks into houses that have none of its cells.
        let repeats = cases.split == Split::Filling && case.required.len() < cases.cells.len();
        if repeats {
            (0..topology.houses.len()).find_map(starved)
        } else {
            shared.iter().copied().find_map(starved)
        }
    }

    fn starved_constraint(&mut self, own: usize, touched: &CellSet) -> Option<Victim> {
        for ((id, cases), cells) in self.ids.iter().zip(&self.cells_of_each) {
            if *id != own && cells.meets(touched) && !self.state.topology.is_part_of_line(own, *id) {
                self.work += 2;
                if !cases.iter().any(|case| self.allows(cases, case)) {
                    return Some(Victim::Constraint(*id));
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
        if left.clone().any(Digits::is_empty) || !(case.required - union(left.clone())).is_empty() {
            return false;
        }
        if cases.split != Split::Combination {
            return true;
        }
        let mut options = [Digits::NONE; Digits::MAX as usize];
        options.iter_mut().zip(left).for_each(|(options, left)| *options = left);
        share_out(&mut options[..cases.cells.len()], case.required)
    }
}
