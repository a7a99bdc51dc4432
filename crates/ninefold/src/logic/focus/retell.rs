//! Finds a step again, in another position than its own.

use crate::logic::{
    Candidate, Premise, Reason, Search, State, Step, Technique,
    reason::{Argument, Finding},
    techniques::suppositions,
    variant::clash,
};

pub(super) fn rests_on(state: &State, premise: Premise, candidates: &[Candidate]) -> bool {
    candidates.iter().any(|candidate| match premise {
        Premise::Cell(cell) => cell == candidate.cell,
        Premise::Places { house, digits } => {
            digits.contains(candidate.digit) && state.topology.houses[house].set.contains(candidate.cell)
        }
        Premise::Rule(_) => false,
    })
}

/// The step in this position, if its idea still gives just its eliminations.
pub(super) fn retell_whole(search: &mut Search, step: &Step, state: &State) -> Option<Step> {
    retell(search, step, state, &[]).filter(|retold| retold.eliminations == step.eliminations)
}

/// The step's placement, or as many of its eliminations as its idea gives in this position, with any `spare` ones.
pub(super) fn retell(search: &mut Search, step: &Step, state: &State, spare: &[Candidate]) -> Option<Step> {
    let found = match &step.reason {
        Reason::Story(story) => {
            search.technique = step.technique;
            suppositions::again(state, search, story, &step.eliminations).into_iter().collect()
        }
        Reason::Variant(Argument::OnConstraint { id, finding: Finding::Clash { failures, .. } })
            if step.technique != Technique::LOCKED_IN_A_CLUE =>
        {
            search.technique = step.technique;
            clash::again(state, search, (*id, failures.len()), (&step.eliminations, spare))
                .into_iter()
                .collect()
        }
        Reason::Variant(Argument::OnConstraint { id, finding: Finding::Squeeze }) => {
            // A person takes in the whole line at once.
            let is_squeeze = |found: &Step| {
                matches!(
                    found.reason,
                    Reason::Variant(Argument::OnConstraint { finding: Finding::Squeeze, .. })
                )
            };
            let found = search.list(step.technique, Some(*id), state).into_iter().filter(is_squeeze);
            let mut whole = found.reduce(|all, found| all.removing(found.eliminations));
            whole.iter_mut().for_each(|whole| whole.eliminations.sort_unstable());
            whole.into_iter().collect()
        }
        Reason::Variant(
            Argument::OnConstraint { id, .. } | Argument::Veiled { id } | Argument::Claimed { id, .. },
        ) => search.list(step.technique, Some(*id), state),
        Reason::Variant(Argument::Totals(tally)) => {
            search.technique = step.technique;
            tally.again(state, search).into_iter().collect()
        }
        Reason::Locked { .. } | Reason::NakedSubset { .. } | Reason::HiddenSubset { .. } => {
            search.list(step.technique, None, state)
        }
        _ => Vec::new(),
    };
    if let Some(placed) = step.placement {
        let places = |found: &Step| found.placement == Some(placed);
        let singles = Technique::all().take_while(|each| each.is_single()).map(|each| (each, None));
        let clues = state.topology.constraints_at[placed.cell].iter();
        let clues =
            clues.flat_map(|&id| [Technique::READ_OFF, Technique::LAST_CELL].map(|each| (each, Some(id))));
        let mut others =
            singles.chain(clues).flat_map(|(technique, only)| search.list(technique, only, state));
        return found.into_iter().find(places).or_else(|| others.find(places));
    }
    let cut_down = found.into_iter().map(|mut found| {
        if let Some(Candidate { cell, digit }) = found.placement.take() {
            found = found.removing_from(cell, state.candidates(cell) - crate::grid::Digits::only(digit));
        }
        found.eliminations.retain(|lost| step.eliminations.contains(lost) || spare.contains(lost));
        (found.eliminations.iter().filter(|lost| step.eliminations.contains(lost)).count(), found)
    });
    let best = cut_down
        .filter(|(own, _)| *own > 0)
        .rev()
        .max_by_key(|(own, found)| (*own, found.eliminations.len()));
    best.map(|(_, found)| found)
}
