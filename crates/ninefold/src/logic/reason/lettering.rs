//! A letter for each digit of a house, and where the letters go in other houses.

use crate::{
    grid::Digits,
    logic::{CellSet, State},
};

/// The most moves that a step spells out. By hand, for readability.
const MOST_SPELLED_OUT: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Lettering {
    pub house: usize,
    /// The first give each seat of the house its letter, from 1.
    pub moves: Vec<Lettered>,
}

/// A letter goes in a cell and those equal to it, or is locked in one of some cells.
#[derive(Clone, Debug)]
pub(crate) struct Lettered {
    pub letter: u8,
    pub cells: Vec<usize>,
    pub ground: Ground,
    pub losses: Vec<Loss>,
    /// Whether its cell had other candidates than the letter's cell in the first house.
    pub differs: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ground {
    First,
    OnlyLetter,
    OnlyPlace(usize),
    Locked(usize),
}

/// That a cell cannot have a letter: `by` an earlier move, or else as they have no digit in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss {
    pub cell: usize,
    pub letter: u8,
    pub by: Option<usize>,
}

/// The moves that a step shows.
pub(crate) struct Shown<'a> {
    pub moves: Vec<&'a Lettered>,
    /// Whether they are too many to spell out.
    pub is_long: bool,
}

impl Lettered {
    pub fn is_placed(&self) -> bool {
        !matches!(self.ground, Ground::Locked(_))
    }
}

impl Lettering {
    /// The cell of the first house that has a letter.
    pub fn first(&self, letter: u8) -> usize {
        self.moves[usize::from(letter - 1)].cells[0]
    }

    /// The moves that give these letters to cells whose candidates differ. If those are many, it shows every
    /// lettered cell, which later steps may cite.
    pub fn shown(&self, state: &State, letters: Digits) -> Shown<'_> {
        let differs = |made: &Lettered| made.differs && letters.contains(made.letter);
        let needed = self.leading_to(differs);
        let is_long = needed.len() > state.topology.digits() + MOST_SPELLED_OUT;
        let whole = || self.leading_to(|made| made.differs || state.value(made.cells[0]) == 0);
        Shown { moves: if is_long { whole() } else { needed }, is_long }
    }

    /// A backward slice from the placements that matter, with the first moves.
    fn leading_to(&self, matters: impl Fn(&Lettered) -> bool) -> Vec<&Lettered> {
        let is_wanted =
            |made: &Lettered| matches!(made.ground, Ground::First) || made.is_placed() && matters(made);
        let mut is_kept = Vec::from_iter(self.moves.iter().map(is_wanted));
        for (at, made) in self.moves.iter().enumerate().rev() {
            if is_kept[at] {
                made.losses.iter().filter_map(|loss| loss.by).for_each(|earlier| is_kept[earlier] = true);
            }
        }
        self.moves.iter().zip(is_kept).filter_map(|(made, is_kept)| is_kept.then_some(made)).collect()
    }
}

impl Shown<'_> {
    /// The cells that have a letter, and the digits that all of them allow.
    pub fn colour(&self, state: &State, letter: u8) -> (CellSet, Digits) {
        let placed = self.moves.iter().filter(|made| made.letter == letter && made.is_placed());
        let cells = CellSet::from_iter(placed.flat_map(|made| made.cells.iter().copied()));
        let all = state.topology.board.all_digits();
        let shared = cells.iter().fold(all, |shared, cell| shared & state.options(cell));
        (cells, shared)
    }

    pub fn losses(&self) -> impl Iterator<Item = Loss> {
        self.moves.iter().flat_map(|made| made.losses.iter().copied())
    }
}
