//! Tells by an easy technique what a hard one found. A step that has moved later, or lost some of its eliminations, may
//! no longer need its idea.

use super::sets_band;
use crate::logic::{Band, Search, State, Step, Technique};

/// The steps worth a look. By hand: easier ones gain less.
const EASIEST_REPLACED: Band = Band::VeryHard;

pub(in crate::logic) fn ease(start: &State, steps: &mut [Step], search: &mut Search) {
    let mut state = start.clone();
    for at in 0..steps.len() {
        let step = &steps[at];
        if step.technique.band() >= EASIEST_REPLACED
            && step.placement.is_none()
            && !search.is_exhausted()
            && !sets_band(steps, at)
            && let Some(easier) = easier(step, &state, search)
        {
            steps[at] = easier;
        }
        state.apply(&steps[at]);
    }
}

fn easier(step: &Step, state: &State, search: &mut Search) -> Option<Step> {
    let covers = |found: &Step| {
        found.placement.is_none() && step.eliminations.iter().all(|lost| found.eliminations.contains(lost))
    };
    // The wings, fish and chains are slow to list.
    let is_quick = |technique: &Technique| {
        *technique < Technique::FIRST_WING || matches!(technique.code(), "NQD" | "HQD")
    };
    let techniques = Technique::all().filter(|technique| !technique.is_single()).filter(is_quick);
    let found = techniques.flat_map(|technique| search.list(technique, None, state)).find(covers)?;
    Some(Step { eliminations: step.eliminations.clone(), ..found })
}
