//! What one move removes from a position.

use std::collections::HashMap;

use super::clue::Narrowed;
use crate::{
    grid::Digits,
    logic::{State, constraint::table_of, narrow::cost, reason::Source},
};

/// The most narrowed clues that are remembered. By hand: it is some megabytes.
const MOST_REMEMBERED: usize = 1 << 15;
/// A clue's options make a key if each fits in so many bits.
const KEY_BITS: usize = 9;

/// What each clue came to under the options that it was asked about. Suppositions meet the same ones again and again.
#[derive(Default)]
pub(crate) struct Memory(HashMap<(usize, u128), Option<Narrowed>>);

pub(super) struct Effects<'a> {
    pub state: &'a State<'a>,
    pub memory: &'a mut Memory,
    pub work: usize,
}

impl Effects<'_> {
    /// Adds to `losses` what the source removes from `options`. Returns false if it cannot be met.
    pub fn of(&mut self, source: Source, options: &[Digits], losses: &mut Vec<(usize, Digits)>) -> bool {
        let (state, topology) = (self.state, self.state.topology);
        let mut lose = |cell: usize, digits: Digits| {
            losses.extend(Some((cell, digits & options[cell])).filter(|(_, lost)| !lost.is_empty()));
        };
        self.work += 2;
        match source {
            Source::Supposed => {}
            Source::Digit(cell) => {
                if let Some(digit) = options[cell].single() {
                    state.seeing(digit, [cell]).iter().for_each(|peer| lose(peer, options[cell]));
                }
            }
            Source::Places { house, digit } => {
                let places = state.places_in(house, digit).filter(|&cell| options[cell].contains(digit));
                return somewhere_in(state, digit, places, &mut lose);
            }
            Source::Subset { house, digits } => {
                let cells = topology.houses[house].cells.iter().copied();
                let is_within = |&cell: &usize| (options[cell] - digits).is_empty();
                let count = cells.clone().filter(is_within).count();
                if count == digits.len() {
                    cells.filter(|cell| !is_within(cell)).for_each(|cell| lose(cell, digits));
                }
                return count <= digits.len();
            }
            Source::Around(cell) => {
                for pair in topology.clues().around[cell].iter().map(|&pair| &topology.constraints[pair]) {
                    let end = usize::from(pair.cells[0] != cell);
                    let left = table_of(pair).map(|table| table.supported(end, options[cell], pair.distinct));
                    lose(pair.cells[1 - end], left.map_or(Digits::NONE, |left| Digits(!left.0)));
                }
            }
            Source::Clue(index) => return self.of_clue(index, options, &mut lose),
        }
        true
    }

    fn of_clue(&mut self, index: usize, options: &[Digits], lose: &mut impl FnMut(usize, Digits)) -> bool {
        let (state, work) = (self.state, &mut self.work);
        let clue = &state.topology.clues().all[index];
        let own = clue.cells.iter().map(|&cell| options[cell]);
        let key = own.clone().try_fold(0u128, |key, set| {
            (key.leading_zeros() as usize >= KEY_BITS && set.0 >> KEY_BITS == 0)
                .then(|| key << KEY_BITS | u128::from(set.0))
        });
        let mut work_out = || {
            *work += clue.parts.iter().map(|part| 4 + cost(&part.constraint, state.topology)).sum::<usize>();
            clue.narrowed(state.topology, own.clone().collect())
        };
        if self.memory.0.len() > MOST_REMEMBERED {
            self.memory.0.clear();
        }
        let fresh;
        let narrowed = match key {
            Some(key) => &*self.memory.0.entry((index, key)).or_insert_with(work_out),
            None => {
                fresh = work_out();
                &fresh
            }
        };
        let Some(Narrowed { options: left, required }) = narrowed else { return false };
        clue.cells.iter().zip(left).for_each(|(&cell, left)| lose(cell, Digits(!left.0)));
        required.iter().all(|(digit, spots)| somewhere_in(state, *digit, spots.iter().copied(), lose))
    }
}

/// The digit is in one of the places. Returns whether there is one.
fn somewhere_in(
    state: &State,
    digit: u8,
    places: impl Iterator<Item = usize> + Clone,
    lose: &mut impl FnMut(usize, Digits),
) -> bool {
    let mut first_two = places.clone();
    match (first_two.next(), first_two.next()) {
        (None, _) => return false,
        (Some(only), None) => lose(only, Digits(!Digits::only(digit).0)),
        _ => state.seeing(digit, places).iter().for_each(|cell| lose(cell, Digits::only(digit))),
    }
    true
}
