//! Bounds consistency on a sum: the other cells add at least or at most so much, which limits each cell.

use super::conclude::offer;
use crate::logic::{
    Candidate, Flow, Search, State,
    equation::{Addend, Equation, extreme_sum},
    reason::Finding,
};

pub(super) fn look(state: &State, search: &mut Search, id: usize) -> Flow {
    let Some(mut equation) =
        state.topology.lookup(id).single().and_then(|constraint| Equation::of(state, constraint))
    else {
        return Flow::Continue(());
    };
    let ends = equation.group(state.topology);
    for others_least in [true, false] {
        let adds = |group, without| extreme_sum(group, without, others_least);
        let all: i64 = equation.groups(&ends).map(|group| adds(group, None)).sum();
        let mut lost = Vec::new();
        for group in equation.groups(&ends) {
            let other_groups = all - adds(group, None);
            for &Addend { cell, weight, options } in group {
                let room = equation.rest - other_groups - adds(group, Some(cell));
                let fails = |&digit: &u8| {
                    if others_least {
                        weight * i64::from(digit) > room
                    } else {
                        weight * i64::from(digit) < room
                    }
                };
                lost.extend(options.iter().filter(fails).map(|digit| Candidate { cell, digit }));
            }
        }
        offer(state, search, id, lost, || Finding::Bounds { others_least })?;
    }
    Flow::Continue(())
}
