//! Drops the steps that no placement depends on.

use super::{Candidate, Layout, Premise, Step};

const NEVER: usize = usize::MAX;

/// A step stays if it places a digit, or if a step that stays relies on one of its eliminations at a time
/// when the placed digits alone would not have removed that candidate.
pub(super) fn prune(layout: &Layout, mut steps: Vec<Step>) -> Vec<Step> {
    let mut needed: Vec<_> = steps.iter().map(|step| step.placement.is_some()).collect();
    if !needed.contains(&false) {
        return steps;
    }
    let mut placed = vec![(NEVER, 0); layout.board.positions()];
    let mut removals = vec![Vec::new(); layout.board.positions()];
    for (at, step) in steps.iter().enumerate() {
        if let Some(Candidate { cell, digit }) = step.placement {
            placed[cell] = (at, digit);
        }
    }
    for (at, step) in steps.iter().enumerate() {
        for &Candidate { cell, digit } in &step.eliminations {
            let same_digit = layout.peers[cell].iter().filter(|&peer| placed[peer].1 == digit);
            let obvious_at = same_digit.chain([cell]).map(|cell| placed[cell].0).min().unwrap_or(NEVER);
            removals[cell].push(Removal { digit, by: at, obvious_at });
        }
    }
    for (at, step) in steps.iter().enumerate().rev() {
        if !needed[at] {
            continue;
        }
        for premise in &step.premises {
            let (cells, digits) = match premise {
                Premise::Cell(cell) => (std::slice::from_ref(cell), layout.board.all_digits()),
                Premise::Places { house, digits } => (&layout.houses[*house].cells[..], *digits),
                Premise::Rule(_) => continue,
            };
            for removal in cells.iter().flat_map(|&cell| &removals[cell]) {
                needed[removal.by] |=
                    digits.contains(removal.digit) && removal.by < at && at <= removal.obvious_at;
            }
        }
    }
    let mut needed = needed.into_iter();
    steps.retain(|_| needed.next() == Some(true));
    steps
}

#[derive(Clone, Copy)]
struct Removal {
    digit: u8,
    /// The step that removed the candidate.
    by: usize,
    /// The step whose placement would have removed it anyway.
    obvious_at: usize,
}
