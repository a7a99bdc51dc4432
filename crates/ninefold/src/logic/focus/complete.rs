//! A step that has moved, or taken over from another, may show more than it removes: a hidden pair would leave a third
//! digit in one of its cells, and a reader would wonder why. This has it finish the cells that it touches.

use super::{
    retell::{rests_on, retell, retell_whole},
    sets_band,
};
use crate::logic::{Band, Candidate, Search, State, Step};

/// By hand: harder steps are slow to find again, and show little at a glance.
const HARDEST_COMPLETED: Band = Band::Hard;

pub(super) fn complete(start: &State, steps: &mut Vec<Step>, search: &mut Search) {
    let (mut state, mut at) = (start.clone(), 0);
    while at < steps.len() && !search.is_exhausted() {
        if let Some(fuller) = fuller(&steps[at], &state, search)
            && let Some(rest) = starting_with(fuller, steps, at, &state, search)
        {
            steps.splice(at.., rest);
        }
        state.apply(&steps[at]);
        at += 1;
    }
}

/// The step with all that it shows of the cells that it touches, if that is more.
fn fuller(step: &Step, state: &State, search: &mut Search) -> Option<Step> {
    (step.placement.is_none() && step.technique.band() <= HARDEST_COMPLETED).then_some(())?;
    let cells = step.eliminations.chunk_by(|one, other| one.cell == other.cell).map(|lost| lost[0].cell);
    let candidates = |cell| state.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
    let fuller = retell(search, step, state, &Vec::from_iter(cells.flat_map(candidates)))?;
    let has_all = step.eliminations.iter().all(|lost| fuller.eliminations.contains(lost));
    (has_all && fuller.eliminations.len() > step.eliminations.len()).then_some(fuller)
}

/// The steps from `at` on, with a fuller form of that one. There are none if a later one cannot then be told.
fn starting_with(
    fuller: Step,
    steps: &[Step],
    at: usize,
    state: &State,
    search: &mut Search,
) -> Option<Vec<Step>> {
    let (mut state, mut as_it_was, mut more) = (state.clone(), state.clone(), fuller.eliminations.clone());
    state.apply(&fuller);
    as_it_was.apply(&steps[at]);
    let mut rest = vec![fuller];
    for (index, later) in steps.iter().enumerate().skip(at + 1) {
        more.retain(|early| as_it_was.candidates(early.cell).contains(early.digit));
        as_it_was.apply(later);
        let mut step = later.clone();
        step.eliminations.retain(|lost| !more.contains(lost));
        if step.eliminations.is_empty() && step.placement.is_none() {
            (!sets_band(steps, index)).then_some(())?;
            continue;
        }
        if step.premises.iter().any(|&premise| rests_on(&state, premise, &more)) {
            step = retell_whole(search, &step, &state)?;
        }
        state.apply(&step);
        rest.push(step);
    }
    Some(rest)
}
