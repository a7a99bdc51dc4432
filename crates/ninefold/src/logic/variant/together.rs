//! Chooses the sums and houses that are worth adding up: the clues of one house, or any that a search comes upon.

use std::collections::BTreeSet;

use super::ledger::{Entry, Ledger, MOST_POSITIONS, step_of};
use crate::{
    logic::{Flow, Search, State, reason::Summand},
    random::Random,
};

/// The most clues of one house that are tried in every combination. By hand: each doubles the time.
const MOST_IN_A_HOUSE: usize = 4;
/// The most clues and houses, and the most empty cells, in an equation that a person could still check. By hand.
const MOST_SUMMANDS: usize = 16;
const MOST_CELLS: u32 = 36;
/// The walks of one search, and the changes that each tries. By hand: more finds rarer steps, and takes longer.
const WALKS: usize = 60;
const CHANGES: usize = 1_000;
/// In tenths of a unit to spare: how far uphill a change may go, and what each summand costs. By hand.
const HEAT: usize = 30;
const FEE: i64 = 2;
/// The work of weighing one equation.
const WEIGHING: usize = 40;

fn clues_of(state: &State) -> Vec<Entry> {
    if state.topology.board.positions() > MOST_POSITIONS { Vec::new() } else { Entry::of_clues(state) }
}

/// Clues that each have cells in one house compete for its small digits, or for its large ones.
pub(crate) fn in_a_house(state: &State, search: &mut Search) -> Flow {
    let clues = clues_of(state);
    if clues.len() < 2 {
        return Flow::Continue(());
    }
    let mut ledger = Ledger::new(state);
    for house in &state.topology.houses {
        let leaning = |clue: &Entry| -> i64 {
            clue.terms.iter().filter(|term| house.set.contains(term.0)).map(|term| term.1).sum()
        };
        let mut inside: Vec<_> =
            clues.iter().map(|clue| (clue, leaning(clue))).filter(|(_, lean)| lean.abs() > 1).collect();
        inside.sort_by_key(|(_, lean)| -lean.abs());
        inside.truncate(MOST_IN_A_HOUSE);
        let mut choices: Vec<_> =
            (0..1u32 << inside.len()).filter(|choice| choice.count_ones() > 1).collect();
        choices.sort_by_key(|choice| choice.count_ones());
        for (choice, sign) in choices.into_iter().flat_map(|choice| [(choice, 1), (choice, -1)]) {
            search.spend(WEIGHING)?;
            let chosen = inside.iter().enumerate().filter(|(at, _)| choice >> at & 1 != 0);
            let chosen = chosen.map(|(_, &(clue, lean))| (clue, sign * lean.signum()));
            chosen.clone().for_each(|(clue, times)| ledger.add(clue, times));
            let summands = chosen.clone().map(|(clue, times)| (clue.summand, times));
            let step =
                is_tight(state, ledger.spare()).then(|| ledger.step(search, summands.collect())).flatten();
            chosen.for_each(|(clue, times)| ledger.add(clue, -times));
            step.map_or(Flow::Continue(()), |step| search.offer(step))?;
        }
    }
    Flow::Continue(())
}

/// Whether one cell could use up more than is to spare.
fn is_tight(state: &State, spare: Option<i64>) -> bool {
    spare.is_some_and(|spare| spare < state.topology.digits() as i64 - 2)
}

/// Any houses and clues. The search is run again only once a good part of the candidates has gone.
pub(crate) fn anywhere(state: &State, search: &mut Search) -> Flow {
    let mut entries = clues_of(state);
    let clues = entries.len();
    if clues == 0 {
        return Flow::Continue(());
    }
    let steps_of = |search: &Search| {
        let equations = search.findings.equations.iter();
        let mut steps: Vec<_> = equations
            .filter_map(|summands| Some((summands.len(), step_of(state, search, summands)?)))
            .collect();
        steps.sort_by_key(|(size, step)| 100 * (size + 2) / step.eliminations.len());
        steps
    };
    let mut steps = steps_of(search);
    let candidates: usize = state.open().iter().map(|cell| state.candidates(cell).len()).sum();
    if steps.is_empty() && search.findings.searched_at.is_none_or(|before| 100 * candidates < 95 * before) {
        search.findings.searched_at = Some(candidates);
        entries.extend(
            (0..state.topology.houses.len()).filter_map(|house| Entry::new(state, Summand::House(house))),
        );
        let mut explorer =
            Explorer { state, entries, clues, random: Random::new(candidates as u64), seen: BTreeSet::new() };
        let walks = if search.wants_every() { WALKS / 10 } else { WALKS };
        for _ in 0..walks {
            let found = explorer.walk(search);
            search.findings.equations.extend(found);
            if search.spend(CHANGES * WEIGHING).is_break() {
                break;
            }
        }
        search.findings.equations.sort_unstable();
        search.findings.equations.dedup();
        steps = steps_of(search);
    }
    steps.into_iter().try_for_each(|(_, step)| search.offer(step))
}

/// Simulated annealing towards equations that take in many cells of clues and have little to spare. It is seeded, so a
/// puzzle always gets the same steps.
struct Explorer<'a> {
    state: &'a State<'a>,
    /// The clues come first.
    entries: Vec<Entry>,
    clues: usize,
    random: Random,
    seen: BTreeSet<Vec<(Summand, i64)>>,
}

impl Explorer<'_> {
    /// The equation that removes most on one walk, without the summands that it can do without.
    fn walk(&mut self, search: &Search) -> Option<Vec<(Summand, i64)>> {
        let (mut ledger, mut times) = (Ledger::new(self.state), vec![0i64; self.entries.len()]);
        // In tenths of a unit to spare: what a clue's cell is worth, and how many such cells count.
        let (worth, most_paid) = (4 + self.random.below(8), 8 + self.random.below(24));
        let (mut energy, mut best) = (i64::MAX / 2, (0, Vec::new()));
        for _ in 0..CHANGES.min(16 * self.entries.len()) {
            let count = 1 + usize::from(self.random.below(3) == 0);
            let change: Vec<_> = (0..count).map(|_| self.change(&times)).collect();
            let mut make = |ledger: &mut Ledger, sign: i64| {
                for &(at, by) in &change {
                    times[at] += sign * by;
                    ledger.add(&self.entries[at], sign * by);
                }
                let used = self.entries[..self.clues].iter().zip(&times).filter(|(_, times)| **times != 0);
                (
                    used.fold(0, |cells, (clue, _)| cells | clue.cells),
                    times.iter().map(|times| times.abs()).sum::<i64>(),
                )
            };
            let (of_clues, size) = make(&mut ledger, 1);
            let paid = ((of_clues & ledger.cells).count_ones() as usize).min(most_paid);
            let is_small =
                paid > 0 && size <= MOST_SUMMANDS as i64 && ledger.cells.count_ones() <= MOST_CELLS;
            let spare = is_small.then(|| ledger.spare()).flatten();
            let uphill = self.random.below(HEAT) * self.random.below(HEAT) / HEAT;
            let next = spare.map(|spare| 10 * spare - (worth * paid) as i64 + FEE * size);
            let Some(next) = next.filter(|&next| next <= energy + uphill as i64) else {
                make(&mut ledger, -1);
                continue;
            };
            energy = next;
            if size > 1 && is_tight(self.state, spare) {
                let used = self.entries.iter().zip(&times).filter(|(_, times)| **times != 0);
                let summands: Vec<_> = used.map(|(entry, &times)| (entry.summand, times)).collect();
                let step =
                    self.seen.insert(summands.clone()).then(|| ledger.step(search, Vec::new())).flatten();
                best = best.max((step.map_or(0, |step| step.eliminations.len()), summands));
            }
        }
        let (removed, summands) = best;
        (removed > 0).then(|| self.simplified(search, summands, removed))
    }

    /// An entry and what to add to its multiplier. As often as not, it takes back one that is in use.
    fn change(&mut self, times: &[i64]) -> (usize, i64) {
        let at = self.random.below(times.len());
        let used = (at..times.len()).chain(0..at).find(|&at| times[at] != 0);
        match used.filter(|_| self.random.below(4) == 0) {
            Some(used) => (used, -times[used].signum()),
            None => (at, [1, -1][self.random.below(2)]),
        }
    }

    fn simplified(
        &self,
        search: &Search,
        mut summands: Vec<(Summand, i64)>,
        removed: usize,
    ) -> Vec<(Summand, i64)> {
        loop {
            let pairs = (0..summands.len()).flat_map(|one| (0..=one).rev().map(move |other| (one, other)));
            let mut fewer = pairs.map(|(one, other)| {
                let kept = summands.iter().enumerate().filter(|&(at, _)| at != one && at != other);
                kept.map(|(_, &summand)| summand).collect::<Vec<_>>()
            });
            let does_as_well = |fewer: &Vec<_>| {
                fewer.len() > 1
                    && step_of(self.state, search, fewer)
                        .is_some_and(|step| 2 * step.eliminations.len() > removed)
            };
            match fewer.find(does_as_well) {
                Some(fewer) => summands = fewer,
                None => return summands,
            }
        }
    }
}
