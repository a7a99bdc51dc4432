//! Looks a few moves ahead of a supposition, as a person does in the head.
//!
//! A forcing [`net`](super::net) follows single constraints as far as they go. Here a move is all that one clue or one
//! house says, the moves are made in rounds so that the nearest dead ends come first, and `trace` keeps only what a
//! dead end needs. That makes the short [`Story`] that a person would tell.

mod breach;
mod clue;
mod effects;
mod fillings;
mod stirred;
mod trace;

pub(crate) use breach::Breach;
use effects::Effects;
pub(crate) use effects::Memory;

use super::{
    State,
    digit_sets::kinds_of_digit,
    reason::{Ending, Source, Story},
};
use crate::grid::Digits;

/// The house whose digit is split by its places, or none for a cell; and the cell and the digit of each case.
type Split = (Option<usize>, Vec<(usize, u8)>);

/// How far a person looks.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    /// The most moves in all.
    pub moves: usize,
    /// The most cases of one split, or 0 for no split.
    pub cases: usize,
    /// The rounds of moves before a split, and the most splits that are tried after one supposition.
    pub rounds_before_a_split: usize,
    pub splits: usize,
}

/// By hand: a case has as many moves as one of Either Way.
const MOVES_IN_A_CASE: usize = 3;

/// Candidates that a move removed from one cell.
#[derive(Clone, Copy)]
struct Fact {
    cell: usize,
    lost: Digits,
    by: usize,
}

#[derive(Clone, Copy)]
struct Made {
    source: Source,
    is_free: bool,
    /// How many facts were known when it was worked out.
    knew: usize,
}

pub(crate) struct Lookahead<'a> {
    effects: Effects<'a>,
    start: Vec<Digits>,
    options: Vec<Digits>,
    facts: Vec<Fact>,
    moves: Vec<Made>,
    /// The variables whose one digit has left their peers, or that have no peers.
    is_cleared: Vec<bool>,
    kinds: Vec<Digits>,
}

/// The first fact that no round has looked at yet, or the nearest dead ends, each with the facts that it knew.
type Progress = Result<usize, Vec<(Ending, usize)>>;

impl<'a> Lookahead<'a> {
    pub fn new(state: &'a State<'a>, memory: &'a mut Memory) -> Self {
        let topology = state.topology;
        let start: Vec<_> = (0..topology.variables()).map(|cell| state.options(cell)).collect();
        Self {
            effects: Effects { state, memory, work: 0 },
            is_cleared: (0..start.len()).map(|cell| !state.open().contains(cell)).collect(),
            options: start.clone(),
            start,
            facts: Vec::new(),
            moves: Vec::new(),
            kinds: kinds_of_digit(topology.board.digits()).concat(),
        }
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.effects.work)
    }

    /// Why the cell holds none of the digits, if that can be seen within the horizon.
    pub fn refute(&mut self, cell: usize, digits: Digits, horizon: Horizon) -> Option<Story> {
        let rounds = if horizon.cases == 0 { horizon.moves } else { horizon.rounds_before_a_split };
        let mut needed = Vec::new();
        let ending = match self.suppose(cell, digits, 0, rounds, horizon.cases == 0) {
            Err(dead_ends) => self.shortest(dead_ends, &mut needed, horizon.moves),
            Ok(unseen) => self.split(unseen, &mut needed, horizon),
        };
        let story = ending.map(|ending| Story { cell, digits, moves: self.needed_moves(0, &needed), ending });
        self.undo(0);
        story.filter(|story| story.length(self.effects.state.topology) <= horizon.moves)
    }

    /// Finds a cell or a digit whose every case fails.
    fn split(&mut self, unseen: usize, needed: &mut Vec<Digits>, horizon: Horizon) -> Option<Ending> {
        let (trunk, known) = (self.moves.len(), self.facts.len());
        self.splits(horizon).into_iter().find_map(|(house, cases)| {
            let about =
                house.map_or(Source::Digit(cases[0].0), |house| Source::Places { house, digit: cases[0].1 });
            *needed = self.facts.iter().map(|&fact| self.bearing(about, fact)).collect();
            let mut spent = 0;
            let tell = |(cell, digit): (usize, u8)| {
                let digits = Digits::only(digit);
                let dead_ends = self.suppose(cell, digits, unseen, MOVES_IN_A_CASE, true).err();
                let left = horizon.moves.saturating_sub(spent);
                let ending = dead_ends.and_then(|dead_ends| self.shortest(dead_ends, needed, left));
                let story = ending.map(|ending| Story {
                    cell,
                    digits,
                    moves: self.needed_moves(trunk, needed),
                    ending,
                });
                self.undo(trunk);
                needed.truncate(known);
                let length = story.as_ref()?.length(self.effects.state.topology);
                spent += length;
                story.filter(|_| length <= MOVES_IN_A_CASE)
            };
            Some(Ending::Split { house, cases: cases.into_iter().map(tell).collect::<Option<_>>()? })
        })
    }

    /// The cells, and the digits of houses, that the supposition has left with few cases; the fewest and nearest first.
    fn splits(&self, Horizon { cases: most, splits: tried, .. }: Horizon) -> Vec<Split> {
        let (state, mut splits) = (self.effects.state, Vec::new());
        for &Fact { cell, lost, .. } in
            self.facts.iter().filter(|fact| most > 0 && state.open().contains(fact.cell))
        {
            let of_cell = (None, self.options[cell].iter().map(|digit| (cell, digit)).collect::<Vec<_>>());
            let of_digit = |house: usize, digit: u8| {
                let places =
                    state.places_in(house, digit).filter(|&place| self.options[place].contains(digit));
                (Some(house), places.map(|place| (place, digit)).collect())
            };
            let houses = state.topology.seats(cell).iter();
            let of_digits = houses.flat_map(|seat| lost.iter().map(move |digit| of_digit(seat.house, digit)));
            for split in [of_cell].into_iter().chain(of_digits) {
                if (2..=most).contains(&split.1.len()) && !splits.contains(&split) {
                    splits.push(split);
                }
            }
        }
        splits.sort_by_key(|(_, cases)| cases.len());
        splits.truncate(tried);
        splits
    }

    /// Makes so many rounds of moves and, if `is_last`, looks once more for a dead end.
    fn suppose(
        &mut self,
        cell: usize,
        digits: Digits,
        mut unseen: usize,
        rounds: usize,
        is_last: bool,
    ) -> Progress {
        let supposed = Made { source: Source::Supposed, is_free: true, knew: self.facts.len() };
        self.play(&[(supposed, 0..1)], &[(cell, self.options[cell] - digits)])?;
        let (mut round, mut losses) = (Vec::new(), Vec::new());
        for made in 0..rounds + usize::from(is_last) {
            let (knew, mut dead_ends) = (self.facts.len(), Vec::new());
            round.clear();
            losses.clear();
            for source in self.stirred(std::mem::replace(&mut unseen, knew)) {
                let first = losses.len();
                if !self.effects.of(source, &self.options, &mut losses) {
                    dead_ends.push((Ending::Broken(source), knew));
                } else if losses.len() > first {
                    round.push((Made { source, is_free: false, knew }, first..losses.len()));
                }
            }
            if !dead_ends.is_empty() {
                return Err(dead_ends);
            } else if round.is_empty() || made == rounds {
                break;
            }
            self.play(&round, &losses)?;
        }
        Ok(unseen)
    }

    /// Makes the moves, each with its part of `losses`. A digit that one of them places leaves its peers at once.
    fn play(&mut self, round: &[(Made, std::ops::Range<usize>)], losses: &[(usize, Digits)]) -> Progress {
        let (first, mut dead_ends) = (self.facts.len(), Vec::new());
        round.iter().for_each(|(made, own)| self.make(*made, &losses[own.clone()], &mut dead_ends));
        self.mirror(first, &mut dead_ends);
        let (mut cleared, uncleared) = (Vec::new(), self.facts.len());
        for at in first..uncleared {
            let Fact { cell, by, .. } = self.facts[at];
            let is_placed =
                self.options[cell].len() == 1 && !matches!(self.moves[by].source, Source::Digit(_));
            if is_placed && !self.is_cleared[cell] && dead_ends.is_empty() {
                let made = Made { source: Source::Digit(cell), is_free: true, knew: self.facts.len() };
                cleared.clear();
                self.effects.of(made.source, &self.options, &mut cleared);
                self.make(made, &cleared, &mut dead_ends);
            }
        }
        self.mirror(uncleared, &mut dead_ends);
        if dead_ends.is_empty() { Ok(first) } else { Err(dead_ends) }
    }

    /// Equal cells share a colour, so each loses at once what the other has lost in the facts from `next` on.
    fn mirror(&mut self, mut next: usize, dead_ends: &mut Vec<(Ending, usize)>) {
        let (twins, mut losses) = (&self.effects.state.topology.clues().twins, Vec::new());
        while let Some(&Fact { cell, .. }) = self.facts.get(next).filter(|_| dead_ends.is_empty()) {
            for &id in &twins[cell] {
                let made = Made { source: Source::Twins(id), is_free: true, knew: self.facts.len() };
                losses.clear();
                self.effects.of(made.source, &self.options, &mut losses);
                if !losses.is_empty() {
                    self.make(made, &losses, dead_ends);
                }
            }
            next += 1;
        }
    }

    fn make(&mut self, made: Made, losses: &[(usize, Digits)], dead_ends: &mut Vec<(Ending, usize)>) {
        for &(cell, lost) in losses {
            let lost = lost & self.options[cell];
            if !lost.is_empty() {
                self.options[cell] -= lost;
                self.facts.push(Fact { cell, lost, by: self.moves.len() });
                dead_ends
                    .extend(self.options[cell].is_empty().then_some((Ending::Empty(cell), self.facts.len())));
            }
        }
        if let Source::Digit(cell) = made.source {
            self.is_cleared[cell] = true;
        }
        self.moves.push(made);
    }

    fn undo(&mut self, moves: usize) {
        while let Some(Fact { cell, lost, .. }) = self.facts.pop_if(|fact| fact.by >= moves) {
            self.options[cell] |= lost;
            self.effects.work += 1;
        }
        for made in self.moves.drain(moves..) {
            if let Source::Digit(cell) = made.source {
                self.is_cleared[cell] = false;
            }
        }
    }
}
