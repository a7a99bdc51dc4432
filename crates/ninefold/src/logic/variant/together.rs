//! Chooses the sums and houses that are worth adding up: the clues of one house, or any that are tight together.

use super::ledger::{Entry, Ledger, MOST_POSITIONS, relaxation};
use crate::logic::{
    Flow, Search, State, Step,
    reason::{Plan, Summand},
};

/// The most clues of one house that are tried in every combination. By hand: each doubles the time.
const MOST_IN_A_HOUSE: usize = 4;
/// The work of weighing one equation.
const WEIGHING: usize = 40;
/// An argument is as long as its sums and houses, and so many more. It sweeps if it removes as many candidates.
const OVERHEAD: usize = 2;
/// The search for equations is run again once the candidates are down to so many in a hundred: for a sweeping one, and
/// for any. By hand: more finds them sooner, and takes longer.
const EARLY_RENEWAL: usize = 90;
const LATE_RENEWAL: usize = 98;

fn has_ledger(state: &State) -> bool {
    !state.topology.constraints.is_empty() && state.topology.board.positions() <= MOST_POSITIONS
}

/// Clues that each have cells in one house compete for its small digits, or for its large ones.
pub(crate) fn in_a_house(state: &State, search: &mut Search) -> Flow {
    let clues = if has_ledger(state) { Entry::of_clues(state) } else { Vec::new() };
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

/// An equation that removes much for its size is most often the setter's own idea, and saves many short trials.
pub(crate) fn sweeping(state: &State, search: &mut Search) -> Flow {
    across_houses(state, search, true)
}

pub(crate) fn anywhere(state: &State, search: &mut Search) -> Flow {
    across_houses(state, search, false)
}

fn across_houses(state: &State, search: &mut Search, must_sweep: bool) -> Flow {
    if !has_ledger(state) {
        return Flow::Continue(());
    }
    let (mut steps, candidates) = (planned_steps(state, search, must_sweep), state.candidate_count());
    let renewal = if must_sweep { EARLY_RENEWAL } else { LATE_RENEWAL };
    if steps.is_empty()
        && search.findings.searched_at.is_none_or(|before| 100 * candidates < renewal * before)
    {
        search.findings.searched_at = Some(candidates);
        add_plans(state, search);
        steps = planned_steps(state, search, must_sweep);
    }
    steps.into_iter().try_for_each(|step| search.offer(step))
}

fn add_plans(state: &State, search: &mut Search) {
    let mut entries = Entry::of_clues(state);
    entries.extend(Entry::of_pairs(state));
    if entries.is_empty() {
        return;
    }
    let houses = (0..state.topology.houses.len()).map(Summand::House);
    entries.extend(houses.filter_map(|house| Entry::new(state, house)));
    for plan in relaxation::plans(state, &entries, search) {
        if plan.summands.len() > 1
            && !search.findings.plans.contains(&plan)
            && plan.step(state, search).is_some()
        {
            search.findings.plans.push(plan);
        }
    }
}

/// What the plans that have been found give now. Those that remove most for their length come first.
fn planned_steps(state: &State, search: &Search, must_sweep: bool) -> Vec<Step> {
    let costed = |plan: &Plan| {
        let step = plan.step(state, search)?;
        Some((100 * (plan.size() + OVERHEAD) / step.eliminations.len(), step))
    };
    let mut steps: Vec<_> = search.findings.plans.iter().filter_map(costed).collect();
    steps.retain(|&(cost, _)| cost <= 100 || !must_sweep);
    steps.sort_by_key(|&(cost, _)| cost);
    steps.into_iter().map(|(_, step)| step).collect()
}
