//! Drops the steps that no placement depends on: a backward slice of the solve.

use super::{Candidate, Premise, Step, Topology};

const NEVER: usize = usize::MAX;

/// A step stays if it places a digit, or if a step that stays relies on one of its eliminations at a time
/// when the placed digits alone would not have removed that candidate.
pub(super) fn prune(topology: &Topology, mut steps: Vec<Step>) -> Vec<Step> {
    let mut needed: Vec<_> = steps.iter().map(|step| step.placement.is_some()).collect();
    if !needed.contains(&false) {
        return steps;
    }
    let removals = removals(topology, &steps);
    mark_supports(topology, &steps, &removals, &mut needed);
    // The solve was stuck without its hardest band. A step of that band stays, so that pruning never moves it.
    let band = |at: usize| steps[at].technique.band();
    if let Some(hardest) = (0..steps.len()).rev().max_by_key(|&at| (band(at), needed[at]))
        && !std::mem::replace(&mut needed[hardest], true)
    {
        mark_supports(topology, &steps, &removals, &mut needed);
    }
    let mut needed = needed.into_iter();
    steps.retain(|_| needed.next() == Some(true));
    steps
}

/// For each position, the candidates that steps removed from it.
fn removals(topology: &Topology, steps: &[Step]) -> Vec<Vec<Removal>> {
    let mut placed = vec![(NEVER, 0); topology.board.positions()];
    let mut removals = vec![Vec::new(); topology.variables()];
    for (at, step) in steps.iter().enumerate() {
        if let Some(Candidate { cell, digit }) = step.placement {
            placed[cell] = (at, digit);
        }
    }
    for (at, step) in steps.iter().enumerate() {
        for &Candidate { cell, digit } in &step.eliminations {
            if topology.is_hidden(cell) {
                removals[cell].push(Removal { digit, by: at, obvious_at: NEVER });
                continue;
            }
            let same_digit = topology.peers[cell].iter().filter(|&peer| placed[peer].1 == digit);
            let obvious_at = same_digit.chain([cell]).map(|cell| placed[cell].0).min().unwrap_or(NEVER);
            removals[cell].push(Removal { digit, by: at, obvious_at });
        }
    }
    removals
}

fn mark_supports(topology: &Topology, steps: &[Step], removals: &[Vec<Removal>], needed: &mut [bool]) {
    for (at, step) in steps.iter().enumerate().rev() {
        if !needed[at] {
            continue;
        }
        for premise in &step.premises {
            let (cells, digits) = match premise {
                Premise::Cell(cell) => (std::slice::from_ref(cell), topology.board.all_digits()),
                Premise::Places { house, digits } => (&topology.houses[*house].cells[..], *digits),
                Premise::Rule(_) => continue,
            };
            for removal in cells.iter().flat_map(|&cell| &removals[cell]) {
                needed[removal.by] |=
                    digits.contains(removal.digit) && removal.by < at && at <= removal.obvious_at;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Removal {
    digit: u8,
    /// The step that removed the candidate.
    by: usize,
    /// The step whose placement would have removed it anyway.
    obvious_at: usize,
}
