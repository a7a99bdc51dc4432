//! Says in one step what two would say for the same reason.

use super::retell::{rests_on, retell_whole};
use crate::logic::{
    Reason, Search, Split, State, Step,
    reason::{Argument, Finding},
};

/// The most digits in the failing cases of a merged step. By hand, for readability.
const MOST_DIGITS: usize = 16;

/// Each step takes over the later ones on the same subject, for as long as it already shows all that they do.
pub(super) fn merge(start: &State, steps: &mut Vec<Step>, search: &mut Search) {
    let (mut state, mut at) = (start.clone(), 0);
    while at < steps.len() && !search.is_exhausted() {
        let later = (at + 1..steps.len()).find(|&later| have_one_subject(&steps[at], &steps[later]));
        match later.and_then(|later| Some((later, merged(&state, &steps[at..=later], search)?))) {
            Some((later, fewer)) => drop(steps.splice(at..=later, fewer)),
            None => {
                state.apply(&steps[at]);
                at += 1;
            }
        }
    }
}

fn have_one_subject(one: &Step, other: &Step) -> bool {
    let is_same = match (&one.reason, &other.reason) {
        (
            Reason::Variant(Argument::OnConstraint { id, .. } | Argument::Veiled { id }),
            Reason::Variant(Argument::OnConstraint { id: other, .. } | Argument::Veiled { id: other }),
        ) => id == other,
        (Reason::Story(one), Reason::Story(other)) => one.cell == other.cell,
        (Reason::Locked { house, digit }, Reason::Locked { house: its_house, digit: its_digit }) => {
            (house, digit) == (its_house, its_digit)
        }
        (Reason::NakedSubset { cells, .. }, Reason::NakedSubset { cells: other, .. }) => cells == other,
        (
            Reason::HiddenSubset { house, digits, .. },
            Reason::HiddenSubset { house: its_house, digits: its_digits, .. },
        ) => (house, digits) == (its_house, its_digits),
        _ => false,
    };
    is_same && one.placement.is_none() && other.placement.is_none()
}

/// The steps without the last, whose eliminations the first now makes. It keeps the harder technique of the two.
fn merged(state: &State, steps: &[Step], search: &mut Search) -> Option<Vec<Step>> {
    let [first, between @ .., last] = steps else { return None };
    let (easier, harder) = if first.technique > last.technique { (last, first) } else { (first, last) };
    // A hard idea comes no sooner than the solve needs it.
    (between.is_empty() || last.technique.band() <= first.technique.band()).then_some(())?;
    let mut both = harder.clone().removing(easier.eliminations.iter().copied());
    both.eliminations.sort_unstable();
    if let Reason::Variant(Argument::OnConstraint { finding: Finding::Clash { failures, cases }, .. }) =
        &mut both.reason
        && let Reason::Variant(Argument::OnConstraint {
            finding: Finding::Clash { failures: more, .. }, ..
        }) = &easier.reason
    {
        failures.extend(more);
        let digits = if cases.split == Split::Combination { 0 } else { failures.len() * cases.cells.len() };
        (digits <= MOST_DIGITS).then_some(())?;
    }
    let (mut fewer, mut state) = (vec![retell_whole(search, &both, state)?], state.clone());
    for step in between {
        state.apply(&fewer[fewer.len() - 1]);
        let is_touched = step.premises.iter().any(|&premise| rests_on(&state, premise, &last.eliminations));
        fewer.push(if is_touched { retell_whole(search, step, &state)? } else { step.clone() });
    }
    Some(fewer)
}
