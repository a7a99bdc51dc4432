//! What the clues of one kind never hold, said once for all their cells: no 5 on a whisper, no even digit in a circle.

use crate::logic::{Flow, Reason, Search, State, constraint::Barred, reason::Argument};

pub(crate) fn without_partner(state: &State, search: &mut Search) -> Flow {
    find(state, search, false)
}

pub(super) fn marked(state: &State, search: &mut Search) -> Flow {
    find(state, search, true)
}

fn find(state: &State, search: &mut Search, are_marks: bool) -> Flow {
    for Barred { digits, cells, constraints, .. } in
        state.topology.barred().iter().filter(|barred| barred.are_marks == are_marks)
    {
        if !digits.iter().any(|digit| state.places(digit).meets(cells)) {
            continue;
        }
        let is_used = |&&id: &&usize| {
            let own =
                state.topology.constraints[id].cells.iter().copied().filter(|&cell| cells.contains(cell));
            !(state.candidates_in(own) & *digits).is_empty()
        };
        let constraints: Vec<_> = constraints.iter().filter(is_used).copied().collect();
        let step = search
            .step(Reason::Variant(Argument::Barred { digits: *digits, constraints: constraints.clone() }));
        let step =
            constraints.iter().fold(step, |step, &id| step.given_rule(state.topology.constraints[id].rule));
        search.offer(
            digits
                .iter()
                .fold(step, |step, digit| step.removing_digit(digit, &(cells & state.places(digit)))),
        )?;
    }
    Flow::Continue(())
}
