//! The moves that are worth trying once some candidates have gone.

use super::{Fact, Lookahead};
use crate::{grid::Digits, logic::reason::Source};

/// The most places of a digit that are tried for locked candidates or a claim, and the most digits of a subset that is no kind of
/// digit. By hand: a person does not notice more in passing.
const MOST_NOTICED: usize = 4;

impl Lookahead<'_> {
    /// The sources that the facts from `unseen` on may have given something to say, plainest first.
    pub(super) fn stirred(&mut self, unseen: usize) -> Vec<Source> {
        let (state, topology) = (self.effects.state, self.effects.state.topology);
        let (mut lost_in, mut cells) = (vec![Digits::NONE; topology.houses.len()], Vec::new());
        for &Fact { cell, lost, .. } in &self.facts[unseen..] {
            cells.push(cell);
            if !topology.is_hidden(cell) {
                topology.seats(cell).iter().for_each(|seat| lost_in[seat.house] |= lost);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        let mut clues: Vec<_> = cells.iter().flat_map(|&cell| &topology.clues().at[cell]).copied().collect();
        clues.sort_unstable();
        clues.dedup();
        let is_single = |&&cell: &&usize| self.options[cell].len() == 1 && !self.is_cleared[cell];
        let mut sources: Vec<_> = cells.iter().filter(is_single).map(|&cell| Source::Digit(cell)).collect();
        let mut later = Vec::new();
        for (house, &lost) in lost_in.iter().enumerate().filter(|(_, lost)| !lost.is_empty()) {
            self.effects.work += topology.digits();
            for digit in (lost & state.missing(house)).iter() {
                match state.places_in(house, digit).filter(|&cell| self.options[cell].contains(digit)).count()
                {
                    0 | 1 => sources.push(Source::Places { house, digit }),
                    2..=MOST_NOTICED => later.push(Source::Places { house, digit }),
                    _ => {}
                }
            }
            self.subsets(house, &mut later);
        }
        self.claims(&clues, &lost_in, &mut later);
        let is_bound = |&&cell: &&usize| !topology.clues().around[cell].is_empty();
        sources.extend(cells.iter().filter(is_bound).map(|&cell| Source::Around(cell)));
        let totals = clues.iter().filter(|&&clue| topology.clues().all[clue].total.is_some());
        let stated = clues.iter().filter(|&&clue| topology.clues().all[clue].total.is_none());
        sources.extend(
            stated.map(|&clue| Source::Clue(clue)).chain(later).chain(totals.map(|&clue| Source::Clue(clue))),
        );
        sources
    }

    /// The digits that a house confines to a clue, where the clue has changed or the house has lost the digit.
    fn claims(&mut self, changed: &[usize], lost_in: &[Digits], sources: &mut Vec<Source>) {
        let (state, topology) = (self.effects.state, self.effects.state.topology);
        for &(clue, house, inside) in &topology.clues().crossings {
            let (unit, mut digits) = (&topology.houses[house], state.missing(house));
            if changed.binary_search(&clue).is_err() {
                digits &= lost_in[house];
            }
            let mut outside = unit.cells_at(Digits::up_to(unit.cells.len() as u8).0 & !inside);
            while !digits.is_empty()
                && let Some(cell) = outside.next()
            {
                digits -= self.options[cell];
            }
            let places =
                |digit| unit.cells_at(inside).filter(|&cell| self.options[cell].contains(digit)).count();
            let digits = digits.iter().filter(|&digit| (2..=MOST_NOTICED).contains(&places(digit)));
            sources.extend(digits.map(|digit| Source::Claim { clue, house, digit }));
        }
        self.effects.work += topology.clues().crossings.len() / 4;
    }

    /// The sets of digits that as many cells of the house are confined to: a cell's options, a kind of digit, or all
    /// but a hidden pair.
    fn subsets(&self, house: usize, sources: &mut Vec<Source>) {
        let topology = self.effects.state.topology;
        let options = topology.houses[house].cells.iter().map(|&cell| self.options[cell]);
        let (mut once, mut twice, mut thrice) = (Digits::NONE, Digits::NONE, Digits::NONE);
        for set in options.clone() {
            (once, twice, thrice) = (once | set, twice | once & set, thrice | twice & set);
        }
        let scarce =
            options.clone().map(|set| set & (twice - thrice)).filter(|set| (2..=3).contains(&set.len()));
        let small = options.clone().filter(|set| (2..=MOST_NOTICED).contains(&set.len()));
        let all = topology.board.all_digits();
        for digits in small.chain(scarce.map(|set| all - set)).chain(self.kinds.iter().copied()) {
            let source = Source::Subset { house, digits };
            let count = options.clone().filter(|&set| (set - digits).is_empty()).count();
            let meeting = || options.clone().filter(|&set| !(set & digits).is_empty()).count();
            if digits.len() > 1
                && (count > digits.len() || count == digits.len() && meeting() > count)
                && !sources.contains(&source)
            {
                sources.push(source);
            }
        }
    }
}
