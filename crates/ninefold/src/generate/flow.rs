//! The shape of a solve, as a setter would judge it: a break-in, and then a flow without a long grind.

use std::collections::BTreeSet;

use crate::logic::{Band, Premise, Route, Step, Topology};

// The values here were set by hand.

/// A break-in comes before one digit in so many is placed.
const EARLY: usize = 4;
/// The steps in a row that may place no digit: before the first digit, and later.
const LONGEST_OPENING: usize = 45;
const LONGEST_GRIND: usize = 15;

/// Whether an early step from `Medium` up rests on two clues or more.
pub(super) fn has_break_in(route: &Route, topology: &Topology) -> bool {
    let mut left = route.steps.iter().filter(|step| step.placement.is_some()).count().div_ceil(EARLY);
    let mut early = route.steps.iter().take_while(|step| {
        left = left.saturating_sub(step.placement.is_some().into());
        left > 0
    });
    early.any(|step| step.technique.band() >= Band::Medium && clues_in(step, topology) > 1)
}

/// The steps by which the longest stretch without a digit is too long.
pub(super) fn grind(route: &Route) -> usize {
    let stretches = route.steps.split(|step| step.placement.is_some()).enumerate();
    let excess = |(at, steps): (usize, &[Step])| {
        steps.len().saturating_sub(if at == 0 { LONGEST_OPENING } else { LONGEST_GRIND })
    };
    stretches.map(excess).max().unwrap_or(0)
}

/// The clues that a step cites, or on whose cells it relies or acts.
fn clues_in(step: &Step, topology: &Topology) -> usize {
    let on = |cell: usize| {
        topology.constraints_at.get(cell).into_iter().flatten().map(|&at| topology.constraints[at].rule)
    };
    let mut rules: BTreeSet<usize> = step.eliminations.iter().flat_map(|lost| on(lost.cell)).collect();
    for premise in &step.premises {
        if let Premise::Rule(rule) = *premise {
            rules.insert(rule);
        } else if let Premise::Cell(cell) = *premise {
            rules.extend(on(cell));
        }
    }
    rules.len()
}
