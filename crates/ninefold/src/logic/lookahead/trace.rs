//! Works back from a dead end to the few facts that it needs.

use super::{Fact, Lookahead, Made};
use crate::{
    grid::Digits,
    logic::reason::{Ending, Move, Source},
};

/// The dead ends of one round that are compared. By hand: more finds shorter stories, and takes longer.
const MOST_DEAD_ENDS: usize = 6;

impl Lookahead<'_> {
    /// The dead end that needs fewest moves, if no more than `most`. `needed` holds the digits of each fact that are
    /// relied on, and gains those of the dead end.
    pub(super) fn shortest(
        &mut self,
        dead_ends: Vec<(Ending, usize)>,
        needed: &mut Vec<Digits>,
        mut most: usize,
    ) -> Option<Ending> {
        needed.resize(self.facts.len(), Digits::NONE);
        let (given, mut shortest) = (needed.clone(), None);
        for (ending, knew) in dead_ends.into_iter().take(MOST_DEAD_ENDS) {
            let mut own = given.clone();
            if let Some(length) = self.trace(&ending, knew, &mut own, most) {
                (*needed, shortest) = (own, Some(ending));
                let Some(fewer) = length.checked_sub(1) else { break };
                most = fewer;
            }
        }
        shortest
    }

    /// The moves from `first` on that have needed facts.
    pub(super) fn needed_moves(&self, first: usize, needed: &[Digits]) -> Vec<Move> {
        let made = |by: usize| {
            let (Made { source, is_free, .. }, losses) = (self.moves[by], self.needed_of(by, needed));
            (!losses.is_empty()).then_some(Move { source, is_free, losses })
        };
        (first + 1..self.moves.len()).filter_map(made).collect()
    }

    fn needed_of(&self, by: usize, needed: &[Digits]) -> Vec<(usize, Digits)> {
        let own =
            self.facts.partition_point(|fact| fact.by < by)..self.facts.partition_point(|fact| fact.by <= by);
        own.filter(|&at| !needed[at].is_empty()).map(|at| (self.facts[at].cell, needed[at])).collect()
    }

    fn trace(&mut self, ending: &Ending, knew: usize, needed: &mut [Digits], most: usize) -> Option<usize> {
        let (topology, mut length) = (self.effects.state.topology, 0);
        match *ending {
            Ending::Empty(cell) => self.support(Source::Digit(cell), knew, None, needed),
            Ending::Broken(source) => {
                length += source.effort(topology) - 1;
                self.support(source, knew, None, needed);
            }
            Ending::Split { .. } => {}
        }
        for by in (0..self.moves.len()).rev() {
            let (Made { source, is_free, knew }, wanted) = (self.moves[by], self.needed_of(by, needed));
            if !wanted.is_empty() {
                length += if is_free { 0 } else { source.effort(topology) };
                (length <= most).then_some(())?;
                self.support(source, knew, Some(&wanted), needed);
            }
        }
        (length <= most).then_some(length)
    }

    /// The digits of a fact that a source reads.
    pub(super) fn bearing(&self, source: Source, fact: Fact) -> Digits {
        let (topology, Fact { cell, lost, .. }) = (self.effects.state.topology, fact);
        let is_in = |house: usize| topology.houses[house].set.contains(cell);
        match source {
            Source::Digit(own) | Source::Around(own) if own == cell => lost,
            Source::Places { house, digit } if is_in(house) => lost & Digits::only(digit),
            Source::Subset { house, digits } if is_in(house) => lost - digits,
            Source::Clue(clue) if topology.clues().all[clue].cells.binary_search(&cell).is_ok() => lost,
            Source::Claim { clue, house, digit } => {
                let of = |source| self.bearing(source, fact);
                of(Source::Clue(clue)) | of(Source::Places { house, digit })
            }
            Source::Twins(id) if topology.constraints[id].cells.contains(&cell) => lost,
            _ => Digits::NONE,
        }
    }

    /// Marks enough of the first `knew` facts for the source to remove the `wanted` candidates or, with none, to fail.
    /// It does without late facts rather than early ones, and without those of moves that nothing else needs.
    fn support(
        &mut self,
        source: Source,
        knew: usize,
        wanted: Option<&[(usize, Digits)]>,
        needed: &mut [Digits],
    ) {
        let bearing = (0..knew).rev().map(|at| (at, self.bearing(source, self.facts[at])));
        let mut bearing: Vec<_> = bearing.filter(|(_, digits)| !digits.is_empty()).collect();
        if matches!(source, Source::Digit(_)) {
            return bearing.into_iter().for_each(|(at, digits)| needed[at] |= digits);
        }
        bearing.sort_by_cached_key(|&(at, _)| {
            let by = self.facts[at].by;
            self.moves[by].source == Source::Supposed || !self.needed_of(by, needed).is_empty()
        });
        let (mut options, mut losses) = (self.start.clone(), Vec::new());
        bearing.iter().for_each(|&(at, digits)| options[self.facts[at].cell] -= digits);
        for (at, digits) in bearing {
            let (cell, spare) = (self.facts[at].cell, digits - needed[at]);
            if spare.is_empty() {
                continue;
            }
            options[cell] |= spare;
            losses.clear();
            let is_met = self.effects.of(source, &options, &mut losses);
            let is_lost = |&(cell, digits): &(usize, Digits)| {
                losses
                    .iter()
                    .filter(|loss| loss.0 == cell)
                    .fold(digits, |left, loss| left - loss.1)
                    .is_empty()
            };
            if !wanted.map_or(!is_met, |wanted| is_met && wanted.iter().all(is_lost)) {
                options[cell] -= spare;
                needed[at] |= spare;
            }
        }
    }
}
