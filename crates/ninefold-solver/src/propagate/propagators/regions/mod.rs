//! Chaos construction, seen in two ways. By label, each region is a connected piece of a given size with different
//! digits. By joins, the cells known to lie together form *shards*, whatever their label will be.

mod digits;
mod partition;
mod reach;
mod shards;

use std::sync::Arc;

pub(crate) use self::{digits::RegionDigits, reach::Reach, shards::Shards};
pub(super) use self::{partition::Partition, reach::Flood};
use super::{Connected, Propagate, Propagator, Regular, Scratch};
use crate::{
    digits::Digits,
    model::{Automaton, Join, Position, Regions, Transition},
    propagate::{
        bits::{Mask, is_fixed},
        domains::{Domains, Propagation},
        store::Store,
    },
};

const APART: Mask = Digits::only(Join::APART).0;
const TOGETHER: Mask = Digits::only(Join::TOGETHER).0;

/// The cheaper ones come first.
pub(crate) fn region_propagators(regions: &Regions, digits: u8) -> Vec<Propagator> {
    let Regions { cells, labels, graph, size, joins } = regions;
    let required = if *size == usize::from(digits) { Digits::up_to(digits).0 } else { 0 };
    let by_joins = Shards::new(regions).into_iter().flat_map(|shards| {
        [Propagator::Shards(shards.clone()), Propagator::Reach(Reach { shards, required })]
    });
    if labels.is_empty() {
        return by_joins.collect();
    }
    let count = (cells.len() / size) as u8;
    let channel = |join: &Join| {
        let [first, second] = join.ends.map(|end| labels[usize::from(end)]);
        Propagator::SameLabel(SameLabel { cells: [first, second, join.variable] })
    };
    let piece = |label| {
        let (cells, graph, digits) = (labels.clone(), Arc::clone(graph), Digits::only(label).0);
        Propagator::Connected(Connected { cells, graph, digits, sizes: *size..=*size })
    };
    let mut propagators: Vec<_> = joins.iter().map(channel).collect();
    propagators.extend(by_joins);
    propagators.push(Propagator::RegionDigits(RegionDigits::new(regions, digits)));
    propagators.push(Propagator::Regular(Regular::new(labels, &Arc::new(precedence(count)))));
    propagators.extend((1..=count).map(piece));
    propagators
}

/// Value precedence: the labels 1 to `count` first occur in that order. A state is the largest so far.
fn precedence(count: u8) -> Automaton {
    let moves = (1..=count).flat_map(|label| {
        let to = u32::from(label);
        [
            Transition { from: to - 1, to, values: Digits::only(label) },
            Transition { from: to, to, values: Digits::up_to(label) },
        ]
    });
    Automaton::new(vec![0], vec![moves.collect()], vec![count.into()])
}

/// A join says whether two labels are equal.
#[derive(Clone)]
pub(crate) struct SameLabel {
    /// The labels, then the join.
    cells: [Position; 3],
}

impl Propagate for SameLabel {
    fn cells(&self) -> &[Position] {
        &self.cells
    }

    fn cost(&self) -> usize {
        10
    }

    fn propagate(&self, store: &mut Store, _: &mut Scratch) -> Propagation<Mask> {
        let [first, second, join] = self.cells;
        let (firsts, seconds) = (store.get(first), store.get(second));
        let together = if firsts & seconds == 0 { 0 } else { TOGETHER };
        store.keep(join, together | if is_fixed(firsts | seconds) { 0 } else { APART })?;
        match store.get(join) {
            TOGETHER => store.keep_in_all(&[first, second], firsts & seconds)?,
            APART if is_fixed(firsts) => store.keep(second, !firsts)?,
            APART if is_fixed(seconds) => store.keep(first, !seconds)?,
            _ => {}
        }
        Ok(0)
    }
}

/// Gives every cell its ceiling, but for the `reasons`, which keep at most these digits.
fn widen_to(cells: &[Position], reasons: &[(Position, Mask)], store: &mut Store, ceilings: &[Mask]) {
    cells.iter().for_each(|&cell| store.overwrite(cell, ceilings[usize::from(cell)]));
    reasons.iter().for_each(|&(cell, digits)| store.overwrite(cell, store.get(cell) & digits));
}
